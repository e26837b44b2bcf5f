"""The layouts that are too long to stand in their command, or that several share."""
