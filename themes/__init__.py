"""Colours and glyphs, as TOML."""
