"""The checks that need a whole run in view. `review.py` shows them every batch."""
