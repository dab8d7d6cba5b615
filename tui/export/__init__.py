"""A game as a forum post or as a picture."""
