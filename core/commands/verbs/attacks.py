"""The grid's commands of attacks. Each option says when it suits a figure, so that the form lists no others."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from msgspec.structs import replace

from core.commands.grammar import (
    AT,
    FIG,
    MOD,
    Command,
    Form,
    OnBoard,
    Param,
    Right,
    flag,
    option,
    ruling,
)
from core.commands.kinds import TARGET, WEAPON, choice, number
from core.commands.verbs.crowds import assaulting, charging, in_turn
from core.forecast.grid import aims
from core.forecast.grid.attacks import aim_preview, attack_preview, pick_up_preview, reload_preview, shoot_preview
from core.model.game import Game
from core.model.grid import Figure
from core.rules.characters.character import character
from core.rules.grid.attacking import attacks, shooting, weapons
from core.rules.grid.attacking.tactics import MOST_BLOWS, MOST_SHOTS, Called, may_double_tap, one_armed
from core.rules.grid.attacking.weapons import melee_weapons, weapons_of
from core.rules.grid.manoeuvres import disarming

Suits = Callable[[Game, Figure], bool]


def _offered(param: Param, suits: Suits, *words: object) -> Param:
    return replace(param, offers=lambda game, figure: [*map(str, words or ["yes"])] if suits(game, figure) else [])


def _fires(*modes: str) -> Suits:
    return lambda game, figure: any(mode in modes for each in weapons_of(game, figure) for mode in each.modes)


def _has(value: str) -> Suits:
    return lambda game, figure: bool(character(game, figure).bonus(value))


def _has_a_pair(game: Game, figure: Figure) -> bool:
    return len(weapons_of(game, figure)) > 1 and not one_armed(character(game, figure))


def _has_blunt(game: Game, figure: Figure) -> bool:
    return any(each.blunt for each in melee_weapons(game, figure) or [weapons.BARE_HANDS])


def _double_taps(game: Game, figure: Figure) -> bool:
    """With the edge, he may also fire two bursts."""
    shooter = character(game, figure)
    return may_double_tap(shooter) and _fires("semi", *["burst"] * bool(shooter.bonus("double-taps")))(game, figure)


def _fewer_dice(game: Game, figure: Figure) -> list[str]:
    return [*map(str, range(2, _most_dice(game, figure)))] if game.options.fewer_dice else []


def _most_dice(game: Game, figure: Figure) -> int:
    carried = weapons.at_full_rate(game, figure, weapons_of(game, figure))
    return max((each.rof for each in carried if "auto" in each.modes), default=0)


def _covers(game: Game, figure: Figure) -> list[str]:
    return [*COVER.fixed[: len(game.options.cover_penalties)]]


def _read_cover(game: Game, word: str) -> int:
    return int(choice(*COVER.fixed[: len(game.options.cover_penalties)]).read(game, word))


def _weapon(suits: Callable[..., object]) -> Param:
    return option("weapon", WEAPON, lambda game, figure: [*{e.id: e for e in weapons_of(game, figure) if suits(e)}])


OTHERS = Param("others", TARGET, Form.ANY, label="OTHERS")
CALLED = option("called", choice(*get_args(Called)))
COVER = choice("1", "2", "4", "8")
RAPID = option("rapid", number(2, MOST_SHOTS))
HANDS = (ruling(flag("drop")), flag("disarm"), flag("off_hand"), _offered(flag("two_weapons"), _has_a_pair))
THROUGH = ruling(option("through", number(0, 100, "ARMOUR")))

SHOOT = (
    _weapon(lambda weapon: weapon.range),
    CALLED,
    _offered(flag("double_tap"), _double_taps),
    _offered(flag("burst"), _fires("burst")),
    _offered(flag("auto"), lambda game, figure: _most_dice(game, figure) > 0),
    option("rof", replace(number(1, 20), bounds=None), _fewer_dice),
    _offered(RAPID, _fires("semi"), *range(2, MOST_SHOTS + 1)),
    *HANDS,
    flag("unstable"),
    _offered(flag("then_move"), shooting.gains_by_standing),
    ruling(option("cover", replace(COVER, read=_read_cover), _covers)),
)
STRIKE = (
    _weapon(weapons.strikes),
    CALLED,
    flag("wild"),
    option("rapid", number(2, MOST_BLOWS)),
    _offered(flag("frenzy"), _has("frenzy-dice")),
    _offered(flag("sweep"), _has("sweeps")),
    flag("touch"),
    _offered(flag("nonlethal"), _has_blunt),
    *HANDS,
)

_STRIKE = Command(
    "strike",
    partial(attacks.attack, melee=True),
    (FIG, AT, *STRIKE, THROUGH, MOD, OTHERS),
    aims=partial(aims.attack, melee=True),
    has_target=partial(aims.can_attack, melee=True),
    preview=partial(attack_preview, melee=True),
    odds=True,
    crowd=partial(assaulting, partial(attacks.plan_action, melee=True)),
    right=Right.ORDER,
    board=OnBoard("a s", "attack", footer=True, attack=True, no_target="pick.none-in-reach", follows="move"),
)

COMMANDS = (
    Command(
        "shoot",
        shooting.shoot,
        (FIG, AT, *SHOOT, THROUGH, MOD, OTHERS),
        aims=partial(aims.attack, melee=False),
        has_target=partial(aims.can_attack, melee=False),
        preview=shoot_preview,
        odds=True,
        crowd=partial(assaulting, shooting.plan_shot),
        right=Right.ORDER,
        board=OnBoard("a f", "attack", footer=True, attack=True, line_of_fire=True, follows="move"),
    ),
    _STRIKE,
    Command(
        "aim",
        shooting.aim,
        (FIG,),
        aims=aims.untargeted(shooting.require_aim),
        preview=aim_preview,
        right=Right.ORDER,
        board=OnBoard("t", "ready"),
    ),
    Command(
        "reload",
        weapons.reload,
        (FIG, _weapon(weapons.reloads)),
        aims=aims.untargeted(weapons.weapon_to_reload),
        preview=reload_preview,
        crowd=in_turn,
        right=Right.ORDER,
        board=OnBoard("r", "attack"),
    ),
    Command(
        "pickup",
        disarming.pick_up,
        (FIG, option("weapon", WEAPON, lambda game, figure: [*figure.dropped])),
        aims=aims.untargeted(disarming.weapon_to_pick_up),
        preview=pick_up_preview,
        right=Right.ORDER,
        board=OnBoard("k", "close"),
    ),
    charging(_STRIKE),
)
