"""Stat blocks in plain text, English or Russian."""
