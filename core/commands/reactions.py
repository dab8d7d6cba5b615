"""The grid's commands of ambush and overwatch."""

from core.commands.grammar import Command

COMMANDS: tuple[Command, ...] = ()
