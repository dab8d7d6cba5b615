"""The table: a live board for every seat, over SSH or in a browser."""
