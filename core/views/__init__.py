"""What the board shows of a game."""
