"""The commands that take a skirmish to the grid."""

from core.commands.grammar import Command

IN_THE_WAR: tuple[Command, ...] = ()
ON_THE_GRID: tuple[Command, ...] = ()
