"""Bytes to deal tables. Nothing here knows how a deal is scored."""
