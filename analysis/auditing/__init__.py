"""The parts of an audit. `analysis/audit.py` runs them."""
