"""A figure's fighting numbers, apart from where it stands. Like figures share them, in every turn and every run.

A profile is worked out in a game that is built from its cache's key alone, so it cannot go stale. That game has no
battle, so what a leader adds is left to the plan of the attack.
"""

from functools import lru_cache
from operator import attrgetter
from typing import Any

from msgspec import Raw, Struct, convert, msgpack
from msgspec.structs import replace

from core.autopilot.grid.attack_modes import AttackMode, Defences, attack_modes, power_modes
from core.model.base import put
from core.model.cards import JOKER
from core.model.events import total_of
from core.model.game import Game
from core.model.grid import Figure, Turn
from core.model.memo import Memo
from core.model.sheets import Hero, Troop
from core.rules.abilities.situation import Situation, of_types
from core.rules.characters.character import Character
from core.rules.characters.harm import ladder_of
from core.rules.grid.attacking.modifiers import defence_modifiers
from core.rules.grid.attacking.weapons import weapons_of
from core.rules.grid.manoeuvres.defence import parry_of
from core.rules.grid.moving.gaits import Gait, paces_of

_FIGURE_KEYS = ("shaken", "wounds", "dropped", "hidden", "tricked", "weary")
_TURN_KEYS = ("wild", "guard", "full_parry")
_of_figure, _of_turn = attrgetter(*_FIGURE_KEYS), attrgetter(*_TURN_KEYS)


class Arms(Struct, frozen=True, eq=False):
    modes: list[AttackMode]
    aim_cancels: int  # S5


class Protection(Struct, frozen=True, eq=False):
    defences: Memo[tuple[str, ...], Defences]  # by `melee` or `ranged`, and then the types of damage

    def against(self, arm: AttackMode) -> Defences:
        """Return its defences against a weapon, to whose types it may be immune or weak (M7)."""
        return self.defences["melee" if arm.melee else "ranged", *arm.weapon.types]


class Profile(Struct, frozen=True, eq=False):
    """Profiles that differ in little share their arms or their protection, and so the tables that are made of those."""

    arms: Arms
    protection: Protection
    parry: int  # on its feet
    pace: int
    gait: Gait  # its best on land
    shaken: bool


class Loadout(Struct, frozen=True, eq=False):
    """These are a figure's arms with the rounds that it has. The guns come with whether each is loaded."""

    blades: list[AttackMode]
    guns: list[tuple[AttackMode, bool]]
    blasts: list[AttackMode]  # those that are loaded
    ready: list[tuple[AttackMode, bool]]  # all that it chooses its ground by; a grenade is kept for its chance
    reach: int
    aim_cancels: int


def loadout_of(figure: Figure, arms: Arms) -> Loadout:
    return _loadout(arms, *figure.shots.items())


@lru_cache(maxsize=2048)
def _loadout(arms: Arms, *shots: tuple[str, int]) -> Loadout:
    left = {arm.weapon.id: arm.weapon.shots for arm in arms.modes} | dict(shots)
    return _loaded(arms, tuple((n := left[arm.weapon.id]) is None or n >= arm.rounds for arm in arms.modes))


@lru_cache(maxsize=1024)
def _loaded(arms: Arms, loaded: tuple[bool, ...]) -> Loadout:
    every = [*zip(arms.modes, loaded, strict=True)]
    ready = [(arm, full) for arm, full in every if arm.weapon.blast in (None, "cone") and (full or arm.reloads)]
    return Loadout(
        blades=[arm for arm in arms.modes if arm.melee],
        guns=[(arm, full) for arm, full in every if not (arm.melee or arm.weapon.blast or arm.cast)],
        blasts=[arm for arm, full in every if full and arm.weapon.blast and not arm.cast],
        ready=ready,
        reach=1 + max((arm.reach for arm, _ in ready if arm.melee), default=0),
        aim_cancels=arms.aim_cancels,
    )


def rulebook_of(game: Game) -> bytes:
    """Encode all that gives the words on a sheet their meaning."""
    tables: dict[str, Any] = {key: getattr(game, key) for key in ("edges", "abilities", "conditions", "powers")}
    return msgpack.encode({"rules": Raw(game.rules.written), "weapons": game.weapons} | tables)


