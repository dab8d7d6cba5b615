"""Bundled games, as TOML."""
