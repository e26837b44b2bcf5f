"""What a typed line means: a result, a change to the night, or an entry of the open deal."""

import re

from scorepad.cells.cards import ONLY_CARDS
from scorepad.cells.entries import unquote
from scorepad.games.recorder import OWN_LINE, Answer
from scorepad.games.registry import HAND_WORDS
from scorepad.library.recording.errors import NeedsConfirming
from scorepad.library.recording.night import Night
from scorepad.library.recording.notebook_text import name_text
from scorepad.library.recording.scored_notebook import raise_first_error
from scorepad.library.recording.seating import find_player, read_names, require_player
from scorepad.parsers.deals.vocabulary import DEAL_KEYS, is_hand, key_of, misspelt_key
from scorepad.parsers.notebook import written
from scorepad.parsers.notebook.lines import worded_payment
from scorepad.parsers.notebook.passages import hand_of_rows, is_row
from scorepad.parsers.notebook.written import Entry, WrittenLine
from scorepad.schemas.errors import InvalidValue, closest, counted, listed, quoted
from scorepad.schemas.money import amount_text
from scorepad.schemas.names import keyword
from scorepad.scoring.result_only import UNBALANCED

COMMANDS = ("help", "undo", "undo deal", "join", "leave", "show", "totals", "done")


class TypedLines:
    """Takes each line. Those of a result, a cash game or a hand are held until they are whole."""

    def __init__(self, night: Night) -> None:
        self._night = night
        self._columns: list[str] = []
        """The names across the top, once they have been typed."""
        self.drop()

    def drop(self) -> None:
        """Forget what is held."""
        self._run: list[Entry] = []
        self._cash: list[str] = []
        self._rows: list[str] = []
        self._player = ""

    @property
    def prompt(self) -> str:
        """What the held lines still lack; empty if none is held."""
        if self._run:
            total = amount_text(written.sum_of(self._run), signed=True)
            return f"The result sums to {total} so far. Next player, or undo"
        if self._cash:
            return "The cash game does not balance yet. Next line, or undo"
        return "Next row, or undo" if self._rows or self._player else ""

    def take(self, typed: str, confirmed: bool) -> None:
        line = written.read_line(typed, self._is_player)
        is_cash = line and (self._cash or line.has_cash or written.block_of(line.label))
        if is_cash or written.block_of(written.as_heading(typed)):
            self._add_to_the_cash_game(typed, confirmed)
        elif line and line.entries and (self._run or any(entry.sign for entry in line.entries)):
            self._add_to_the_run(line, typed, confirmed)
        elif is_row(typed) and not self._is_player(typed.partition(":")[0]):
            self._add_a_row(typed, confirmed)
        elif not self.prompt:
            self._take_one_line(typed, confirmed)
        elif typed:
            raise InvalidValue("the lines above are not whole yet", "go on with them, or undo")

    def _take_one_line(self, typed: str, confirmed: bool) -> None:
        night, cells, bare = self._night, written.row_of_amounts(typed), typed.rstrip(":")
        names = [find_player(word, night.deal.players) for word in bare.split()]
        if debt := written.read_debt(typed):
            if night.scores.deals and not (debt.is_old or confirmed):
                cause = "this would be owed on top of what the deals come to"
                raise NeedsConfirming(cause, right_if="it is an older debt")
            line = f"{written.DEBT_KEY}: {debt.debtor} owes {debt.creditor} {debt.amount}"
            night.pay(line, confirmed)
        elif date := written.only_a_date(typed):
            night.set("date", date)
        elif self._columns and any(written.value_of(cell) < 0 for cell in cells):
            if len(cells) != len(self._columns):
                cause = f"this row has {counted(len(cells), 'amount')} for {listed(self._columns)}"
                raise InvalidValue(cause, "write one for each, and - for a player who sat out")
            pairs = zip(self._columns, cells, strict=True)
            self._enter([Entry(*pair) for pair in pairs if re.search(r"\d", pair[1])], confirmed)
        elif (player := find_player(bare, night.deal.players)) and not night.terms.recorder.ways:
            self._player = player
        elif len(names) > 1 and all(names):
            self._columns = list(map(str, names))
        else:
            _take_own_line(night, typed, confirmed)

    def _is_player(self, name: str) -> bool:
        return bool(find_player(unquote(name), self._night.deal.players))

    def _add_to_the_run(self, line: WrittenLine, typed: str, confirmed: bool) -> None:
        if written.is_total(line.label):
            self._night.refuse_within_a_deal()
            self._night.write_down([typed], confirmed)
            return
        players = self._night.deal.players
        entries = [each._replace(name=require_player(each.name, players)) for each in line.entries]
        run, names = [*self._run, *entries], {entry.name for entry in self._run}
        is_short = len(run) < 2 or (written.sum_of(run) and len(run) < len(players))
        if len(entries) == 1 and is_short and entries[0].name not in names:
            self._run = run
        else:
            self._enter(run, confirmed)

    def _enter(self, run: list[Entry], confirmed: bool) -> None:
        text = ", ".join(f"{name_text(entry.name)} {entry.amount}" for entry in run)
        self._night.enter(Answer("result", None, text), confirmed)
        self.drop()

    def _add_to_the_cash_game(self, typed: str, confirmed: bool) -> None:
        """Any error is raised, but that the lines do not balance yet."""
        night, lines = self._night, [*self._cash, typed]
        scores = night.draft.saving(night.draft.settings, lines).scores
        problems = (each for each in scores.problems if each.code != UNBALANCED)
        raise_first_error(each for each in problems if "buy-ins" not in each.cause)
        if len(scores.deals) <= len(night.scores.deals):
            self._cash = lines
            return
        night.refuse_within_a_deal()
        night.write_down(lines, confirmed)
        self.drop()

    def _add_a_row(self, typed: str, confirmed: bool) -> None:
        self._rows.append(typed)
        if len(self._rows) < 3:
            return
        player, hand = self._player, hand_of_rows(self._rows)
        self.drop()
        if not hand:
            raise InvalidValue("these rows make no hand", "type a top, a middle and a bottom")
        if player:
            self._night.enter(Answer(OWN_LINE, player, hand), confirmed)
        else:
            self._night.answer(hand, confirmed)


