"""Finds the lines that were passed over and name players with a payment, a result or a hand.

Such a line is a doubt, unless the deals or the payments around it show that it only repeats them.
"""

import re
from bisect import bisect
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from scorepad.games.registry import HAND_WORDS
from scorepad.parsers.notebook import casual
from scorepad.parsers.notebook.batches import DealResult
from scorepad.parsers.notebook.deals import TypedDeal
from scorepad.parsers.notebook.notes import Notes, UnreadWords
from scorepad.parsers.notebook.outline import Outline, outline_of
from scorepad.schemas.deals import Payment
from scorepad.schemas.errors import quoted
from scorepad.schemas.names import player_key

_PAYMENT = re.compile(
    r"[PI]w?V[PIY](.*[NMS]|$)"  # Bob paid Ann two, Bob settled up with Ann
    r"|[PI]w?[VG][NM][PIY]"  # Bob sent 3 to Ann
    r"|[PI]w?G[PIY](M|N(?!w))"  # Bob gave Ann 3, but not 3 beers
    r"|^P(w{0,2}P[NM]|w?[NM]G?w?P)$"  # the same in any language
)
_RESULT = re.compile(r"[PI]w?S(?!w)|P[NM](?!w)")
_LONE_RESULT = re.compile(r"[PI]w?SP|P.*[NM]w?O[NM]")
"""As in "Ann won 5 from Bob", or "Ann buys in 20, cashes out 45"."""
_DECLARATION = re.compile(r"[wRP]?[PI][wG]{0,2}F[wRN]{0,2}|w?Fw?|FP")
_VOID = re.compile(
    r"\b(mis-?deal|void|cancel|scratch|annul|correct(ed|ion))|(not|n['’]?t) count\b", re.I
)
_NUMBERED = re.compile(r"(?:^#|^|\b(?:deal|hand|game) ?#?)\d+\b", re.I)
_NEAR = 12
"""A payment that was read within so many lines may be the one that a remark is about."""
_MOST_PLAYERS = 10
_SOMEONE_NEW = "?"


class _Claim(NamedTuple):
    """What a note says of the play. Only the deals beside it can tell whether that is news."""

    note: UnreadWords
    results: Mapping[str, int] = {}
    is_labelled: bool = False
    """Some words lead the results, as in "so far"."""
    player: str = ""
    """The one whose hand it may be."""
    is_about_anyone: bool = False
    """It names nobody, so it may as well be a remark on another's hand."""


