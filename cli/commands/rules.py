"""`scorepad rules`"""

import json
from collections.abc import Iterator
from typing import Any

import click
import pyarrow as pa

from scorepad.cli.inputs import options
from scorepad.cli.output.destination import Output
from scorepad.cli.output.terminal import wrapped
from scorepad.games import registry, rule_sets
from scorepad.schemas import results
from scorepad.schemas.rules import Rules, RuleSet


@click.command("rules")
@click.argument("name", required=False)
@click.option("--keys", is_flag=True, help="List the rule keys instead.")
@options.output
def command(name: str | None, keys: bool, **chosen: Any) -> None:
    """List the rule sets, or say what one pays.

    With NAME it prints that set as a rules file, which you can edit and pass to --rules.

    \b
    Example:
      scorepad rules
      scorepad rules special -o house.toml
    """
    if name:
        if keys or chosen["format"]:
            raise click.UsageError("one rule set is printed as TOML, with no --keys or --format")
        text = _to_toml(rule_sets.load(name))
        unedited = [text, *map(_to_toml, rule_sets.BUILT_IN.values())]
        Output(chosen, [name], {".toml": "toml"}, texts=unedited).lines(text.splitlines())
        return
    if keys:
        rows = list(_key_rows())
    else:
        rows = [
            {"name": s.name, "game": s.game, "about": s.about} for s in rule_sets.BUILT_IN.values()
        ]
    Output(chosen).table(results.from_rows(pa.schema(dict.fromkeys(rows[0], pa.string())), rows))


def _key_rows() -> Iterator[dict[str, str | None]]:
    """Each key stands once, under the first game that has it. `also` names the later games."""
    for name, key in registry.KEYS.items():
        games = registry.games_with_key(name)
        default = games[0].rules().text(name)
        # The keys of every game were listed under "both" when there were two, and still are.
        listed_under, others = (
            ("both", games[2:]) if name in Rules.declared_keys() else (games[0].name, games[1:])
        )
        defaults = {game.name: game.rules().text(name) for game in others}
        also = [g if own == default else f"{g} (default {own})" for g, own in defaults.items()]
        yield {
            "key": name,
            "game": listed_under,
            "default": default,
            "about": key.about,
            "takes": key.takes(),
            "also": ", ".join(also) or None,
        }


def _to_toml(rule_set: RuleSet) -> str:
    """A rules file that `--rules` reads back."""
    lines = [f"# {' '.join(rule_set.about.split())}"] if rule_set.about else []
    game = registry.BY_NAME.get(rule_set.game)
    if game:
        lines.append("#")
        for sentence in game.rules().changed(rule_set.values).in_words():
            lines += wrapped(sentence, 80, "# ", "#   ")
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