def _take_own_line(night: Night, typed: str, confirmed: bool) -> None:
    """A line in the prompt's own words, and not as people jot things down. It may be empty."""
    entry = _named_entry(night, typed)
    if not entry and (_take_note(night, typed, confirmed) or _take_change(night, typed, confirmed)):
        return
    if " #" in typed and not any("#" in player for player in night.deal.players):
        raise InvalidValue("this has a note in it", "type the note on a line of its own")
    if entry := entry or _hand_after_a_name(night, typed) or _keyed_entry(typed):
        night.enter(entry, confirmed)
    elif typed or (night.state.question and night.state.question.may_be_empty):
        _refuse_a_slip(night, typed)
        night.answer(typed, confirmed)


def _take_note(night: Night, typed: str, confirmed: bool) -> bool:
    """Save a note or a payment. Gives whether the line was one."""
    head, colon, _ = typed.partition(":")
    if typed.startswith("#") and not find_player(typed.rpartition(" ")[0], night.deal.table):
        night.write_down([f"# note: {typed.lstrip('# ')}"], confirmed)
    elif key_of(head) == "paid" if colon else worded_payment(typed, sender=""):
        night.pay(typed, confirmed)
    else:
        return False
    return True


def _take_change(night: Night, typed: str, confirmed: bool) -> bool:
    """Change a setting, or who plays. Gives whether the line was about that."""
    head, colon, value = typed.partition(":")
    table, known = night.deal.table, night.scores.nets()
    if colon and keyword(head) == "players":
        night.seat(read_names(value, known), confirmed)
    elif colon and keyword(head) == "allow":
        night.set("allow", value.strip())
    elif colon and (key := key_of(head)) and key not in DEAL_KEYS:
        night.set(key, value.strip())
    elif joins := re.fullmatch(r"join:? (.+)|(.+) joins", typed, re.I):
        night.seat([*table, *read_names(joins[1] or joins[2], known)], confirmed)
    elif leaves := re.fullmatch(r"leave:? (.+)|(.+) leaves", typed, re.I):
        leaver = require_player(leaves[1] or leaves[2], table)
        night.seat([player for player in table if player != leaver], confirmed)
    elif sits_out := re.fullmatch(r"(.+) sits? out", typed, re.I):
        night.sit_out(read_names(sits_out[1], known))
    elif button := re.fullmatch(r"button:? (.+)", typed, re.I):
        night.give_button(button[1])
    elif typed.casefold() in night.terms.recorder.ways:
        night.take_down(typed.casefold())
    else:
        return False
    return True


def _named_entry(night: Night, typed: str) -> Answer | None:
    """A line such as `Ann: foul`. A name may hold colons, or be a key as well."""
    for colon in re.finditer(":", typed):
        head, text = typed[: colon.start()], typed[colon.end() :].strip()
        player = find_player(head, night.deal.players)
        is_key = key_of(head) or keyword(head) in ("players", "allow")
        if player and text and (is_hand(text) or not is_key):
            return Answer(OWN_LINE, player, text)
    return None


def _hand_after_a_name(night: Night, typed: str) -> Answer | None:
    """A line such as `Ann foul`, with the colon left out as a notebook allows."""
    if ONLY_CARDS.fullmatch(HAND_WORDS.sub("", typed)) or night.terms.recorder.ways:
        # A name may be spelt like cards, and where there is betting a name begins a move.
        return None
    for space in reversed(list(re.finditer(" ", typed))):
        player = find_player(typed[: space.start()], night.deal.players)
        if player and is_hand(text := typed[space.end() :]):
            return Answer(OWN_LINE, player, text)
    return None


def _keyed_entry(typed: str) -> Answer | None:
    """A line such as `vela: 7h`."""
    head, colon, text = typed.partition(":")
    return Answer(key, None, text.strip()) if colon and (key := key_of(head)) else None


def _refuse_a_slip(night: Night, typed: str) -> None:
    """What would answer the question may be a misspelt name, key or command."""
    players, (head, colon, _) = night.deal.players, typed.partition(":")
    if colon and not is_hand(head) and not any(":" in player for player in players):
        meant = closest(head, players, 0.6) or misspelt_key(head)
        fix = f"did you mean '{meant}'?" if meant else "'join NAME' adds a player"
        raise InvalidValue(f"{quoted(head)} is neither a player nor a setting", fix)
    if not find_player(typed, players) and (meant := closest(typed, COMMANDS, 0.74)):
        fix = f"type {meant} NAME" if meant in ("join", "leave") else f"did you mean '{meant}'?"
        raise InvalidValue(f"{quoted(typed)} is not understood", fix)
