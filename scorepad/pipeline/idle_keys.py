"""Finds the rule keys that were set and can have no effect, such as a bonus without bonuses."""

from collections.abc import Iterator, Mapping

from scorepad.games import registry
from scorepad.schemas.deals import Deals
from scorepad.schemas.errors import listed_briefly
from scorepad.schemas.problems import Problem, Problems
from scorepad.schemas.rules import Need
from scorepad.scoring import rake

_MOST_NAMED = 3


def _needs(batch: Deals) -> list[Need]:
    return [*registry.BY_NAME[batch.game].needs(batch), rake.need(batch)]


class IdleKeys:
    """Watches the deals of one file, or of a whole run."""

    def __init__(self) -> None:
        self._unmet: dict[str, Need] = {}
        self._met: set[str] = set()
        self._changed: set[str] = set()
        self._saw_every_deal = True

    def add_problems(self, problems: Problems) -> None:
        self._saw_every_deal &= not problems.deals_left_out()

    def add_deals(self, batch: Deals) -> None:
        if batch.deals["result_only"][0]:
            return
        batch = batch.without_unused_rules()
        self._changed.update(*(rules.differences() for rules in batch.rules))
        for need in _needs(batch):
            if need.is_met:
                self._met.update(need.keys)
            else:
                self._unmet[need.lack] = need

    def warnings(self, where: str, lines: Mapping[str, int]) -> Iterator[Problem]:
        """`lines` has each key that was set, with its line, or 0 for a column or an option."""

        def asks_for_something(name: str) -> bool:
            """`home_run: off` asks for nothing, and nor does a column that repeats a default."""
            return name in self._changed or (lines[name] > 0 and not registry.KEYS[name].words)

        for need in self._unmet.values() if self._saw_every_deal else ():
            idle = [name for name in need.keys if name in lines and name not in self._met]
            if idle := list(filter(asks_for_something, idle)):
                verb = "does" if len(idle) == 1 else "do"
                cause = f"{listed_briefly(idle, _MOST_NAMED)} {verb} nothing {need.lack}"
                yield Problem("warning", where, lines[idle[0]] or None, cause, need.fix)
