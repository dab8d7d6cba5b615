"""The field as a side finds it: who stands where, with what numbers, and who sees whom."""

from collections import Counter
from collections.abc import Container, Set
from functools import cached_property
from itertools import repeat
from math import dist, inf
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct
from msgspec.msgpack import encode
from msgspec.structs import replace

from core.autopilot.grid.attack_modes import AttackMode, Defences
from core.autopilot.grid.duels import CoverWorth, Ground, facing, fire_at, ranges_to
from core.autopilot.grid.profiles import Loadout, Profile, profile_of, rulebook_of
from core.model.base import put
from core.model.cell import Cell, square
from core.model.game import Game, allied
from core.model.grid import Figure
from core.model.memo import Memo
from core.model.sheets import Sheet
from core.rules.characters.character import Character, character, sheet_of, status_of
from core.rules.characters.perils import PERILS
from core.rules.grid.attacking.modifiers import MOST_GANGING
from core.rules.grid.attacking.weapons import has_rounds
from core.rules.grid.field import field_of
from core.rules.grid.figures import able, cells_in_reach, enemies_in_melee, present, taken_spots
from core.rules.grid.footprints import cells_around, cells_under, footprint, large_figures, span_of, top_lefts
from core.rules.grid.moving.postures import prone_penalty
from core.rules.grid.seeing.cover import NEAR_TOTAL, Stance
from core.rules.grid.seeing.sight import (
    SEEN_IN_THE_DARK,
    Shade,
    cover_penalty,
    light_at,
    light_penalty,
    map_cover,
    sheltered_cells,
    stance_of,
)
from core.rules.grid.seeing.strangers import stranger

STRANGERS_SKILLS = dict.fromkeys(("fighting", "shooting", "throwing"), "d6")
COMPANY = 8.5
"""Friends within this distance draw some of the enemy's fire."""


class Fighter(Struct):
    figure: Figure
    cell: Cell
    stance: Stance
    span: int
    who: Character
    profile: Profile

    @property
    def loadout(self) -> Loadout:
        """This is asked only of our own."""
        arms = self.profile.arms
        return Loadout(arms, (*map(self.loaded, arms.modes),) if self.figure.shots else (True,) * len(arms.modes))

    @property
    def arms(self) -> list[AttackMode]:
        return self.profile.arms.modes

    def away_from(self, other: "Fighter") -> int:
        return ranges_to(other.cell, other.span, self.span)[self.cell]

    def facing(self, other: "Fighter", at: Cell) -> tuple[Cell, Cell]:
        """Return its nearest cell and the other's, were it to stand at a spot (M13)."""
        return facing(at, self.span, other.cell, other.span)

    def against(self, arm: AttackMode) -> Defences:
        return self.profile.protection.against(arm)

    def loaded(self, arm: AttackMode) -> bool:
        return has_rounds(self.figure, arm.weapon, arm.rounds)


class Choice(Struct, order=True):
    worth: float
    line: str
    actions: int = 1  # how many to declare, to make this attack and others like it


class Errand(NamedTuple):
    """This is an action for a friend, which a figure may have to walk to first."""

    worth: float
    line: str
    beside: Figure | None  # None if it can be done from where he stands


