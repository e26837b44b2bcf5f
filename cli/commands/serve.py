"""`scorepad serve`"""

import sys
from contextlib import suppress

import click
import segno

from scorepad.cli.output.terminal import bold, say
from scorepad.cli.recording import screen
from scorepad.library.recording.cash_game import CashLedger, FileWithCashGame
from scorepad.schemas.errors import ScorepadError, counted
from scorepad.web import server
from scorepad.web.shared_night import SharedNight


@click.command("serve")
@click.argument("file", type=click.Path(readable=False))
@click.option("--lan", is_flag=True, help="Let in the phones on this network that have the link.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"The port to listen on. By default it is the last one, or {server.USUAL_PORT}.",
)
def command(file: str, lan: bool, port: int | None) -> None:
    """Let the table keep score from its phones.

    It prints a link and a QR code. FILE is a notebook, which is saved after every deal. If it
    exists, the night goes on from it, at the same link. Ctrl-C stops.

    \b
    Example:
      scorepad serve friday.txt --lan
    """
    notebook = FileWithCashGame(file)
    with notebook.held():
        night = SharedNight(notebook)
        addresses = server.own_addresses() if lan else [server.LOOPBACK]
        if not addresses:
            raise ScorepadError("this machine is on no network; join the Wi-Fi, or a hotspot")
        old = server.kept_link(file)
        listener, link = server.listen(file, server.EVERY_ADDRESS if lan else server.LOOPBACK, port)
        with listener, suppress(KeyboardInterrupt):
            if count := len(night.opening.scores.deals):
                screen.remark(f"Going on from {file}, which holds {counted(count, 'deal')}.")
            if old and old != link:
                screen.remark("The port has changed, so the phones need this new link.", "yellow")
            _invite([link.at(address) for address in addresses], lan)
            server.Server(night, link.secret).run([listener])
        say()
        if CashLedger.of(notebook.read()).is_open:
            screen.remark(f"The cash game in {file} is still open. Run serve again to go on.")
        else:
            screen.closing(notebook, settles=True)


def _invite(links: list[str], lan: bool) -> None:
    if lan:
        say("Scan this, or open the link, on each phone:\n")
        segno.make(links[0]).terminal(compact=True, border=2)
    say(f"\n  {bold(links[0])}\n")
    for other in links[1:]:
        say(f"If that does not open, try {other}")
    if lan:
        say("Whoever has the link can keep score. It is plain HTTP, for a Wi-Fi that you trust.")
    else:
        say("Only this computer can open it. To let phones in, add --lan.")
    say("Ctrl-C stops.")
    sys.stdout.flush()
