"""The command `odds`."""

from core.commands.grammar import Command

COMMANDS: tuple[Command, ...] = ()
