"""Where recorded results, cards or betting are wrong, and why; and what could not be checked.

`auditor.py` runs the checks, `result.py` holds what they find, and `summary.py` words it.
"""
