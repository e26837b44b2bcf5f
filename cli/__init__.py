"""The command line: the thin commands, and all terminal output."""
