"""From one evening to the next: kept battles, what heroes carry between them, and the recap."""
