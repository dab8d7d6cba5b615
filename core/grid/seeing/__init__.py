"""Sight, cover, light and hiding (G9-G15)."""
