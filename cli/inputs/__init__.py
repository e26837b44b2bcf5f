"""What a command is given: its options, and its files or the database."""
