"""The grid's commands of suppressive fire and manoeuvres."""

from core.commands.grammar import Command

COMMANDS: tuple[Command, ...] = ()
