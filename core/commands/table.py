"""Every command, by group and by name."""

from core.commands.verbs import (
    attacks,
    auto,
    campaign,
    care,
    crowds,
    editing,
    everywhere,
    fiat,
    grid,
    heroes,
    manoeuvres,
    odds,
    skirmish,
    talk,
    weeks,
    world,
    zoom,
)

GROUPS = {
    "everywhere": (
        *everywhere.COMMANDS,
        *talk.COMMANDS,
        *world.COMMANDS,
        *fiat.COMMANDS,
        *weeks.COMMANDS,
        *editing.COMMANDS,
        *odds.COMMANDS,
        *auto.COMMANDS,
    ),
    "war": (*campaign.COMMANDS, *skirmish.COMMANDS, *heroes.COMMANDS, *zoom.IN_THE_WAR),
    "grid": (
        *grid.COMMANDS,
        *attacks.COMMANDS,
        *crowds.COMMANDS,
        *manoeuvres.COMMANDS,
        *care.COMMANDS,
        *zoom.ON_THE_GRID,
    ),
}
COMMANDS = {command.name: command for group in GROUPS.values() for command in group}
