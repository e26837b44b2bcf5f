"""Finds the lines that were passed over and name players with a payment, a result or a hand.

Such a line is a doubt, unless the deals or the payments around it show that it only repeats them.
It is known by its outline, which has a letter for each word that matters:

| letter | stands for                                       |
|--------|--------------------------------------------------|
| P I Y  | a player's name, "I" or "me", and "you"          |
| N M S  | a plain number, money, and an amount with a sign |
| V G    | a verb for paying, and one for giving anything   |
| F      | a declaration, such as a foul                    |
| O      | "out", as in cashing out                         |
| R      | a word that may follow an amount, such as "for"  |
| X      | a word or a question mark that makes it no fact  |
| w      | any other word                                   |
"""

import re
from bisect import bisect
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from scorepad.cells.entries import LONGEST_ENTRY
from scorepad.games.registry import HAND_WORDS
from scorepad.parsers.deals.prices import NUMBER_WORDS
from scorepad.parsers.notebook import written
from scorepad.parsers.notebook.lines import has_a_whole_hand, without_clock
from scorepad.parsers.notebook.notebook import Notebook
from scorepad.parsers.notebook.notes import ClaimKind, Note, Notes, PlayClaim
from scorepad.schemas.errors import InvalidValue, closest
from scorepad.schemas.money import CURRENCY_WORDS, MINUS_SIGNS, parse_amount
from scorepad.schemas.names import player_key

_TOKEN = re.compile(
    r"(?P<other>\bat \d+\b|\d+(?:[-/]\d+)+|\d+\.\d+\.\d+|https?:\S+)"
    rf"|(?P<sign>(?:\b(?:up|down|won|wins|lost|loses|plus|minus) |[{MINUS_SIGNS}+] ?))?"
    r"(?P<before>[$€£¥₽₱₹₴] ?)?(?P<number>\d+(?:[.,]\d+)?)"
    rf"(?P<after> ?(?:[$€£¥₽₱₹₴]|(?:{CURRENCY_WORDS}|bucks|quid|dollars?|pounds?|points?)(?!\w)))?"
    r"(?![^\W\d])|[^\W_]+(?:['’][^\W_]+)?|\?|->|→",
    re.I,
)
_WORDS = {
    "I": "i me i've i'm",
    "Y": "you u",
    "N": " ".join(NUMBER_WORDS),
    "M": "fiver tenner",
    "V": "paid payed repaid settled settles squared venmoed venmo'd paypaled paypalled zelled",
    "G": "gave gives sent sends handed transferred wired lent owes owe got received -> →",
    "O": "out cashout",
    "R": "and for as so tonight today earlier thanks",
    "X": "? will i'll pay should would can could if not no never nearly almost last yesterday "
    "always he she they we who someone",
    "": "a the to from with up back in full cash via by on all everything already now just "
    "has have",
}
_LETTERS = {word: letter for letter, words in _WORDS.items() for word in words.split()}
_LONGEST_NAME = 3
_PAYMENT = re.compile(
    r"[PI]w?V[PIY](.*[NMS]|$)"  # Bob paid Ann two, Bob settled up with Ann
    r"|[PI]w?[VG][NM][PIY]"  # Bob sent 3 to Ann
    r"|[PI]w?G[PIY](M|N(?!w))"  # Bob gave Ann 3, but not 3 beers
)
_THINGS = re.compile(
    r"\d (?!pesos|francs|reais|rupees|r[ou]+bles)([a-z]+s|min|more|in a row)\b", re.I
)
"""A number that counts something else than money, as in "2 beers"."""
_VOID = re.compile(
    r"\b(mis-?deal|void|cancel|scratch|annul|correct(ed|ion))|(not|n['’]?t) count\b", re.I
)
"""Words that strike out a deal, after its number or directly below it."""
_NEAR = 12
"""A payment that was read within so many lines may be the one that a remark is about."""
_MOST_PLAYERS = 10
_SOMEONE_NEW = "?"
_NOBODYS = {_SOMEONE_NEW: 1}
"""Stands for amounts that cannot be given to players, and so repeat no deal."""


class Outline(NamedTuple):
    """The letters of a line, with what the names and amounts among them stand for."""

    letters: str
    players: list[str]
    """For each P and each I, the key of the player's name."""
    amounts: list[int]
    """For each amount in figures, in hundredths."""


