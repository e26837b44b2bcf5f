"""Tells what kind of line each line of a notebook is, and hands it on.

`take_line` tries the kinds in order. Each is a function that takes the line and gives True, or
leaves it and gives False. One that raises `InvalidValue` has taken it, and spoils the open deal.
"""

import re

from scorepad.cells.entries import unquote
from scorepad.parsers.notebook import casual, colon_lines, loose_lines
from scorepad.parsers.notebook.lines import deal_label, deal_number, is_notebook_line
from scorepad.parsers.notebook.notebook import Notebook
from scorepad.schemas.errors import quoted
from scorepad.schemas.names import clean


def take_line(book: Notebook, line: str, number: int) -> None:
    """`line` is not blank, and has no chat's stamp."""
    if "#" in line and line[0] != "#":
        line = casual.without_remark(line, book.cast.is_known)
    for kind in _ANY_LINE:
        if kind(book, line, number):
            return
    if ":" not in line:
        line = casual.without_cheer(line)
    for kind in _WITH_A_COLON if ":" in line else _WITHOUT_A_COLON:
        if kind(book, line, number):
            return


def _deal_number(book: Notebook, line: str, number: int) -> bool:
    if book.deals.has_deal_lines or not (label := deal_number(line)):
        return False
    book.begin_deal(label, number, is_tentative=True)
    return True


def _comment(book: Notebook, line: str, number: int) -> bool:
    """But `#2` may be meant as a deal's number, and `#1` as a player's name."""
    if line[0] != "#":
        return False
    notes, is_numbered = book.notes, line[1:2].isdigit()
    notes.mark(number, "note", "it is a comment")
    (notes.passed if is_numbered else notes.titles).append(book.unread(line, number))
    if is_numbered and ":" in line and is_notebook_line(re.sub(r"#\d+ (?=\S+:)", "", line)):
        cause = f"{quoted(line)} was not counted, as it is a comment"
        fix = "if it should count, take out the #, and else put a space after it"
        notes.doubt(number, cause, fix, "unread-line")
    return True


def _deal_label(book: Notebook, line: str, number: int) -> bool:
    if (label := deal_label(line, book.in_chat)) is None:
        return False
    if book.in_chat and " " in label:
        book.notes.passed.append(book.unread(line, number))
    deal = book.begin_deal(clean(unquote(label)), number, is_tentative=book.in_chat)
    deal.written_label = label
    return True


def _banter(book: Notebook, line: str, number: int) -> bool:
    """In a chat with no play for stakes, "in 10" says when someone will come."""
    if not book.in_chat:
        return False
    if not casual.is_banter(line) and (book.has_stakes or not casual.is_only_a_stake(line)):
        return False
    book.pass_over(line, number)
    return True


_ANY_LINE = (
    _deal_number,  # 2.
    _comment,  # # Friday at Ann's
    _deal_label,  # deal 2
    _banter,  # foul?
)
_WITH_A_COLON = (
    colon_lines.known_players_hand,  # Ann: QQ4 / 99952 / AAAKK, once Ann has had a hand
    colon_lines.of_a_backup,  # merge: "annie" into "Ann"
    colon_lines.key_and_value,  # unit: 0.50, result: Ann +3, Bob -3
    colon_lines.hand,  # Ann: foul
    colon_lines.game_not_scored,  # jokers: 2
    colon_lines.answer,  # allow: unread-line
    colon_lines.player_list,  # players: Ann, Bob
    colon_lines.remark,  # venue: Ann's
    colon_lines.unknown_switch,  # mulligans: on
    colon_lines.note,  # Ann: brought the beer
    colon_lines.unknown_key,  # unti: 0.50
    colon_lines.bad_hand,  # Ann: QQ4 / 99952
)
_WITHOUT_A_COLON = (
    loose_lines.senders_hand,  # QQ4 / 99952 / AAAKK, in a chat
    loose_lines.divider,  # -----
    loose_lines.key_and_value,  # unit 0.50
    loose_lines.payment,  # Bob paid Ann 3
    loose_lines.misspelt_deal,  # dael 3
    loose_lines.hand,  # Ann QQ4 99952 AAAKK
    loose_lines.stray,  # anything else
)
