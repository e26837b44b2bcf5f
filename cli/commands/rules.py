"""`scorepad rules`"""

from typing import Any

import click

from scorepad.cli.inputs import options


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
    import pyarrow as pa

    from scorepad.cli.output.destination import Output
    from scorepad.cli.views.rules_view import key_rows, to_toml
    from scorepad.games import rule_sets
    from scorepad.schemas import results

    if name:
        if keys or chosen["format"]:
            raise click.UsageError("one rule set is printed as TOML, with no --keys or --format")
        text = to_toml(rule_sets.load(name))
        unedited = [text, *map(to_toml, rule_sets.BUILT_IN.values())]
        Output(chosen, [name], {".toml": "toml"}, texts=unedited).lines(text.splitlines())
        return
    if keys:
        rows = list(key_rows())
    else:
        rows = [
            {"name": s.name, "game": s.game, "about": s.about} for s in rule_sets.BUILT_IN.values()
        ]
    Output(chosen).table(results.from_rows(pa.schema(dict.fromkeys(rows[0], pa.string())), rows))
