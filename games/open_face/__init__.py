"""Open Face Chinese Poker and Pineapple. The rows and the pairs are the closed game's."""
