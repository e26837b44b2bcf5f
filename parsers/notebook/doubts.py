"""Questions the deals and the figures that were read, with the whole text in view."""

import re
from collections import Counter, deque
from collections.abc import Iterable, Mapping

from scorepad.games.registry import HAND_WORDS
from scorepad.parsers.notebook.batches import DealScore, nets_text, scores_of
from scorepad.parsers.notebook.deals import TypedDeal
from scorepad.parsers.notebook.lines import without_clock
from scorepad.parsers.notebook.notebook import Notebook
from scorepad.parsers.notebook.notes import OR_A_NOTE, Note, PlayClaim
from scorepad.schemas.errors import quoted
from scorepad.schemas.money import amount_text
from scorepad.schemas.names import player_key

_MINUTES_OF_A_QUICK_DEAL = 3


def has_an_odd_label(book: Notebook, deal: TypedDeal) -> bool:
    """As `1 corrected` is. A remark after #, a time, `of 10` and the dealer's name say nothing."""
    if not (found := re.fullmatch(r"\d+(\W.*)", deal.written_label.partition("#")[0])):
        return False
    rest = re.sub(r"\b(of \d+|deals|dealer|dealt by)\b", "", without_clock(found[1]))
    words = " ".join(re.findall(r"[^\W\d_]+", rest))
    return bool(words) and not book.cast.is_known(words)


def question_deals(book: Notebook, deals: list[TypedDeal]) -> None:
    """A deal may not be meant to count if it has words in its label, or is posted twice in a chat.

    But one in which nobody wins anything is the same whether it counts or not.
    """
    found = {}
    scribes = Counter(d.posted.sender for d in deals if d.posted and "result" in d.lines)
    for before, deal in zip([None, *deals], deals, strict=False):
        if has_an_odd_label(book, deal):
            cause = f"{quoted(f'deal {deal.label}')} has words after its number"
            fix = "take out any deal that should not count, and put a # before the words"
            found[deal.line] = cause, fix, "deal-label"
        elif before and _is_posted_twice(before, deal, scribes):
            cause = f"this repeats what was posted from line {before.line} on"
            fix = "take one out, or number them as in 'deal 2' if both were played"
            found[deal.line] = cause, fix, "posted-twice"
    for line, score in scores_of(book, [deal for deal in deals if deal.line in found]).items():
        cause, fix, code = found[line]
        if any(score.nets.values()):
            cause += f", and counts as a deal of {nets_text(score.nets)}"
            book.reading.warn(book.file, line, cause, fix, code)


def _is_posted_twice(before: TypedDeal, deal: TypedDeal, results_by: Counter[str]) -> bool:
    """Two deals often have one result, so the time and the sender decide. Cards never recur."""
    first, second = before.posted, deal.posted
    if deal.is_numbered or not (first and second) or first.night != second.night:
        return False
    if hands := _cells(deal, "cards"):
        return bool(re.search(r"\d", "".join(hands.values()))) and hands == _cells(before, "cards")
    results = _cells(deal, "result")
    if not results or results != _cells(before, "result"):
        return False
    minutes = (second.minute - first.minute) % (24 * 60)
    if minutes >= _MINUTES_OF_A_QUICK_DEAL:
        return not second.sender or results_by[second.sender] == 1
    is_one_list = second.sender == first.sender and second.goes_on and not minutes
    return not is_one_list


def _cells(deal: TypedDeal, column: str) -> dict[str, str]:
    """The players' cells, without the marks in which two typists may differ."""
    unmarked = str.maketrans("−–", "--", " +/|")
    cells = {key: seat.cells.get(column) for key, seat in deal.seat_by_key.items()}
    return {key: text.casefold().translate(unmarked) for key, text in cells.items() if text}


class DealSum:
    """Some deals added up, in money and in points, by the keys of the players' names."""

    def __init__(self) -> None:
        self.nets, self._points, self.deals = Counter[str](), Counter[str](), 0

    def add(self, score: DealScore) -> None:
        self.nets.update({player_key(name): net for name, net in score.nets.items()})
        self._points.update({player_key(name): each for name, each in score.points.items()})
        self.deals += 1

    def has(self, amounts: Mapping[str, int]) -> bool:
        """Whether these players have these amounts in it."""
        sums = (self.nets, self._points)
        return any(all(each[name] == amount for name, amount in amounts.items()) for each in sums)


