"""Every command, by group and by name."""

from core.commands import campaign, everywhere, grid, heroes, scouting, skirmish

GROUPS = {
    "everywhere": everywhere.COMMANDS,
    "war": (*campaign.COMMANDS, *skirmish.COMMANDS, *heroes.COMMANDS, *scouting.COMMANDS),
    "grid": grid.COMMANDS,
}
COMMANDS = {command.name: command for group in GROUPS.values() for command in group}
