"""Pace, routes and moves (G6-G8)."""
