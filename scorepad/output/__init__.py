"""Tables as files, and the guard that keeps an answer from taking the place of a record."""
