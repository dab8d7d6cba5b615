"""The war's commands of scouting."""

from core.commands.grammar import Command

COMMANDS: tuple[Command, ...] = ()
