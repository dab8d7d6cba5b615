"""Typed text: splitting a line into words, and finding what a word names."""

from core.words.finding import choose, find, fold, named_exactly, skeleton
from core.words.splitting import LONGEST_LINE, Token, tokens, unquoted

__all__ = ["LONGEST_LINE", "Token", "choose", "find", "fold", "named_exactly", "skeleton", "tokens", "unquoted"]
