"""Pure functions from a view to lines of styled text."""
