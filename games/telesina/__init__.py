"""Telesina."""
