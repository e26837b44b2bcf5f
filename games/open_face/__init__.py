"""Open Face Chinese Poker and Pineapple."""