class Survey:
    """A survey lasts for one turn, and looks again after each order."""

    def __init__(self, game: Game, side: str) -> None:
        self.side = side
        self._friendly = {each for each in game.sides if allied(game, side, each)}
        self._rulebooks = Memo[tuple[str, ...], bytes](lambda _: rulebook_of(self.game))
        self.options = options = game.options
        grades = tuple(cover_penalty(options, grade) for grade in range(NEAR_TOTAL + 1))
        self.cover = CoverWorth(grades, options.prone_cover_from)
        self.marked = sheltered_cells(game)
        self.ground, self._grounds = Memo(self._ground), Memo(self._kind_of_ground)
        self._in_ambush = False
        self._sized_up: dict[str, tuple[object, Fighter]] = {}
        self.look(game)

    def look_after(self, game: Game, actor: str) -> None:
        """The same game comes back only if nobody was harmed or found, so only the actor has changed."""
        self._sized_up.pop(actor, None)
        if game is self.game and not self._in_ambush:
            self.field = field_of(game)
            self._fighters.pop(actor, None)
            self._gangs.clear()
            self._our_ground.discard(self._our_cells[actor])
            self._our_cells[actor] = game.figures[actor].cell
            self._our_ground.add(self._our_cells[actor])
        else:
            self.look(game)

    def look(self, game: Game) -> None:
        self.game, self.field = game, field_of(game)
        self.round = game.battle.round if game.battle else 0
        self._gangs: dict[tuple[str, str], int] = {}
        self._nearest: dict[Cell, list[int]] = {}
        self._fighters: dict[str, Fighter] = {}  # those that are known to be up to date
        self._guesses: dict[str, Sheet] = {}
        # In fog the side's game gains a weapon, or an ability, when the side first sees it.
        self._rulebook = self._rulebooks[*game.weapons, *game.edges, *game.abilities, *game.powers]
        standing, friendly = able(game), self._friendly
        self.ours = [each for each in standing if each.side in friendly]
        self.theirs = [each for each in standing if each.side not in friendly]
        self._our_cells = dict(zip(map(attrgetter("id"), self.ours), top_lefts(self.ours), strict=True))
        self._our_ground = {*self._our_cells.values()}
        self._has_large = bool(large_figures(game))
        self._their_cells = top_lefts(self.theirs)
        self._their_ground = cells_under(game, self.theirs) if self._has_large else {*self._their_cells}
        self._in_ambush = any(map(attrgetter("hidden"), self.ours))
        # An ambush may still lie in wait, but the side cannot know that.
        self.won = not self.theirs and any(figure.side not in self._friendly for figure in game.figures.values())

    @property
    def our_fallen(self) -> list[Figure]:
        return [each for each in present(self.game) if each.side in self._friendly and each.id not in self._our_cells]

    def fighter(self, figure: Figure) -> Fighter:
        """A blow changes few, so a figure is sized up again only if it looks otherwise."""
        if not (found := self._fighters.get(figure.id)):
            record = self.game.heroes.get(figure.sheet_id) or figure
            now = figure.at, figure.posture, figure.shaken, figure.hidden, record.wounds, encode(record.effects)
            was, found = self._sized_up.get(figure.id, (None, None))
            if not found or found.figure is not figure or now != was:
                found = self._size_up(figure)
            self._fighters[figure.id], self._sized_up[figure.id] = found, (now, found)
        return found

    def nearest_foes(self, figure: Figure, most: int) -> list[Fighter]:
        return [*map(self.fighter, self.nearest_enemies(figure, most))]

    def nearest_enemies(self, figure: Figure, most: int) -> list[Figure]:
        """The straight line stands for `distance`, since it is asked of every enemy at every stop."""
        here = figure.cell
        if here not in self._nearest:
            aways = [*map(dist, repeat(here), self._their_cells)]
            self._nearest[here] = sorted(range(len(aways)), key=aways.__getitem__)
        return [self.theirs[n] for n in self._nearest[here][:most]]

    def friends_near(self, cell: Cell) -> int:
        return sum(map(COMPANY.__ge__, map(dist, repeat(cell), self._our_cells.values())))

    def at_hand(self, figure: Figure) -> list[Figure]:
        """List the enemies in melee with one of ours. The field is searched only if one may stand so near."""
        near = cells_in_reach(self.field, footprint(self.game, figure))
        return [] if near.isdisjoint(self._their_ground) else enemies_in_melee(self.game, figure)

    def _size_up(self, figure: Figure) -> Fighter:
        """Nobody counts an enemy's rounds or points. One who has shown no weapon is taken to be armed as we are."""
        game, who, ours = self.game, character(self.game, figure), figure.side in self._friendly
        if not ours and stranger(game, key := who.sheet.id):
            if key not in self._guesses:
                weapons = who.sheet.weapons or self._usual_weapons
                self._guesses[key] = put({}, key, replace(who.sheet, skills=STRANGERS_SKILLS, weapons=weapons))
            who = Character(game, self._guesses[key], figure)
        profile = profile_of(self._rulebook, who, counted=ours)
        stance = stance_of(game, figure)
        return Fighter(figure, stance.cell, stance, span_of(game, figure), who, profile)

    @cached_property
    def _usual_weapons(self) -> list[str]:
        kits = Counter(tuple(sheet_of(self.game, each).weapons) for each in self.ours)
        return [key for kit, _ in kits.most_common(1) for key in kit if not self.game.weapons[key].blast]

    def spots_taken(self, figure: Figure) -> Container[Cell]:
        """Give the spots at which one of ours would overlap another. He cannot walk into an enemy's anyway."""
        return taken_spots(self.game, figure) if self._has_large else self._our_ground

    def heads_in(self, cells: Set[Cell]) -> tuple[int, int]:
        """Count our own and the enemy's who stand in these cells."""
        return len(cells & self._our_ground), len(cells & self._their_ground)

    def has_friend_among(self, figures: list[Figure]) -> bool:
        """A hero who has fallen counts too, since a blast may finish him."""
        friends = (each for each in figures if allied(self.game, self.side, each.side))
        return any(status_of(self.game, each) in ("ok", *PERILS) for each in friends)

    def shot_penalty(self, me: Fighter, foe: Fighter) -> int | None:
        return fire_at(self.field, foe.stance, self.ground[foe.cell], foe.span, me.span)[me.cell]

    def melee_bonus(self, me: Fighter, foe: Fighter) -> int:
        """Sum up ganging, the light and the foe's lying down."""
        if (pair := (me.figure.id, foe.figure.id)) not in self._gangs:
            around = {*cells_around(self.field, square(foe.cell, foe.span))} - {me.cell}
            self._gangs[pair] = len(around & self._our_ground)
        return min(MOST_GANGING, self._gangs[pair]) + self.ground[foe.cell].light - prone_penalty(foe.figure)

    def _ground(self, cell: Cell) -> Ground:
        return self._grounds[map_cover(self.game, cell) if cell in self.marked else 0, light_at(self.game, cell)]

    def _kind_of_ground(self, kind: tuple[int, Shade]) -> Ground:
        grade, shade = kind
        seen_from = SEEN_IN_THE_DARK if shade == "dark" else inf
        return Ground(self.cover, self.cover.by_grade[grade], light_penalty(self.options, shade), seen_from)
