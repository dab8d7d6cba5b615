"""The GM's commands that go past the rules."""

from core.commands.grammar import Command

COMMANDS: tuple[Command, ...] = ()
