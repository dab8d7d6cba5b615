"""The whole game file, and who is allied with whom (W1)."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial

import msgspec
from msgspec import field

from core.model.base import Count, MapId, Named, Positive, Record, SideId, Word, Words
from core.model.campaign import Recipe, Trap
from core.model.grid import Battle, Figure, Map
from core.model.options import Options, RuleOptions
from core.model.players import Player, TableRules
from core.model.powers import Power
from core.model.save import Save
from core.model.sheet_index import SheetIndex
from core.model.sheets import Ability, Condition, Edge, Hero, Troop, Weapon
from core.model.war import Passage, Side, Skirmish, Squad, Zone

FORMAT = 1
TABLES = (
    *("sides", "troops", "heroes", "edges", "abilities", "conditions", "powers", "weapons", "zones"),
    *("traps", "recipes", "squads", "maps", "figures", "encounters", "players"),
)
"""These tables hold records with ids."""


class Encounter(Named, kw_only=True):
    """An encounter is a battle that is kept for later."""

    map: MapId
    figures: dict[str, Figure] = {}


class Deed(StrEnum):
    """A lesson may wait for one of these, as it may for a command."""

    CROWD = "crowd"  # several figures attack under one order
    INVITATION = "invitation"  # a seat's invitation is shown or copied
    IMPORT = "import"


class Lesson(Record, kw_only=True):
    """A lesson teaches one thing about the board while a scenario is played."""

    text: Words
    until: list[Word] = []  # the commands and deeds that complete it; with none, any step does


class _Indexed:
    # This is no field, since it is worked out from the game and never saved.
    __slots__ = ()
    index: SheetIndex | None = None


class Game(Record, _Indexed, kw_only=True, dict=True):
    format: int = FORMAT
    title: Words = ""
    text: Words = ""
    gm_notes: Words = ""
    turn: Positive = 1
    winners: list[SideId] = []
    rules: RuleOptions = field(default_factory=RuleOptions)
    sides: dict[str, Side] = {}
    troops: dict[str, Troop] = {}
    heroes: dict[str, Hero] = {}
    edges: dict[str, Edge] = {}
    abilities: dict[str, Ability] = {}
    conditions: dict[str, Condition] = {}
    powers: dict[str, Power] = {}
    weapons: dict[str, Weapon] = {}
    tag_names: dict[Word, Words] = {}  # what is shown for a tag
    zones: dict[str, Zone] = {}
    passages: list[Passage] = []
    traps: dict[str, Trap] = {}
    recipes: dict[str, Recipe] = {}
    squads: dict[str, Squad] = {}
    skirmishes: list[Skirmish] = []
    maps: dict[str, Map] = {}
    battle: Battle | None = None
    figures: dict[str, Figure] = {}
    encounters: dict[str, Encounter] = {}
    players: dict[str, Player] = {}
    table: TableRules = field(default_factory=TableRules)
    lessons: list[Lesson] = []
    lessons_done: Count = 0
    save: Save | None = None  # None in a scenario

    def __post_init__(self) -> None:
        for table in TABLES:
            for key, record in getattr(self, table).items():
                record.id = key
        for encounter in self.encounters.values():
            for key, figure in encounter.figures.items():
                figure.id = key
        for figure in self.figures.values():
            if hero := self.heroes.get(figure.sheet_id):
                figure.borrowed_name = hero.name

    @property
    def options(self) -> Options:
        """These are the edition's options, under any that `[rules]` names."""
        return self.rules.in_effect

    @property
    def has_war(self) -> bool:
        """A game with maps and no zones is battles alone. One with neither may yet get a war."""
        return bool(self.zones) or not self.maps

    @property
    def is_a_sides(self) -> bool:
        """Tell whether this is only what a side knows of a game."""
        return self.save is not None and not self.save.id

    def copy(self) -> "Game":
        return self.snapshot()()

    def snapshot(self) -> Callable[[], "Game"]:
        """Return a maker of copies of the game as it is now. Taking it costs a small part of what a copy does."""
        # Several times faster than deepcopy.
        return partial(_DECODER.decode, msgspec.msgpack.encode(self))


_DECODER = msgspec.msgpack.Decoder(Game)


def sheet_index(game: Game) -> SheetIndex:
    index = game.index
    if not index or index.tables != (game.heroes, game.troops):
        index = game.index = SheetIndex(game.heroes, game.troops)
    return index


def played_sides(game: Game) -> list[str]:
    """List the sides that are not the GM's own. The public knows what all of them know (X6)."""
    return [key for key, side in game.sides.items() if not side.gm] or [*game.sides]


def allied(game: Game, side: str, other: str) -> bool:
    """A side is its own ally, and allies are mutual."""
    return side == other or other in game.sides[side].allies or side in game.sides[other].allies


def party(game: Game) -> list[str]:
    """List the sides that explore: all but the GM's own, or if he has none, the first side and its allies."""
    if any(side.gm for side in game.sides.values()):
        return [key for key, side in game.sides.items() if not side.gm]
    return [key for key in game.sides if allied(game, next(iter(game.sides)), key)]
