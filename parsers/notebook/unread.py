"""Finds the lines that were passed over and name players with a payment, a result or a hand.

Such a line is a doubt, unless the deals or the payments around it show that it only repeats them.
"""

import re
from bisect import bisect
from collections import deque
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from scorepad.games.registry import HAND_WORDS
from scorepad.parsers.notebook import casual, written
from scorepad.parsers.notebook.batches import DealResult
from scorepad.parsers.notebook.deals import TypedDeal
from scorepad.parsers.notebook.notebook import Notebook
from scorepad.parsers.notebook.notes import Figures, UnreadWords
from scorepad.parsers.notebook.outline import Outline, outline_of
from scorepad.parsers.notebook.sums import SumsSoFar
from scorepad.schemas.errors import quoted
from scorepad.schemas.names import player_key

_PAYMENT = re.compile(
    r"[PI]w?V[PIY](.*[NMS]|$)"  # Bob paid Ann two, Bob settled up with Ann
    r"|[PI]w?[VG][NM][PIY]"  # Bob sent 3 to Ann
    r"|[PI]w?G[PIY](M|N(?!w))"  # Bob gave Ann 3, but not 3 beers
)
_THINGS = re.compile(
    r"\d (?!pesos|francs|reais|rupees|r[ou]+bles)([a-z]+s|min|more|in a row)\b", re.I
)
"""A number that counts something else than money, as in "2 beers"."""
_RESULT = re.compile(r"[PI]w?S(?!w)|P[NM](?!w)")
_LONE_RESULT = re.compile(r"[PI]w?SP|P.*[NM]w?O[NM]")
"""As in "Ann won 5 from Bob", or "Ann buys in 20, cashes out 45"."""
_DECLARATION = re.compile(r"[wRP]?[PI][wG]{0,2}F[wRN]{0,2}|w?Fw?|FP")
_VOID = re.compile(
    r"\b(mis-?deal|void|cancel|scratch|annul|correct(ed|ion))|(not|n['’]?t) count\b", re.I
)
_NUMBERED = re.compile(r"(?:^#|^|\b(?:deal|hand|game) ?#?)\d+\b", re.I)
_DEBT = re.compile(r"(\S+ ){1,4}owes? ", re.I)
_NEAR = 12
"""A payment that was read within so many lines may be the one that a remark is about."""
_MOST_PLAYERS = 10
_SOMEONE_NEW = "?"
_NOBODYS = {_SOMEONE_NEW: 1}
"""Stands for amounts that cannot be given to players, and so repeat no deal."""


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

    def __init__(self, book: Notebook) -> None:
        notes, names = book.notes, book.cast.mentions()
        self._notes, self._has_runs = notes, book.has_runs
        self._paid = sorted(book.payments.read, key=lambda payment: payment.line)
        self._previous: TypedDeal | None = None
        self._sums = SumsSoFar(notes, book.reading.options.scale)
        outlined = [(note, outline_of(note.text, names, note.sender)) for note in notes.passed]
        claims: list[_Claim | Figures] = [*self._results(outlined), *self._hands(outlined)]
        self._claims = deque(sorted(claims + notes.figures, key=lambda claim: claim.note.number))
        self._check_left_out(outlined, book.run_lines)
        for note, outline in outlined:
            self._check_payment(note, outline)
            self._check_void(note)
        for note in notes.unsigned if book.has_runs else ():
            if len(set(outline_of(note.text, names, note.sender).players)) > 1:
                self._doubt(note, "a result", "if it counts, give each loss its sign")

    @property
    def needs_the_deals(self) -> bool:
        return bool(self._claims)

    def add(self, deals: list[TypedDeal], scores: Mapping[int, DealResult]) -> None:
        """Judge each claim when the deal after it comes."""
        for deal in deals:
            # A result that counts is held against the deals above it, so it comes before its own.
            while self._claims and self._claims[0].note.number <= deal.line:
                self._judge(self._claims.popleft(), deal)
            self._previous = deal
            self._sums.add(deal, scores.get(deal.line))

    def finish(self) -> None:
        for claim in self._claims:
            self._judge(claim, None)

    def _check_left_out(self, outlined: list[tuple[UnreadWords, Outline]], runs: set[int]) -> None:
        """A name with an amount, directly beside a result or at the start of a debt.

        Above a result a new name may as well begin its title, so it must begin as an entry does.
        """
        below = 0
        for note, outline in outlined:
            text, number = written.plain(note.text)[0], note.number
            has_a_date = written.only_a_date(" ".join(text.split()[-2:]))
            if number in runs or not outline.amounts or _THINGS.search(text) or has_a_date:
                continue
            is_above = number + 1 in runs and not note.in_chat
            is_below = (number - 1 in runs or number == below) and note.goes_on == note.in_chat
            is_a_players = outline.letters[0] == "P" or written.begins_as_an_entry(text)
            has_a_name = is_a_players or (not is_above and text.split()[0].istitle())
            if (is_below and has_a_name) or (is_above and is_a_players):
                fix = "if it counts, write only 'Cy -5' or 'Cy in 20 out 15' on its line"
                self._doubt(note, "part of the result beside it", fix)
                below = number + 1
            elif not note.in_chat and _DEBT.match(text):
                self._doubt(note, "a debt", "write each on its own line, as in 'Bob owes Ann 3'")

    def _check_payment(self, note: UnreadWords, outline: Outline) -> None:
        if "?" in note.text or re.match("[^VG]*X", outline.letters):
            return
        letters, players = outline.letters.replace("X", ""), set(outline.players)
        if note.in_chat and re.match("w?[VG]", letters):
            letters, players = "I" + letters, players | {player_key(note.sender)}
        is_to_nobody = not note.in_chat and re.fullmatch("PV[NM]", letters)
        if not (_PAYMENT.search(letters) or is_to_nobody or _is_between_two(note, outline)):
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
        for note, (letters, players, amounts) in outlined:
            is_signed, pairs = "S" in letters, len(_RESULT.findall(letters))
            are_strangers = bool(re.fullmatch("([wP]SR?){2,}", letters)) and not sum(amounts)
            is_stray = are_strangers or (
                self._has_runs and re.search("S(?!w)|^w?[Pw]S|^S", letters)
            )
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
            elif is_single or (is_signed and pairs > 1) or (is_stray and not note.in_chat):
                results = dict(zip(players, amounts, strict=False))
                is_whole = len(results) == len(players) == len(amounts)
                yield _Claim(note, results if is_whole else _NOBODYS, letters[0] in "wRX")
            elif _LONE_RESULT.search(letters) and "X" not in letters:
                yield _Claim(note, dict(zip(players[:1], amounts, strict=False)) or _NOBODYS)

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

    def _judge(self, claim: _Claim | Figures, following: TypedDeal | None) -> None:
        if isinstance(claim, Figures):
            self._sums.judge(claim)
            return
        place = claim.note.standing.place
        before, after = (
            deal if deal and deal.standing and deal.standing.place == place else None
            for deal in (self._previous, following)
        )
        if claim.results and not self._sums.repeats(claim.results, claim.is_labelled, place):
            self._doubt(claim.note, "a result", "if it counts, write 'result: Ann +3, Bob -3'")
        elif claim.player and self._is_a_missing_hand(claim, before, after):
            fix = "if it is, write the name, a colon and only the hand, as in 'Cy: foul'"
            self._doubt(claim.note, "a player's hand", fix)

    def _is_a_missing_hand(
        self, claim: _Claim, before: TypedDeal | None, after: TypedDeal | None
    ) -> bool:
        """Whether a deal beside it has hands, and none of this player's."""
        above, below = _hands_in(before), _hands_in(after)
        if claim.is_about_anyone:
            has_played = claim.player in self._sums.tonight.nets or claim.player in below
            is_a_report = bool(re.match(r"(\w+\W+)?\w+ed\b", claim.note.text))
            if any(map(HAND_WORDS.search, above.values())) or not (has_played or is_a_report):
                return False
        if HAND_WORDS.search(above.get(claim.player, "")) and HAND_WORDS.search(claim.note.text):
            return False
        return any(hands and claim.player not in hands for hands in (above, below))

    def _doubt(self, note: UnreadWords, what: str, fix: str) -> None:
        cause = f"{quoted(note.text)} may be {what}, and was not counted"
        self._notes.doubt(note.number, cause, f"{fix}, and else put a # before it", "unread-line")


def _is_between_two(note: UnreadWords, outline: Outline) -> bool:
    """Whether it names two players and an amount, which in any language may be a payment."""
    is_of_two = len(set(outline.players)) > 1 and outline.letters.replace("PRP", "P").count("P") > 1
    has_amount = "M" in outline.letters or (outline.amounts and not _THINGS.search(note.text))
    return is_of_two and bool(has_amount) and "S" not in outline.letters


def _hands_in(deal: TypedDeal | None) -> dict[str, str]:
    seats = [seat for seat in deal.seats if seat.has_play] if deal else []
    return {player_key(seat.name): " ".join(seat.cells.values()) for seat in seats}
