"""The command `auto`."""

from core.commands.grammar import Command

COMMANDS: tuple[Command, ...] = ()
