"""A night being recorded. It has no terminal in it, so that any front end can use it."""
