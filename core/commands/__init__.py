"""The one language of keys, scripts and orders."""
