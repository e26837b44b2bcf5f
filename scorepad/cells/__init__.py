"""The text of a cell as cards, amounts, dates or names with amounts."""
