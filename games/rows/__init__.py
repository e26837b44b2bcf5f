"""What closed and Open Face Chinese Poker share: three rows of cards, compared pair by pair."""
