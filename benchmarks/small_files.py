"""A folder with a file for each night, beside the same deals in one file."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks import data
from benchmarks.scaling import CSV
from benchmarks.timing import Figure, ours, ratio, same, seconds

NIGHTS, DEALS_A_NIGHT = 500, 12


def _nights() -> list[str]:
    """Each is a notebook with a session, a stake, its deals and a payment."""
    deals = data.notebook(NIGHTS * DEALS_A_NIGHT).read_text("utf-8").split("\ndeal ")[1:]
    hands = [deal.splitlines()[1:5] for deal in deals]
    nights = []
    for night in range(NIGHTS):
        own = hands[night * DEALS_A_NIGHT :][:DEALS_A_NIGHT]
        payer, payee = (line.partition(":")[0] for line in own[0][:2])
        lines = [f"session: night {night}", "unit: 0.50"]
        for label, hand in enumerate(own, 1):
            lines += ["", f"deal {label}", *hand]
        nights.append("\n".join([*lines, "", f"paid: {payer} to {payee} 5", "", ""]))
    return nights


def small_files() -> Iterator[Figure]:
    def fill(folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        for number, text in enumerate(_nights(), 1):
            (folder / f"{number}.txt").write_text(text, "utf-8")

    name = f"nights-{NIGHTS}"
    whole = data.kept(f"{name}.txt", lambda path: path.write_text("".join(_nights()), "utf-8"))
    scores = [ours("score", path, *CSV) for path in (data.kept(name, fill), whole)]
    same("the totals", *(command() for command in scores))
    work = f"`score`, {NIGHTS} files of a night each, beside the same in one file"
    yield ratio(work, seconds(*scores), 6, 3)