def condition_of(figure: Figure, record: Hero | Figure) -> bytes:
    """Encode all of a figure that an order can change and that its profile rests on."""
    borne = record.wounds, record.effects, record.spent_points
    return msgpack.encode((_of_figure(figure), _of_turn(figure.turn), figure.card == JOKER, borne))


def profile_of(rulebook: bytes, who: Character, *, counted: bool) -> Profile:
    """Its power points are taken to be full unless they are `counted`."""
    figure, hero = who.figure, who.hero
    assert figure
    spent = (hero or figure).spent_points * counted
    lasting = who.lasting if (hero or figure).effects or who.game.squads else []
    sheet = replace(hero, bennies=None, spent_points=spent, effects=lasting) if hero else who.sheet
    state = _of_figure(figure), _of_turn(figure.turn), spent, lasting, figure.card == JOKER
    return _profile(rulebook, bool(hero), msgpack.encode(sheet), msgpack.encode(state))


@lru_cache(maxsize=64)
def improved(profile: Profile, bonus: tuple[tuple[str, int], ...]) -> Profile:
    added, usual = dict(bonus), profile.protection.defences
    protection = Protection(Memo(lambda types: usual[types].improved(added)))
    return replace(profile, protection=protection, parry=profile.parry + added.get("parry", 0))


@lru_cache(maxsize=1024)
def _profile(rulebook: bytes, is_hero: bool, sheet: bytes, state: bytes) -> Profile:
    of_figure, of_turn, spent, effects, joker = msgpack.decode(state)
    keys = dict(zip(_FIGURE_KEYS, of_figure, strict=True), turn=dict(zip(_TURN_KEYS, of_turn, strict=True)))
    figure = convert(dict(keys, side="", at="A1", spent_points=spent, effects=effects), Figure)
    figure.card = JOKER if joker else None
    who, at_rest = _character(rulebook, is_hero, sheet, msgpack.encode(figure)), replace(figure, turn=Turn())
    armed = replace(who.sheet, parry=None, toughness=None, armor=0), replace(at_rest, shaken=False)
    protected = replace(who.sheet, weapons=[], parry=None), at_rest
    return Profile(
        _arms(rulebook, is_hero, *map(msgpack.encode, armed)),
        _protection(rulebook, is_hero, *map(msgpack.encode, protected)),
        parry_of(who.game, put({}, "", figure)),
        max((paces := paces_of(who)).values()),
        next(each for each in paces if not each.needs_water),
        figure.shaken,
    )


@lru_cache(maxsize=1024)
def _arms(rulebook: bytes, is_hero: bool, sheet: bytes, figure: bytes) -> Arms:
    who = _character(rulebook, is_hero, sheet, figure)
    assert who.figure
    modes = attack_modes(who, weapons_of(who.game, who.figure), drop=who.figure.hidden)
    return Arms([*modes, *power_modes(who)], who.game.options.aim_cancels)


@lru_cache(maxsize=1024)
def _protection(rulebook: bytes, is_hero: bool, sheet: bytes, figure: bytes) -> Protection:
    who = _character(rulebook, is_hero, sheet, figure)
    return Protection(Memo(lambda attack: _defences(who, *attack)))


def _character(rulebook: bytes, is_hero: bool, sheet: bytes, figure: bytes) -> Character:
    game, piece = replace(_game_of(rulebook), heroes={}, troops={}), put({}, "", msgpack.decode(figure, type=Figure))
    if is_hero:
        return Character(game, put(game.heroes, "", msgpack.decode(sheet, type=Hero)), piece)
    return Character(game, put(game.troops, "", msgpack.decode(sheet, type=Troop)), piece)


def _defences(who: Character, manner: str, *types: str) -> Defences:
    exposure = total_of(defence_modifiers(Situation(who, {manner, *of_types(types)}).ask("attacked")))
    return Defences(ladder_of(who, 0, types), who.armor, bool(who.hero), exposure + who.scale)


@lru_cache(maxsize=8)
def _game_of(rulebook: bytes) -> Game:
    return msgpack.decode(rulebook, type=Game)
