"""The commands of the grid."""

from core.commands.grammar import Command

COMMANDS: tuple[Command, ...] = ()
