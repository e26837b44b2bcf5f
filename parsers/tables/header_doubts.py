"""What a table's header says beside its columns, that its deals may have been read without."""

import re

from scorepad.games import registry
from scorepad.parsers.deals.raw import Setting
from scorepad.parsers.deals.vocabulary import is_setting_value
from scorepad.parsers.tables.columns import RULE_COLUMNS, SEAT_COLUMNS, bare
from scorepad.parsers.tables.section import Section
from scorepad.schemas.errors import listed, quoted
from scorepad.schemas.money import currency_of

_CURRENCY = re.compile(r"[(\[]\s*(?:in )?(\w{0,2}[^\w\s]|USD|EUR|GBP|CHF|CAD|AUD|HKD)\s*[)\]]\s*$")
_OF_GUESSED_GAMES = {c.name for game in registry.GAMES if game.is_guessed for c in game.columns}


def question_header(section: Section) -> None:
    """Raise the doubts about its shape, its game, its settings and its currency."""
    layout, of_table = section.layout, section.of_table
    of_table.trials.game_is_named |= "game" in (*layout.columns, *layout.settings)
    # A ledger settles for itself whether it can be a table of seats.
    if layout.other_shapes and (layout.shape, layout.other_shapes) != ("ledger", ["seats"]):
        doubt_two_shapes(section)

    for game in (game for game in registry.GAMES if not game.is_guessed):
        own = [column.name for column in game.columns if column.name not in _OF_GUESSED_GAMES]
        for name in [name for name in own if name in layout.columns][:1]:
            cause = f"the column {name} belongs to {game.title}, but no game is named"
            fix = "write 'game: NAME' above the header, or pass --set game=NAME"
            of_table.hint(layout.line, [Setting("game", game.name)], cause, fix, "unread-column")

    for key, text in layout.settings.items():
        if key in layout.columns and key in RULE_COLUMNS and is_setting_value(key, text):
            cause = f"{quoted(f'{key}: {text}')} gives way to the blanks in the column {key}"
            fix = "fill the column in, or take it out"
            of_table.hint(layout.line, [Setting(key, text)], cause, fix, "unused-rule")

    amounts = {index: name for name, index in layout.columns.items() if name in SEAT_COLUMNS}
    for index in (*amounts, *layout.others):
        title = layout.header[index].strip()
        found = _CURRENCY.search(title) if index in amounts or not layout.row_per_player else None
        if found and currency_of(found[1]):
            section.reading.amounts.note_currency(found[1], layout.line)
        elif bare(title) != "currency":
            continue
        if amounts.get(index, "result") == "result":
            cause = f"the header {quoted(title)} says that the results are money"
            fix = "write 'result_in: money' above the header, or 'result_in: units'"
            of_table.hint(
                layout.line, [Setting("result_in", "money")], cause, fix, "money-or-units"
            )


def doubt_two_shapes(section: Section) -> None:
    layout = section.layout
    shapes = [layout.shape, *layout.other_shapes]
    cause = f"the header fits the shapes {listed(shapes)}, and was read as {layout.shape}"
    fix = f"pass {listed((f'--shape {shape}' for shape in shapes), 'or')}"
    section.warn(layout.line, cause, fix, "two-shapes")
