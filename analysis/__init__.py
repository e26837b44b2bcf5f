"""Questions that re-score or search: audit, settling up, advice and luck."""
