"""`scorepad show`"""

from typing import Any

import click

from scorepad.cli.inputs import options
from scorepad.cli.inputs.files import tell
from scorepad.cli.inputs.history import Request
from scorepad.cli.output import terminal
from scorepad.cli.views.deal_view import deal_lines
from scorepad.games.explainer import deal_title
from scorepad.games.scorer import score
from scorepad.library.lookup import MOST_FOUND, DealMatch, DealQuery, look_up
from scorepad.schemas.errors import ScorepadError, listed

_OPTIONS = ("deal", "session", "date", "table", "game")


@options.command("show")
@click.argument("file", required=False, type=options.PATH)
@click.option("--session", metavar="NAME", help="The deal's session.")
@click.option("--deal", metavar="LABEL", help="The deal's label. Default: the last deal.")
@click.option("--date", metavar="DATE", help="Its date, where sessions share a name.")
@click.option("--table", metavar="NAME", help="Its table, where a session has several.")
@click.option("--game", metavar="GAME", help="Its game, where a session has several.")
@options.database
@options.reading
def command(file: str | None, **chosen: Any) -> None:
    """Explain one deal, card by card.

    Without FILE it reads the database.

    \b
    Example:
      scorepad show friday.txt --deal 3
      scorepad show --session "Friday at Ann's" --deal 3
    """
    wanted = DealQuery(**{name: chosen[name] for name in _OPTIONS})
    found = look_up(Request([file] if file else [], chosen, _is_about_a_deal).archive, wanted)
    if not found:
        asked = listed(f"{name} {chosen[name]}" for name in _OPTIONS if chosen[name])
        cause = f"there is no deal with {asked}" if asked else "there is no deal"
        fix = "'scorepad score FILE --by deal'" if file else "'scorepad find'"
        raise ScorepadError(f"{cause}; {fix} lists them")
    if wanted.label is not None:
        _insist_on_one(found)
    same = found if wanted.label is not None else found[-1:]
    for each in same:
        if each.deal:
            lines = deal_lines(score(each.deal).outcomes[0], with_odds=True)
            terminal.say(terminal.fitted(lines))
        tell(each.problems)
    tell(found[0].doubts_of_files)
    if len(found) > len(same):
        terminal.say(terminal.dim("\nThis is the last deal. --deal LABEL shows another."))
    levels = {problem.level for each in same for problem in (*each.problems, *each.doubts_of_files)}
    if levels - {"warning"}:
        raise click.exceptions.Exit(1)


def _is_about_a_deal(level: str, code: str | None) -> bool:
    """What `show` tells itself. It tells only what may touch the deal that it shows."""
    return level == "doubt" or (level != "unreadable" and code not in ("decimal-mark", "unsplit"))


def _insist_on_one(found: list[DealMatch]) -> None:
    choices = [f"  {deal_title(each.id)} ({each.id.game or 'no game'})" for each in found]
    if len(set(choices)) > 1:
        if len(choices) == MOST_FOUND:
            choices[0] = "  ..."
        ask = "several deals have that label; choose with --session, --date, --table or --game:"
        raise ScorepadError("\n".join([ask, *choices]))
