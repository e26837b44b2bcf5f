"""`make bench`: scorepad beside its peers, as ratios within one run."""
