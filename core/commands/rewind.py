"""The GM's commands that put an earlier step right."""

from core.commands.grammar import Command

COMMANDS: tuple[Command, ...] = ()
