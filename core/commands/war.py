"""The commands of the war."""

from core.commands.grammar import Command

COMMANDS: tuple[Command, ...] = ()
