"""Says which names look so alike that they may be one player's."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import takewhile

from scorepad.schemas.names import player_key

_SHORTEST_NICKNAME = 3
_MOST_ALIKE = 20
MOST_COMPARED = 5_000
"""Among more names than this, near misses are mostly chance, and are not looked for."""
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


def lookalikes(names: Sequence[str], others: Sequence[str]) -> Iterator[tuple[str, str, str]]:
    """Each name with the others that it may stand for, and words that say how.

    >>> list(lookalikes(["Anne", "Bobby", "Al"], ["Ann", "Bob", "Alex"]))
    [('Anne', 'Ann', 'one typo from'), ('Bobby', 'Bob', 'begins like')]
    >>> list(lookalikes(["Cy (FL)", "Cy (2)", "Bob K"], ["Cy", "Bob M"]))
    [('Cy (FL)', 'Cy', 'only a remark away from')]
    """
    found: dict[tuple[str, str], str] = {}
    for how, pairs in (
        ("only a remark away from", _with_and_without_brackets(names, others)),
        ("one typo from", _near_names(names, others)),
        ("begins like", _beginnings(names, others)),
        ("begins like", ((name, other) for other, name in _beginnings(others, names))),
    ):
        for pair in pairs:
            found.setdefault(pair, how)
    for (name, other), how in found.items():
        if not _are_told_apart(name, other):
            yield name, other, how


def has_same_letters(name: str, other: str) -> bool:
    """They differ only in accents, punctuation, brackets or the order of their letters."""
    return sorted(_letters(_BRACKETS.sub("", name))) == sorted(_letters(_BRACKETS.sub("", other)))


def _are_told_apart(name: str, other: str) -> bool:
    """Numbers and initials are how people tell two Bobs apart: Bob 2, or Bob K and Bob M."""
    if re.findall(r"\d", name) != re.findall(r"\d", other):
        return True
    ours, theirs = (re.findall(r"\w+", each.casefold()) for each in (name, other))
    if len(ours) != len(theirs) or ours == theirs:
        return False
    return all(a == b or len(a) == len(b) == 1 for a, b in zip(ours, theirs, strict=True))


def _with_and_without_brackets(
    names: Sequence[str], others: Sequence[str]
) -> Iterator[tuple[str, str]]:
    """The pairs that are the same name but for what stands in brackets."""
    by_rest: dict[str, list[str]] = defaultdict(list)
    for other in others:
        by_rest[player_key(_BRACKETS.sub("", other))].append(other)
    for name in names:
        if rest := player_key(_BRACKETS.sub("", name)):
            yield from ((name, other) for other in by_rest[rest][:_MOST_ALIKE] if other != name)


def _beginnings(longer: Sequence[str], shorter: Sequence[str]) -> Iterator[tuple[str, str]]:
    """The pairs in which a name begins with another: Bobby and Bob, Cy Young and Cy, Mo and M."""
    by_letters = {_letters(name): name for name in shorter}
    for name in longer:
        letters, words = _letters(name), name.split()
        lengths = {len(_letters("".join(words[:count]))) for count in range(1, len(words))}
        if len(words) == 1:
            lengths.update(range(_SHORTEST_NICKNAME, len(letters)))
        if len(letters) > 1 and name[0].lower() != name[0].upper():
            lengths.add(1)
        for length in sorted(lengths - {len(letters)}):
            if letters[:length] in by_letters:
                yield name, by_letters[letters[:length]]


def _near_names(names: Sequence[str], others: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each name with the others that are one typo from it. Numbers are never typos.

    >>> list(_near_names(["Marcp", "player102", "Zoe"], ["Marco", "player101", "Zoë"]))
    [('Marcp', 'Marco'), ('Zoe', 'Zoë')]
    """
    index: dict[tuple[str, str], list[str]] = defaultdict(list)
    for other in others if names else ():
        for shortened in _shortenings(other):
            index[shortened].append(other)
    for name in names:
        near = (other for key in _shortenings(name) for other in index.get(key, ())[:_MOST_ALIKE])
        for other in dict.fromkeys(near):
            if other != name and _one_typo(_letters(name), _letters(other)):
                yield name, other


@lru_cache(maxsize=1 << 16)
def _letters(name: str) -> str:
    """The name without accents or punctuation."""
    plain = "".join(filter(str.isalnum, unicodedata.normalize("NFD", player_key(name))))
    return unicodedata.normalize("NFC", plain) or name


def _shortenings(name: str) -> list[tuple[str, str]]:
    """The name, whole and without each letter. Two names one typo apart share one of these."""
    letters = _letters(name)
    digits = "".join(re.findall(r"\d", letters))
    cuts = [at for at, c in enumerate(letters) if not c.isdigit()] if len(letters) > 2 else []
    return [(digits, letters), *((digits, letters[:at] + letters[at + 1 :]) for at in cuts)]


def _one_typo(one: str, other: str) -> bool:
    """A letter added, dropped or changed, two swapped, or only an accent. Not Dee and Lee."""
    pairs = zip(one, other, strict=False)
    same = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
    if not same and len(one) == len(other) <= 4 and one[1:] == other[1:]:
        return False
    one, other = one[same:], other[same:]
    swapped = one[1:2] + one[:1] + one[2:]
    return other in (one, one[1:], swapped) or other[1:] in (one, one[1:])
