"""The HTML page for a group."""
