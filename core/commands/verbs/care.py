"""The commands of first aid and the aftermath."""

from core.commands.grammar import FIG, MOD, Command, InEditor, OnBoard, Param, Right, actor, flag, option
from core.commands.kinds import FIGURE, SIDE, figures, number, pieces, record
from core.forecast.care import aid_aims, aid_preview, healing_aims, healing_preview, recharge_preview
from core.forecast.grid import aims
from core.rules import healing
from core.rules.grid.care import aftermath, aid
from core.rules.powers.recharging import recharge, require_recharge

MOST_HOURS = 240

MEDIC = record("WHO", lambda game: {**game.troops, **pieces(game)}, "piece")
PATIENT = record("PATIENT", lambda game: {**game.heroes, **figures(game)}, "piece")

COMMANDS = (
    Command(
        "aid",
        aid.aid,
        (FIG, Param("patient", FIGURE, label="PATIENT"), MOD),
        aims=aid_aims,
        preview=aid_preview,
        odds=True,
        right=Right.ORDER,
        board=OnBoard("h", "care"),
    ),
    Command(
        "kit",
        aid.get_kit_out,
        (FIG,),
        aims=aims.untargeted(aid.require_kit_stowed),
        right=Right.ORDER,
        board=OnBoard(group="care"),
    ),
    Command(
        "recharge",
        recharge,
        (FIG,),
        aims=aims.untargeted(require_recharge),
        preview=recharge_preview,
        right=Right.OWN,
        benny_for="points",
        board=OnBoard("B", "care", only_with="benny_points"),
    ),
    Command(
        "finish",
        aftermath.finish,
        (flag("serious"), option("holds", SIDE)),
        board=OnBoard(form=True, only_searched=True),
        ends_battle=True,
    ),
    Command(
        "heal",
        healing.heal,
        (actor("medic", MEDIC), Param("patient", PATIENT, offers=healing.patients_of), MOD),
        aims=healing_aims,
        preview=healing_preview,
        odds=True,
        right=Right.ORDER,
        board=OnBoard(group="care", every_menu=True),
    ),
    Command(
        "travel", aftermath.travel, (Param("hours", number(1, MOST_HOURS, "HOURS")),), board=OnBoard(only_searched=True)
    ),
    Command("clear", aftermath.clear, in_editor=InEditor.BUILDS, ends_battle=True, board=OnBoard(only_searched=True)),
)