class ClaimJudge:
    """Is given the deals in order, and judges each claim at its place among them."""

    def __init__(self, book: Notebook, claims: Iterable[PlayClaim]) -> None:
        self._notes, self._scale = book.notes, book.reading.options.scale
        self._claims = deque(sorted(claims, key=lambda claim: claim.note.number))
        self._last: TypedDeal | None = None
        self._last_hands, self._tonight, self._in_all = DealSum(), DealSum(), DealSum()
        self._night_before, self._since_a_total = DealSum(), DealSum()
        self._has_gaps = False
        """Some deal has an error, so that no total can be checked."""
        self._first_total: Note | None = None
        self._debts: dict[frozenset[str], int] = {}

    def add(self, deals: list[TypedDeal], scores: Mapping[int, DealScore]) -> None:
        for deal in deals:
            # A result that counts is held against the deals above it, so it comes before its own.
            while self._claims and self._claims[0].note.number <= deal.line:
                self._judge(self._claims.popleft(), deal)
            if self._first_total and self._in_all.deals:
                what = "is called a total, but counts as a result, since it has none above it"
                fix = "if it adds up the results below, move it there, and else call it otherwise"
                self._notes.question(self._first_total, what, fix, "maybe-total")
                self._first_total = None
            self._count(deal, scores.get(deal.line))

    def finish(self) -> None:
        for claim in self._claims:
            self._judge(claim, None)

    def _count(self, deal: TypedDeal, score: DealScore | None) -> None:
        if self._last and self._last.standing.place != deal.standing.place:
            self._night_before, self._tonight = self._tonight, DealSum()
        self._last, self._last_hands = deal, DealSum()
        self._has_gaps = self._has_gaps or not score
        if score:
            for each in (self._tonight, self._in_all, self._since_a_total):
                each.add(score)
            if deal.has_play:
                self._last_hands.add(score)

    def _judge(self, claim: PlayClaim, following: TypedDeal | None) -> None:
        notes, note = self._notes, claim.note
        above, below = (
            deal if deal and deal.standing.place == note.standing.place else None
            for deal in (self._last, following)
        )
        amounts = {name: int(amount * self._scale) for name, amount in claim.amounts.items()}
        sums = self._tonight, self._in_all, self._since_a_total
        match claim.kind:
            case "total":
                self._since_a_total = DealSum()
                if not (self._has_gaps or any(each.has(amounts) for each in sums)):
                    self._doubt_the_total(claim, amounts)
            case "first total":
                self._first_total = note
            case "debt":
                self._check_debt(claim, amounts, above)
            case "unlike" | "rare" if any(amounts.values()):
                fewest = 1 if claim.kind == "unlike" and above else 2
                if any(each.deals >= fewest and each.has(amounts) for each in sums):
                    what = "is the sum of the results above it, and counts as another"
                    fix = "if it is no play, write 'Total:' before it, and else number it, as in"
                    notes.question(note, what, f"{fix} 'R3:'", "maybe-total")
            case "recorded" if not (self._has_gaps or self._repeats(claim, amounts, above)):
                what = "may be a result of its own, but was taken for that of the cards above"
                fix = "write 'result:' before it if it is theirs, and else number the deals"
                notes.question(note, what, fix)
            case "aside" if not self._repeats(claim, amounts, above):
                notes.question_unread(note, "a result", "if it counts, number it, as in 'deal 2'")
            case "result" | "result after words" if not self._repeats(claim, claim.amounts, above):
                fix = "if it counts, write 'result: Ann +3, Bob -3'"
                notes.question_unread(note, "a result", fix)
            case "hand" | "anyone's hand" if self._is_a_missing_hand(claim, above, below):
                fix = "if it is, write the name, a colon and only the hand, as in 'Cy: foul'"
                notes.question_unread(note, "a player's hand", fix)

    def _repeats(
        self, claim: PlayClaim, amounts: Mapping[str, int], above: TypedDeal | None
    ) -> bool:
        """Whether it is the result of the cards above, or the totals so far."""
        may_be_totals = claim.kind in ("aside", "result after words") or self._tonight.deals > 1
        sums = [self._tonight, self._in_all] if may_be_totals else []
        sums += [self._last_hands] if above else []
        return any(each.deals and each.has(amounts) for each in sums)

    def _doubt_the_total(self, claim: PlayClaim, amounts: Mapping[str, int]) -> None:
        name = next(name for name, amount in amounts.items() if self._tonight.nets[name] != amount)
        found = amount_text(self._tonight.nets[name], signed=True)
        what = f"is a total, but the results above it give {name.title()} {found}"
        fix = "those count, so mend whichever is wrong"
        self._notes.question(claim.note, what, fix, "total-differs")

    def _check_debt(
        self, claim: PlayClaim, owed: Mapping[str, int], above: TypedDeal | None
    ) -> None:
        """A debt may be what an earlier night left, or one that a line above has carried in."""
        before, earlier = self._tonight.nets, self._in_all.nets.copy()
        if above:
            before = self._night_before.nets
            earlier.subtract(self._tonight.nets)
        fix = f"if it is another debt, write 'debt:' before it, {OR_A_NOTE}"
        first = self._debts.setdefault(frozenset(owed), claim.note.number)
        if first != claim.note.number:
            what = f"may repeat line {first}, and both count"
        elif any(all(nets[n] * x >= x * x for n, x in owed.items()) for nets in (before, earlier)):
            what = "may only repeat what the nights above left, and counts as well as they do"
        else:
            return
        self._notes.question(claim.note, what, fix, "paid-twice")

    def _is_a_missing_hand(
        self, claim: PlayClaim, before: TypedDeal | None, after: TypedDeal | None
    ) -> bool:
        """Whether a deal beside it has hands, and none of this player's."""
        above, below = _hands_in(before), _hands_in(after)
        if claim.kind == "anyone's hand":
            has_played = claim.player in self._tonight.nets or claim.player in below
            is_a_report = bool(re.match(r"(\w+\W+)?\w+ed\b", claim.note.text))
            if any(map(HAND_WORDS.search, above.values())) or not (has_played or is_a_report):
                return False
        if HAND_WORDS.search(above.get(claim.player, "")) and HAND_WORDS.search(claim.note.text):
            return False
        return any(hands and claim.player not in hands for hands in (above, below))


def _hands_in(deal: TypedDeal | None) -> dict[str, str]:
    seats = [seat for seat in deal.seats if seat.has_play] if deal else []
    return {player_key(seat.name): " ".join(seat.cells.values()) for seat in seats}
