"""The table's phones: what `scorepad serve` shows them, and what it takes from them.

It holds no rule. `actions.py` turns each form into a call of the library's night, `screens.py`
draws that night, and `app.py` carries both over HTTP to those who have the link.
"""
