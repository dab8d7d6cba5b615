"""The GM's commands that carry a game from week to week."""

from core.commands.grammar import Command

COMMANDS: tuple[Command, ...] = ()
