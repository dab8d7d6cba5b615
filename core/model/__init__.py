"""The game file's schema as typed records, with no behaviour of the rules."""
