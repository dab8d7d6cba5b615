"""Other tools' maps, and stat blocks in plain text, as tables of a game file."""
