"""Each command's grammar, with the rule and the preview that it calls. `table.py` gathers them."""
