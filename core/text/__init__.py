"""Phrases as sentences, from an English and a Russian catalogue."""
