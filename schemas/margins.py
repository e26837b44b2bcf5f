"""What a margin is, wherever one is worked out or explained."""

FEWEST_DEALS, FEWEST_IN_WORDS = 10, "ten"
"""From fewer deals than this a margin would mislead, and there is none."""
MARGIN_ERRORS = 1.96
"""A margin of this many standard errors holds 95% of the time."""
