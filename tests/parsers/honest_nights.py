"""Seeded notebooks and chats as people keep them, in which nothing is wrong."""

from random import Random

from tests import dealer

NAMES = ["Ann", "Bob", "Cy", "Dee", "Marco", "Lee", "Priya", "Tom", "Will", "Mary Lou", "Zoë"]
TITLES = [
    "Friday at mine", "Chinese poker night", "Poker 20 March", "Cards at {a}'s", "Week {n}",
    "{a}'s 40th", "# kept by {a}", "Season 2, night {n}", "venue: the Crown", "Buy-in 20",
]  # fmt: skip
NOTES = [
    "pizza came", "{a} is late", "{a} leaves at 22:30", "break for {n} minutes", "{a} is on fire",
    "{a} paid for pizza {n}", "{a} and {b} swap seats", "# {a} owes {b} a beer", "new deck",
    "{a} rebuys 20", "what a hand", "{a} had AAAKK last week", "{a} and {b} ordered {n} beers",
    "note: next week at {a}'s", "{a} won {n} in a row", "last {n} hands", "pineapple juice spilt",
]  # fmt: skip
TALK = [
    "who's in tonight?", "I'm in", "+1", "there in {n} mins", "in {n}", "running late", "ofc", "😂",
    "lol", "nice hand {a}", "<Media omitted>", "This message was deleted", "pizza?", "gg", "ok",
    "I nearly fouled", "did {a} foul?", "{a} is so lucky", "I'll pay {a} tomorrow", "deal me in",
    "I paid {n} for the beers", "{a} owes me a drink", "Spurs won 2-1", "see you at 8", "wow AAA",
    "I sent {a} {n} photos", "same time next week?", "door code {n}471", "my battery is at {n}%",
    "https://example.org/{n}", "{a} and {b} bring chips", "I always foul", "hahahahahahaha",
    "no pineapple on mine", "{a} wins again", "come on, deal", "thanks {a}!", "{n} more hands",
]  # fmt: skip


def _words(random, lines, names):
    a, b = random.sample(names, 2)
    return random.choice(lines).format(a=a, b=b, n=random.randint(2, 15))


def _deal(random, names, with_cards):
    """Each line of one deal, with the player who would post it."""
    if not with_cards:
        nets = [random.randint(-4, 4) * random.choice([1, 1, 3]) for _ in names[1:]]
        result = ", ".join(f"{n} {x:+}" for n, x in zip(names, [-sum(nets), *nets], strict=True))
        return [(None, f"result: {result}")]
    deck = random.sample([rank + suit for rank in "23456789TJQKA" for suit in "hdcs"], 52)
    hands = [deck[13 * seat : 13 * seat + 13] for seat in range(len(names))]
    texts = [dealer.hand_text({"rows": [h[:3], h[3:8], h[8:]]}) for h in hands]
    return [(n, "foul" if random.random() < 0.05 else t) for n, t in zip(names, texts, strict=True)]


def notebook(seed):
    random = Random(seed)
    names = random.sample(NAMES, random.randint(2, 4))
    lines = [_words(random, TITLES, names) for _ in range(random.randint(0, 2))]
    lines += random.sample(["game: chinese\nunit: 0.50", "date: 2026-03-20", ""], 2)
    heading, colon = random.choice(["deal {}", "#{}", "hand {}", ""]), random.choice([":", ":", ""])
    with_cards = random.random() < 0.7
    for number in range(1, random.choice([1, 2, 5, 12, 40]) + 1):
        lines += ["", heading.format(number)]
        for name, text in _deal(random, names, with_cards):
            lines.append(f"{name}{colon} {text}" if name else text)
        if random.random() < 0.3:
            lines.append(random.choice(["", "\n"]) + _words(random, NOTES, names))
    if random.random() < 0.3:
        lines.append(f"\n{names[0]} paid {names[1]} {random.randint(1, 9)}")
    return "\n".join(lines)


def chat(seed):
    random = Random(seed)
    everyone = random.sample(NAMES, 5)
    names, with_cards = everyone[: random.randint(2, 4)], random.random() < 0.5
    scribes = random.choice([names[:1], names[:1], names])
    said, minute = [(0, f'{names[0]} created group "Friday cards"')], 0
    for _ in range(random.choice([1, 2, 5, 12, 40])):
        for _ in range(random.randint(0, 4)):
            said.append((minute, f"{random.choice(everyone)}: {_words(random, TALK, everyone)}"))
        minute += random.randint(3, 9)
        for name, text in _deal(random, names, with_cards):
            said.append((minute, f"{name or random.choice(scribes)}: {text}"))
    if random.random() < 0.3:
        said.append((minute, f"{names[0]}: I paid {names[1]} {random.randint(1, 9)}"))
    return "\n".join(f"20/03/2026, {17 + m // 60}:{m % 60:02} - {text}" for m, text in said)
