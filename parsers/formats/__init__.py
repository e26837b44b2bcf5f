"""The bytes of a file as lines or rows of text."""
