"""The tactical grid: its map, the tiles that make it up, and the side view."""
