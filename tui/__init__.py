"""The command line and the board."""
