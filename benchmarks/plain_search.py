"""What one would write to set a Fantasyland hand without scorepad: try every setting."""

from itertools import combinations

from phevaluator import evaluate_cards

from benchmarks.plain_script import beats_front, front_value

# phevaluator counts from 1, the royal flush. These are the last hands of each kind that pays.
_LAST_OF_KIND = (1, 10, 166, 322, 1599, 1609, 2467)
_MIDDLE, _BACK = (50, 30, 20, 12, 8, 4, 2), (25, 15, 10, 6, 4, 2, 0)
_LAST_QUADS = 166
_STAYING = 10


def _royalty(rank: int, pays: tuple[int, ...]) -> int:
    return next((paid for last, paid in zip(_LAST_OF_KIND, pays, strict=True) if rank <= last), 0)


def best_worth(cards: list[str]) -> int:
    """The worth of the best setting under the default rules."""
    best, fronts = 0, {front: front_value(list(front)) for front in combinations(cards, 3)}
    for back in combinations(cards, 5):
        of_back, rest = evaluate_cards(*back), [card for card in cards if card not in back]
        for middle in combinations(rest, 5):
            if (of_middle := evaluate_cards(*middle)) < of_back:
                continue
            behind = _royalty(of_back, _BACK) + _royalty(of_middle, _MIDDLE)
            for front in combinations([card for card in rest if card not in middle], 3):
                kind, ranks = of_front = fronts[front]
                if beats_front(of_middle, list(middle), of_front):
                    paid = {0: 0, 1: max(ranks[0] - 3, 0), 3: 10 + ranks[0]}[kind]
                    stays = kind == 3 or of_back <= _LAST_QUADS
                    best = max(best, behind + paid + _STAYING * stays)
    return best