def outline_of(text: str, names: Mapping[str, str], sender: str) -> Outline:
    """`names` has the key of a player's name for each key under which they may be mentioned."""
    tokens = list(_TOKEN.finditer(without_clock(text[:LONGEST_ENTRY])))
    words = [token[0].casefold().replace("’", "'") for token in tokens]
    letters, players, amounts, at = "", list[str](), list[int](), 0
    while at < len(words):
        phrases = [" ".join(words[at : at + size]) for size in range(_LONGEST_NAME, 0, -1)]
        name = next((each for each in phrases if player_key(each) in names), "")
        if name and (name not in _LETTERS or tokens[at][0].istitle()):
            letter, taken = "P", name
            players.append(names[player_key(name)])
        elif declared := next(filter(_is_a_declaration, phrases), ""):
            letter, taken = "F", declared
        elif tokens[at]["number"]:
            letter, taken = _amount(tokens[at], amounts), ""
        else:
            letter, taken = _letter(words[at], bool(sender)), ""
            may_be_misspelt = letter == "w" and letters.endswith("V")
            if may_be_misspelt and (near := closest(words[at], names, 0.65)):
                letter = "P"
                players.append(names[near])
            players += [player_key(sender)] if letter == "I" else []
        letters, at = letters + letter, at + taken.count(" ") + 1
    return Outline(letters, players, amounts)


def _is_a_declaration(words: str) -> bool:
    return bool(HAND_WORDS.fullmatch(words)) and not re.search(r"\bin\b|\d$|won|wins", words)


def _letter(word: str, in_chat: bool) -> str:
    """In a chat, "Bob pays Ann 3" is what `settle` printed, and is still to be done."""
    if word == "pays":
        return "X" if in_chat else "V"
    return "X" if word.endswith("n't") else _LETTERS.get(word, "w")


def _amount(token: re.Match[str], amounts: list[int]) -> str:
    with suppress(InvalidValue):
        value = parse_amount(token["number"]).value
        is_a_loss = (token["sign"] or "").lower().startswith(("down", "los", "minus", *MINUS_SIGNS))
        amounts.append(-value if is_a_loss else value)
        return "S" if token["sign"] else "M" if token["before"] or token["after"] else "N"
    return "w"


def question_notes(book: Notebook) -> list[PlayClaim]:
    """Raise the doubts that need no deals. Gives the claims that only the deals can judge."""
    notes, names = book.notes, book.cast.mentions()
    outlined = [(note, outline_of(note.text, names, note.sender)) for note in notes.passed]
    _question_the_neighbours(notes, outlined)
    for note, outline in outlined:
        if _is_an_unread_payment(book, note, outline):
            fix = "if money was handed over, write it as in 'Bob paid Ann 3'"
            notes.question_unread(note, "a payment", fix)
        is_numbered = re.search(r"(?:^#|^|\b(?:deal|hand|game) ?#?)\d+\b", note.text, re.I)
        if _VOID.search(note.text) and (is_numbered or note.is_within_a_deal):
            what = "was passed over, and every deal counts as it is written"
            fix = "take out the deal that should not count, or else start this line with '# '"
            notes.question(note, what, fix, "deal-label")
    for note in notes.unsigned if notes.run_lines else ():
        if len(set(outline_of(note.text, names, note.sender).players)) > 1:
            notes.question_unread(note, "a result", "if it counts, give each loss its sign")
    return [*_results(outlined, bool(notes.run_lines)), *_hands(outlined)]


def _question_the_neighbours(notes: Notes, outlined: list[tuple[Note, Outline]]) -> None:
    """A name with an amount, directly beside a result or at the start of a debt.

    Above a result a new name may as well begin its title, so it must begin as an entry does.
    """
    runs, below = notes.run_lines, 0
    for note, outline in outlined:
        text, number, in_chat = written.plain(note.text)[0], note.number, bool(note.sender)
        has_a_date = written.only_a_date(" ".join(text.split()[-2:]))
        if number in runs or not outline.amounts or _THINGS.search(text) or has_a_date:
            continue
        is_above = number + 1 in runs and not in_chat
        is_below = (number - 1 in runs or number == below) and note.goes_on == in_chat
        is_a_players = outline.letters[0] == "P" or written.begins_as_an_entry(text)
        has_a_name = is_a_players or (not is_above and text.split()[0].istitle())
        if (is_below and has_a_name) or (is_above and is_a_players):
            fix = "if it counts, write only 'Cy -5' or 'Cy in 20 out 15' on its line"
            notes.question_unread(note, "part of the result beside it", fix)
            below = number + 1
        elif not in_chat and re.match(r"(\S+ ){1,4}owes? ", text, re.I):
            fix = "write each on its own line, as in 'Bob owes Ann 3'"
            notes.question_unread(note, "a debt", fix)


