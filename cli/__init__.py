"""The command line: one thin file per command, and all terminal output."""
