"""One deal of Telesina, explained: the cards, the betting, the showdown and each pot."""

import textwrap
from collections.abc import Iterator
from itertools import groupby

import numpy as np

from scorepad.cli.output.cards import cards_view
from scorepad.cli.output.terminal import bold, dim, grid
from scorepad.games.telesina import hands as telesina_hands
from scorepad.games.telesina.pots import Pots
from scorepad.games.telesina.scoring import TelesinaOutcome, is_mucked
from scorepad.schemas.arrays import Array
from scorepad.schemas.cards import NO_CARD, SUIT_NAMES
from scorepad.schemas.deals import VERB_NAMES, Verb
from scorepad.schemas.errors import listed
from scorepad.schemas.money import amount_text
from scorepad.scoring.strength import TELESINA_ORDER, Category, categories
from scorepad.scoring.words import hand_words, kicker_words


def lines(outcome: TelesinaOutcome) -> list[str]:
    batch, stakes = outcome.deals, outcome.stakes
    names = [batch.player(seat) for seat in batch.seats_of(0)]
    most, mucked = outcome.put_in.max(), is_mucked(batch)
    rows = []
    for seat, name in enumerate(names):
        state = "mucked" if mucked[seat] else "all-in" * bool(stakes.put[seat] < most)
        cards, stake = cards_view(batch.seats["cards"][seat]), amount_text(stakes.put[seat])
        rows.append([bold(name), cards, f"in {stake}", "folded" if stakes.folded[seat] else state])
    if batch.deals["vela"][0] != NO_CARD:
        rows.append([dim("Vela"), cards_view(batch.deals["vela"]), "", ""])
    found = grid(rows)
    if len(batch.actions):
        found += ["", bold("Betting"), *grid(list(_betting(outcome, names)), indent="  ")]

    seats = np.flatnonzero(outcome.shown.power)
    six = telesina_hands.six_cards(batch, seats)
    options = telesina_hands.choices(
        six, TELESINA_ORDER, telesina_hands.lowest_ranks(batch)[seats * 0]
    )
    played = telesina_hands.best_five(six, options)[0] if len(seats) else six
    fives = dict(zip(seats.tolist(), played, strict=True))
    found += ["", *_showdown(outcome, names, fives), "", bold("Pots")]
    for seat in np.flatnonzero(stakes.put > outcome.put_in).tolist():
        back = amount_text(stakes.put[seat] - outcome.put_in[seat])
        found.append(f"  {back} goes back to {names[seat]}, uncalled.")
    for number, pot in enumerate(outcome.pots):
        found += _pot(outcome, number, pot, names, fives)
    return found


def _betting(outcome: TelesinaOutcome, names: list[str]) -> Iterator[list[str]]:
    actions, played = outcome.deals.actions, outcome.stakes.played
    pot = int(outcome.stakes.put.sum() - played.added.sum())
    yield [dim("antes"), f"pot {amount_text(pot)}", ""]
    for number, group in groupby(range(len(actions)), lambda step: actions["round"][step]):
        moves = []
        for step in group:
            pot += played.added[step]
            verb = played.verb[step]
            amount = (
                "" if verb in (Verb.CHECKS, Verb.FOLDS) else f" {amount_text(played.total[step])}"
            )
            all_in = " (all-in)" * bool(played.all_in[step])
            moves.append(f"{names[actions['position'][step]]} {VERB_NAMES[verb]}{amount}{all_in}")
        # Lines break between actions, never inside one.
        text = ", ".join(move.replace(" ", "\0") for move in moves)
        for index, line in enumerate(
            textwrap.wrap(text, 56, break_long_words=False, break_on_hyphens=False)
        ):
            head = ["", ""] if index else [dim(f"round {number}"), f"pot {amount_text(pot)}"]
            yield [*head, line.replace("\0", " ")]


