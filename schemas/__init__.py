"""The shared words: Arrow schemas, cards, money, rules and problems."""
