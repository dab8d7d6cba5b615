"""The grid's commands of crowds."""

from core.commands.grammar import Command

COMMANDS: tuple[Command, ...] = ()
