"""Tests mirror the source; stories are played by keys."""
