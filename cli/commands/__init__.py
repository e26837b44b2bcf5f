"""The commands. `main.py` says which of them share a file."""
