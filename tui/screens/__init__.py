"""The start screen, the board and its dialogs."""
