"""How to set 13 cards well: what each row is worth, and the search for the best arrangement."""
