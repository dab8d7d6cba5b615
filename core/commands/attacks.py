"""The grid's commands of attacks."""

from core.commands.grammar import Command

COMMANDS: tuple[Command, ...] = ()
