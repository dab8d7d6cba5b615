"""The GM's rulings: effects for a while, counters, tests, and orders past the rules."""