def _is_an_unread_payment(book: Notebook, note: Note, outline: Outline) -> bool:
    """In a chat it may be a remark on one that was read nearby."""
    if "?" in note.text or re.match("[^VG]*X", outline.letters):
        return False
    letters, players = outline.letters.replace("X", ""), set(outline.players)
    if note.sender and re.match("w?[VG]", letters):
        letters, players = "I" + letters, players | {player_key(note.sender)}
    is_to_nobody = not note.sender and re.fullmatch("PV[NM]", letters)
    if not (_PAYMENT.search(letters) or is_to_nobody or _is_between_two(note, outline)):
        return False
    payments = book.payments.read
    start = bisect(payments, note.number - _NEAR, key=lambda payment: payment.line)
    for paid in payments[start : start + 2 * _NEAR] if note.sender else ():
        is_theirs = players <= {player_key(paid.payer), player_key(paid.payee)}
        if paid.line < note.number + _NEAR and is_theirs and outline.amounts in ([], [paid.amount]):
            return False
    return True


def _is_between_two(note: Note, outline: Outline) -> bool:
    """Whether it names two players and an amount, which in any language may be a payment."""
    is_of_two = len(set(outline.players)) > 1 and outline.letters.replace("PRP", "P").count("P") > 1
    has_amount = "M" in outline.letters or (outline.amounts and not _THINGS.search(note.text))
    return is_of_two and bool(has_amount) and "S" not in outline.letters


def _results(outlined: list[tuple[Note, Outline]], has_runs: bool) -> Iterator[PlayClaim]:
    """One name with an amount is talk in a chat, unless others' amounts cancel it out."""
    singles: deque[tuple[Note, str, int]] = deque(maxlen=_MOST_PLAYERS)
    for note, (letters, players, amounts) in outlined:
        is_single = re.fullmatch("[PI]?S" if note.sender else "PS", letters)
        are_several = "S" in letters and len(re.findall("[PI]w?S(?!w)|P[NM](?!w)", letters)) > 1
        are_strangers = re.fullmatch("([wP]SR?){2,}", letters) and not sum(amounts)
        is_stray = are_strangers or (has_runs and re.search("S(?!w)|^w?[Pw]S|^S", letters))
        if is_single and note.sender:
            singles.append((note, (players or [player_key(note.sender)])[0], amounts[0]))
            for run in (list(singles)[start:] for start in range(len(singles) - 1)):
                results = {name: amount for _, name, amount in run}
                is_one_night = run[0][0].standing.night == note.standing.night
                if len(results) == len(run) and is_one_night and not sum(results.values()):
                    yield PlayClaim("result", run[0][0], results)
                    singles.clear()
                    break
        elif is_single or are_several or (is_stray and not note.sender):
            results = dict(zip(players, amounts, strict=False))
            is_whole = len(results) == len(players) == len(amounts)
            kind: ClaimKind = "result after words" if letters[0] in "wRX" else "result"
            yield PlayClaim(kind, note, results if is_whole else _NOBODYS)
        # As in "Ann won 5 from Bob", or "Ann buys in 20, cashes out 45".
        elif re.search("[PI]w?SP|P.*[NM]w?O[NM]", letters) and "X" not in letters:
            yield PlayClaim(
                "result", note, dict(zip(players[:1], amounts, strict=False)) or _NOBODYS
            )


def _hands(outlined: list[tuple[Note, Outline]]) -> Iterator[PlayClaim]:
    for note, (letters, players, _) in outlined:
        player = players[0] if players else player_key(note.sender)
        if has_a_whole_hand(note.text) or note.is_name_then_cards:
            player = player if "P" in letters[:3] or note.sender else _SOMEONE_NEW
            if "X" not in letters or note.is_name_then_cards:
                yield PlayClaim("hand", note, player=player)
        elif player and re.fullmatch("[wRP]?[PI][wG]{0,2}F[wRN]{0,2}|w?Fw?|FP", letters):
            yield PlayClaim("hand" if players else "anyone's hand", note, player=player)
        elif letters == "wwF" and " ".join(note.text.split()[:2]).istitle():
            yield PlayClaim("hand", note, player=_SOMEONE_NEW)