def _showdown(outcome: TelesinaOutcome, names: list[str], fives: dict[int, Array]) -> list[str]:
    order = outcome.show_order
    if not order.any():
        return ["There is no showdown: all but one folded."]
    seats = sorted(np.flatnonzero(order).tolist(), key=lambda seat: order[seat])
    rows = []
    for seat in seats:
        shown = ["", "mucks" if is_mucked(outcome.deals)[seat] else "need not show"]
        if seat in fives:
            words = hand_words(outcome.shown.strength[seat], TELESINA_ORDER)
            ranks = (fives[seat] & 15).tolist()
            cards = sorted(fives[seat], key=lambda card: -ranks.count(card & 15))
            shown = [
                cards_view(cards),
                words + ", with the Vela" * (outcome.deals.deals["vela"][0] in cards),
            ]
        rows.append([f"{order[seat]}.", names[seat], *shown])
    why = "bet last in round 5" if outcome.stakes.last_bet[seats[0]] else "is first left of the box"
    heading = f"{bold('Showdown')} {dim(f'({names[seats[0]]} {why}, so shows first)')}"
    return [heading, *grid(rows, indent="  ")]


def _pot(
    outcome: TelesinaOutcome, number: int, pot: Pots, names: list[str], fives: dict[int, Array]
) -> Iterator[str]:
    contenders, winners = (np.flatnonzero(each[:, 0]).tolist() for each in (pot.contends, pot.wins))
    takes = listed(f"{names[seat]} takes {amount_text(pot.won[seat, 0])}" for seat in winners)
    between = f", between {listed(names[s] for s in contenders)}" if contenders[1:] else ", unseen"
    title = f"Side pot {number}" if number else "Main pot"
    yield f"  {title} of {amount_text(pot.amount[0])}{between}: {takes}."
    for reason in _reasons(outcome, pot, contenders, winners, names, fives):
        yield f"    {reason[0].upper()}{reason[1:]}."


def _reasons(
    outcome: TelesinaOutcome,
    pot: Pots,
    contenders: list[int],
    winners: list[int],
    names: list[str],
    fives: dict[int, Array],
) -> Iterator[str]:
    shown, best = outcome.shown, winners[0]
    if pot.upset[0]:
        yield "lowest beats highest: with two contenders, the low straight flush in spades wins"
    elif shown.highest[best] and shown.lowest[contenders].any():
        yield "lowest beats highest only in a pot with exactly two contenders"
    if winners[1:]:
        no_suits = outcome.deals.rules_of(0).suit_ties == "none"
        why = "suits do not count" if no_suits else "the deciding card is the Vela for each"
        yield f"the ranks are equal and {why}, so the pot is split"
    if pot.odd[0]:
        odd = amount_text(pot.odd[0])
        yield f"the odd chips ({odd}) go to {names[best]}, nearest the box's left"
    losers = [seat for seat in contenders if seat not in winners]
    for seat in (seat for seat in losers if is_mucked(outcome.deals)[seat]):
        yield f"a mucked hand cannot win, so {names[seat]}'s does not count"
    rival = max(losers, key=lambda seat: shown.power[seat], default=None)
    if rival not in fives or best not in fives or pot.upset[0]:
        return
    better, worse = shown.strength[[best, rival]]
    if better == worse:
        ours, theirs = next(
            (a, b) for a, b in zip(fives[best], fives[rival], strict=True) if a != b
        )
        suits = f"{SUIT_NAMES[ours >> 4]} beat {SUIT_NAMES[theirs >> 4]}"
        cards = f"{cards_view([ours])} over {cards_view([theirs])}"
        yield f"the ranks are equal, so suit decides: {cards}, as {suits}"
    elif kicker := kicker_words(better, worse, TELESINA_ORDER):
        yield kicker
    elif list(categories(np.array([better, worse]), TELESINA_ORDER)) == [
        Category.FLUSH,
        Category.FULL_HOUSE,
    ]:
        yield "a flush beats a full house in Telesina"
