"""The Python API, and what it shares with the commands."""
