"""The GM's commands that change the world in play."""

from core.commands.grammar import Command

COMMANDS: tuple[Command, ...] = ()
