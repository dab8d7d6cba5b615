"""The grid's commands of ambush and overwatch."""

from core.commands.grammar import Command, Form, Param, actor, flag
from core.commands.kinds import CELL, FIGURE
from core.grid.reactions import watch
from core.grid.seeing import ambush

FIG = actor("figure", FIGURE)

COMMANDS = (
    Command(
        "watch",
        watch.watch,
        (FIG, Param("cell", CELL), Param("end", CELL, Form.OPTIONAL)),
        aims=watch.aims,
        preview=watch.preview,
    ),
    Command("ambush", ambush.set_ambush, (FIG, flag("lurk"), flag("show"))),
)
