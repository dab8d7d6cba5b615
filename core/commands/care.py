"""The grid's commands of first aid and the aftermath."""

from core.commands.grammar import Command

COMMANDS: tuple[Command, ...] = ()
