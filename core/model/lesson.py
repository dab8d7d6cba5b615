"""A scenario's lessons, which teach the board as it is played."""

from core.model.base import Record, Word, Words


class Lesson(Record, kw_only=True):
    text: Words
    until: list[Word] = []  # the commands that complete it; with none, any step does
