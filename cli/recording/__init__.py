"""`scorepad record`: a night taken down at the table, entry by entry."""
