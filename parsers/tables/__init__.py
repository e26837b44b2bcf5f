"""The rows of a table gathered into deals."""
