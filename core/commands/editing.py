"""The GM's commands that build a game."""

from core.commands.grammar import Command

COMMANDS: tuple[Command, ...] = ()
