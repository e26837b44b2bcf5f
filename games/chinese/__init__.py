"""Closed Chinese Poker."""
