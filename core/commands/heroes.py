"""The war's commands of heroes."""

from core.commands.grammar import Command

COMMANDS: tuple[Command, ...] = ()
