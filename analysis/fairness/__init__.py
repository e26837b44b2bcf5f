"""The tests of the shuffle. `shuffle.py` runs them, and allows for their number."""
