"""Questions that re-score or search: audit, fairness, luck and settling up."""