class UnreadLines:
    """Holds what the notes say of the play against the deals, as these come a second time."""

    def __init__(self, notes: Notes, names: Mapping[str, str], paid: Sequence[Payment]) -> None:
        self._notes, self._paid = notes, sorted(paid, key=lambda payment: payment.line)
        self._claims: deque[_Claim] = deque()
        self._previous: TypedDeal | None = None
        self._score: DealResult | None = None
        self._place: tuple[str, ...] = ()
        self._tonight: Counter[str] = Counter()
        self._in_all: Counter[str] = Counter()
        self._deals_tonight = 0
        outlined = [(note, outline_of(note.text, names, note.sender)) for note in notes.passed]
        claims = [*self._results(outlined), *self._hands(outlined)]
        self._claims.extend(sorted(claims, key=lambda claim: claim.note.number))
        for note, outline in outlined:
            self._check_payment(note, outline)
            self._check_void(note)

    @property
    def needs_the_deals(self) -> bool:
        return bool(self._claims)

    def add(self, deals: list[TypedDeal], scores: Mapping[int, DealResult]) -> None:
        """Judge each claim when the deal after it comes."""
        for deal in deals if self._claims else ():
            while self._claims and self._claims[0].note.number < deal.line:
                self._judge(self._claims.popleft(), deal)
            assert deal.standing
            if deal.standing.place != self._place:
                self._place, self._tonight, self._deals_tonight = deal.standing.place, Counter(), 0
            self._previous, self._score = deal, scores.get(deal.line)
            self._deals_tonight += 1
            for totals in (self._tonight, self._in_all) if self._score else ():
                totals.update(_by_key(scores[deal.line].nets))

    def finish(self) -> None:
        for claim in self._claims:
            self._judge(claim, None)

    def _check_payment(self, note: UnreadWords, outline: Outline) -> None:
        if "?" in note.text or re.match("[^VG]*X", outline.letters):
            return
        letters, players = outline.letters.replace("X", ""), set(outline.players)
        if note.in_chat and re.match("w?[VG]", letters):
            letters, players = "I" + letters, players | {player_key(note.sender)}
        if not (_PAYMENT.search(letters) or (not note.in_chat and re.fullmatch("PV[NM]", letters))):
            return
        start = bisect(self._paid, note.number - _NEAR, key=lambda payment: payment.line)
        for paid in self._paid[start : start + 2 * _NEAR] if note.in_chat else ():
            is_near = paid.line < note.number + _NEAR
            is_theirs = players <= {player_key(paid.payer), player_key(paid.payee)}
            if is_near and is_theirs and outline.amounts in ([], [paid.amount]):
                return
        fix = "if money was handed over, write it as in 'Bob paid Ann 3'"
        self._doubt(note, "a payment", fix)

    def _check_void(self, note: UnreadWords) -> None:
        """Words that strike out a deal: after its number, or directly below it."""
        if _VOID.search(note.text) and (_NUMBERED.search(note.text) or note.is_within_a_deal):
            cause = f"{quoted(note.text)} was passed over, and every deal counts as it is written"
            fix = "take out the deal that should not count, or else start this line with '# '"
            self._notes.doubt(note.number, cause, fix, "deal-label")

    def _results(self, outlined: list[tuple[UnreadWords, Outline]]) -> Iterator[_Claim]:
        """One name with an amount is talk in a chat, unless others' amounts cancel it out."""
        singles: deque[tuple[UnreadWords, str, int]] = deque(maxlen=_MOST_PLAYERS)
        for note, (letters, players, amounts) in _joined(outlined):
            is_signed, pairs = "S" in letters, len(_RESULT.findall(letters))
            are_strangers = bool(re.fullmatch("([wP]SR?){2,}", letters)) and not sum(amounts)
            is_single = bool(re.fullmatch("[PI]?S" if note.in_chat else "PS", letters))
            if is_single and note.in_chat:
                singles.append((note, (players or [player_key(note.sender)])[0], amounts[0]))
                for run in (list(singles)[start:] for start in range(len(singles) - 1)):
                    results = {name: amount for _, name, amount in run}
                    is_one_deal = len(results) == len(run) and run[0][0].night == note.night
                    if is_one_deal and not sum(results.values()):
                        yield _Claim(run[0][0], results)
                        singles.clear()
                        break
            elif is_single or (is_signed and pairs > 1) or (are_strangers and not note.in_chat):
                results = dict(zip(players, amounts, strict=False))
                is_whole = len(results) == len(players) == len(amounts)
                yield _Claim(note, results if is_whole else {"": 0}, letters[0] in "wRX")
            elif _LONE_RESULT.search(letters) and "X" not in letters:
                yield _Claim(note, dict(zip(players[:1], amounts, strict=False)) or {"": 0})

    def _hands(self, outlined: list[tuple[UnreadWords, Outline]]) -> Iterator[_Claim]:
        for note, (letters, players, _) in outlined:
            is_named = "P" in letters[:3]
            player = players[0] if players else player_key(note.sender)
            if casual.has_a_whole_hand(note.text) or note.is_name_then_cards:
                if "X" not in letters or note.is_name_then_cards:
                    yield _Claim(note, player=player if is_named or note.in_chat else _SOMEONE_NEW)
            elif player and _DECLARATION.fullmatch(letters):
                yield _Claim(note, player=player, is_about_anyone=not players)
            elif letters == "wwF" and " ".join(note.text.split()[:2]).istitle():
                yield _Claim(note, player=_SOMEONE_NEW)

    def _judge(self, claim: _Claim, following: TypedDeal | None) -> None:
        place = claim.note.standing.place
        before, after = (
            deal if deal and deal.standing and deal.standing.place == place else None
            for deal in (self._previous, following)
        )
        if claim.results and not self._repeats_the_deals(claim, before):
            self._doubt(claim.note, "a result", "if it counts, write 'result: Ann +3, Bob -3'")
        elif claim.player and self._is_a_missing_hand(claim, before, after):
            fix = "if it is, write the name, a colon and only the hand, as in 'Cy: foul'"
            self._doubt(claim.note, "a player's hand", fix)

    def _repeats_the_deals(self, claim: _Claim, before: TypedDeal | None) -> bool:
        """Whether it is the result of the cards above it, or the totals so far."""
        known: list[Mapping[str, int]] = []
        if before and self._score and any(seat.cells.keys() - {"result"} for seat in before.seats):
            known += map(_by_key, self._score)
        if claim.is_labelled or self._deals_tonight > 1:
            known += [self._tonight, self._in_all]
        return any(claim.results.items() <= each.items() for each in known)

    def _is_a_missing_hand(
        self, claim: _Claim, before: TypedDeal | None, after: TypedDeal | None
    ) -> bool:
        """Whether a deal beside it has hands, and none of this player's."""
        above, below = _hands_in(before), _hands_in(after)
        if claim.is_about_anyone:
            has_played = claim.player in self._tonight or claim.player in below
            is_a_report = bool(re.match(r"(\w+\W+)?\w+ed\b", claim.note.text))
            if any(map(HAND_WORDS.search, above.values())) or not (has_played or is_a_report):
                return False
        if HAND_WORDS.search(above.get(claim.player, "")) and HAND_WORDS.search(claim.note.text):
            return False
        return any(hands and claim.player not in hands for hands in (above, below))

    def _doubt(self, note: UnreadWords, what: str, fix: str) -> None:
        cause = f"{quoted(note.text)} may be {what}, and was not counted"
        self._notes.doubt(note.number, cause, f"{fix}, and else put a # before it", "unread-line")


def _joined(outlined: Iterable[tuple[UnreadWords, Outline]]) -> list[tuple[UnreadWords, Outline]]:
    """Lines that follow each other and hold a name and an amount each, as one."""
    joined: list[tuple[UnreadWords, Outline]] = []
    last_line = -1
    for note, outline in outlined:
        is_an_entry = bool(re.fullmatch("[Pw][NMS]", outline.letters))
        if is_an_entry and note.number == last_line + 1 and (note.goes_on or not note.in_chat):
            first, above = joined[-1]
            letters = above.letters + outline.letters
            above.players.extend(outline.players)
            above.amounts.extend(outline.amounts)
            joined[-1] = first, above._replace(letters=letters)
        else:
            joined.append((note, Outline(outline.letters, [*outline.players], [*outline.amounts])))
        last_line = note.number if is_an_entry else -1
    return joined


def _hands_in(deal: TypedDeal | None) -> dict[str, str]:
    seats = [seat for seat in deal.seats if seat.cells.keys() - {"result"}] if deal else []
    return {player_key(seat.name): " ".join(seat.cells.values()) for seat in seats}


def _by_key(amounts: Mapping[str, int]) -> dict[str, int]:
    return {player_key(name): amount for name, amount in amounts.items()}
