"""What `rules` prints: the keys as the rows of a table, and a rule set as a rules file."""

import json
import textwrap
from collections.abc import Iterator
from typing import Any

from scorepad.games import registry
from scorepad.schemas.rules import Rules, RuleSet


def key_rows() -> Iterator[dict[str, str | None]]:
    """Each key stands once, under the first game that has it. `also` names the later games."""
    for name, key in registry.KEYS.items():
        games = registry.games_with_key(name)
        default = games[0].rules().text(name)
        # The keys of every game were listed under "both" when there were two, and still are.
        listed_under, others = (
            ("both", games[2:]) if name in Rules.declared_keys() else (games[0].name, games[1:])
        )
        also = [
            game.name if own == default else f"{game.name} (default {own})"
            for game in others
            for own in [game.rules().text(name)]
        ]
        yield {
            "key": name,
            "game": listed_under,
            "default": default,
            "about": key.about,
            "takes": key.takes(),
            "also": ", ".join(also) or None,
        }


def to_toml(rule_set: RuleSet) -> str:
    """A rules file that `--rules` reads back."""
    lines = [f"# {' '.join(rule_set.about.split())}"] if rule_set.about else []
    game = registry.BY_NAME.get(rule_set.game)
    if game:
        lines.append("#")
        for sentence in game.in_words(game.rules().changed(rule_set.values)):
            lines += textwrap.wrap(sentence, 80, initial_indent="# ", subsequent_indent="#   ")
        lines += ["#", f'game = "{game.name}"']
    keys = game.keys if game else registry.KEYS

    def entry(name: str, value: Any) -> str:
        text = keys[name].text(value)
        is_number = keys[name].numbers and text[0].isdigit()
        return f"{name} = " + (text if is_number else json.dumps(text, ensure_ascii=False))

    for name, value in rule_set.values.items():
        lines.append(f"{entry(name, value):<28} # {keys[name].about}")
    stakes = [name for name, key in keys.items() if key.is_stake and name not in rule_set.values]
    if game and stakes:
        lines.append("\n# The stakes are left to the deal file. Take out a # to set one here.")
        lines += [f"# {entry(n, keys[n].default):<26} # {keys[n].about}" for n in stakes]
    return "\n".join(lines) + "\n"
