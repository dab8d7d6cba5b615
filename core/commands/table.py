"""Every command, by group and by name."""

from core.commands import everywhere, grid, war

GROUPS = {"everywhere": everywhere.COMMANDS, "war": war.COMMANDS, "grid": grid.COMMANDS}
COMMANDS = {command.name: command for group in GROUPS.values() for command in group}
