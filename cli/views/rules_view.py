"""The rule keys as the rows of a table."""

from collections.abc import Iterator

from scorepad.games import registry
from scorepad.schemas.rules import Rules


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
