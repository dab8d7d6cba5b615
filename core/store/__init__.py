"""Game files on disk: reading, saving and history."""
