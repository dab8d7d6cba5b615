"""The field as a side finds it: who stands where, with what numbers, and who sees whom."""

from collections.abc import Container, Iterable, Iterator, Set
from functools import cached_property
from itertools import islice, repeat
from math import dist, inf
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from core.autopilot.grid.duels import CoverWorth, Ground, fire_at, ranges_to
from core.autopilot.grid.fighter import Fighter, LinesOfFire
from core.autopilot.grid.profiles import Profile, condition_of, profile_of, rulebook_of
from core.model.base import put
from core.model.cell import Cell, square
from core.model.game import Game, allied
from core.model.grid import Figure
from core.model.memo import Memo
from core.rules.characters.character import Character, character, sheet_of, status_of
from core.rules.characters.perils import PERILS
from core.rules.grid.attacking.modifiers import MOST_GANGING
from core.rules.grid.field import distance, field_of
from core.rules.grid.figures import able, cells_in_reach, enemies_in_melee, present, taken_spots
from core.rules.grid.footprints import cells_around, cells_under, footprint, large_figures, places_of, span_of
from core.rules.grid.moving.postures import prone_penalty
from core.rules.grid.seeing.cover import NEAR_TOTAL
from core.rules.grid.seeing.sight import (
    SEEN_IN_THE_DARK,
    Shade,
    cover_penalty,
    light_at,
    light_penalty,
    map_cover,
    shaded_cells,
    sheltered_cells,
    stance_of,
)
from core.rules.grid.seeing.strangers import stranger

STRANGERS_SKILLS = dict.fromkeys(("fighting", "shooting", "throwing"), "d6")
COMPANY = 8.5
"""Friends within this distance draw some of the enemy's fire."""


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
        self.side, self.field = side, field_of(game)
        self._friendly = {each for each in game.sides if allied(game, side, each)}
        self._rulebooks: Memo[tuple[str, ...], bytes] = Memo(lambda _: rulebook_of(self.game))
        self.options = options = game.options
        grades = tuple(cover_penalty(options, grade) for grade in range(NEAR_TOTAL + 1))
        self.cover = CoverWorth(grades, options.prone_cover_from)
        self.marked = sheltered_cells(game)
        self._grounds = Memo(self._kind_of_ground)
        self._in_the_open = self._grounds[0, "day"]
        self._in_ambush = False
        self._their_cells: dict[str, Cell] = {}
        self._nearest: dict[Cell, list[str]] = {}
        self._sized_up: dict[str, Fighter] = {}
        self._profiles: dict[tuple[str, bool, bytes], Profile] = {}
        self.look(game)

    def look_after(self, game: Game, actor: str) -> None:
        """The same game comes back only if nobody was harmed or found, so only the actor has changed."""
        if game is self.game and not self._in_ambush and field_of(game) is self.field:
            self._fighters.pop(actor, None)
            self._melee_bonuses.clear()
            self._at_hand.clear()
            self._our_ground.discard(self._our_cells[actor])
            self._our_cells[actor] = game.figures[actor].cell
            self._our_ground.add(self._our_cells[actor])
        else:
            self.look(game)

    def look(self, game: Game) -> None:
        if (field := field_of(game)) is not self.field:  # A door has changed the lines of sight.
            self._sized_up.clear()
        self.game, self.field, self._shaded = game, field, shaded_cells(game)
        self.round = game.battle.round if game.battle else 0
        self._melee_bonuses: dict[tuple[str, str], int] = {}
        self._at_hand: dict[str, list[Figure]] = {}
        self._fighters = Memo(self._size_up)  # those that are known to be up to date
        # In fog the side's game gains a weapon, or an ability, when the side first sees it.
        self._rulebook = self._rulebooks[*game.weapons, *game.edges, *game.abilities, *game.powers]
        standing, friendly = able(game), self._friendly
        self.ours = [each for each in standing if each.side in friendly]
        self.theirs = [each for each in standing if each.side not in friendly]
        self._our_cells, their_cells = places_of(self.ours), places_of(self.theirs)
        if not their_cells.items() <= self._their_cells.items():  # One has moved or appeared, and not only fallen.
            self._nearest.clear()
        self._their_cells, self._our_ground = their_cells, {*self._our_cells.values()}
        self._has_large = bool(large_figures(game))
        self._their_ground = cells_under(game, self.theirs) if self._has_large else {*their_cells.values()}
        self._in_ambush = any(map(attrgetter("hidden"), self.ours))
        # An ambush may still lie in wait, but the side cannot know that.
        self.won = not self.theirs and any(figure.side not in self._friendly for figure in game.figures.values())

    @property
    def our_fallen(self) -> list[Figure]:
        return [each for each in present(self.game) if each.side in self._friendly and each.id not in self._our_cells]

    def fighter(self, figure: Figure) -> Fighter:
        return self._fighters[figure.id]

    def nearest_foes(self, figure: Figure, most: int) -> list[Fighter]:
        return [*map(self._fighters.__getitem__, islice(self._nearest_first(figure.cell), most))]

    def distance_to_enemy(self, figure: Figure) -> int:
        nearest = next(self._nearest_first(here := figure.cell), None)
        return distance(here, self._their_cells[nearest]) if nearest else 0

    def _nearest_first(self, here: Cell) -> Iterator[str]:
        """The straight line stands for `distance`, since it is asked of every enemy at every stop."""
        if here not in self._nearest:
            aways = dict(zip(self._their_cells, map(dist, repeat(here), self._their_cells.values()), strict=True))
            self._nearest[here] = sorted(aways, key=aways.__getitem__)
        return filter(self._their_cells.__contains__, self._nearest[here])

    def friends_near(self, cell: Cell) -> int:
        return sum(map(COMPANY.__ge__, map(dist, repeat(cell), self._our_cells.values())))

    def at_hand(self, figure: Figure) -> list[Figure]:
        """List the enemies in melee with one of ours. The field is searched only if one may stand so near."""
        if (found := self._at_hand.get(figure.id)) is None:
            is_clear = cells_in_reach(self.field, footprint(self.game, figure)).isdisjoint(self._their_ground)
            found = self._at_hand[figure.id] = [] if is_clear else enemies_in_melee(self.game, figure)
        return found

    def _size_up(self, key: str) -> Fighter:
        """A blow changes few, so a figure is sized up again only as far as it looks otherwise.

        Nobody counts an enemy's rounds or points.
        """
        game, figure, was = self.game, self.game.figures[key], self._sized_up.get(key)
        condition = condition_of(figure, game.heroes.get(figure.sheet or key) or figure)
        if was and was.figure is figure and was.condition == condition:
            if was.cell == figure.cell and was.stance.posture == figure.posture:
                return was
            who, profile = was.who, was.profile
        else:
            who, ours = character(game, figure), figure.side in self._friendly
            who = self._as_guessed(who) if not ours and stranger(game, who.sheet.id) else who
            like = who.sheet.id, ours, condition
            if game.squads or like not in self._profiles:  # A soldier of a squad bears its effects too.
                self._profiles[like] = profile_of(self._rulebook, who, counted=ours)
            profile = self._profiles[like]
        stance = stance_of(game, figure)
        self._sized_up[key] = Fighter(figure, stance.cell, stance, span_of(game, figure), who, profile, condition)
        return self._sized_up[key]

    def _as_guessed(self, who: Character) -> Character:
        """One who has shown no weapon is taken to be armed as we are."""
        guess = replace(who.sheet, skills=STRANGERS_SKILLS, weapons=who.sheet.weapons or self._usual_weapons)
        return Character(self.game, put({}, who.sheet.id, guess), who.figure)

    @cached_property
    def _usual_weapons(self) -> list[str]:
        kits = [(*sheet_of(self.game, each).weapons,) for each in self.ours]
        return [key for key in max(dict.fromkeys(kits), key=kits.count, default=()) if not self.game.weapons[key].blast]

    def spots_taken(self, figure: Figure) -> Container[Cell]:
        """Give the spots at which one of ours would overlap another. He cannot walk into an enemy's anyway."""
        return taken_spots(self.game, figure) if self._has_large else self._our_ground

    def is_anyone_in(self, cells: Iterable[Cell]) -> bool:
        return not (self._our_ground.isdisjoint(cells) and self._their_ground.isdisjoint(cells))

    def heads_in(self, cells: Set[Cell]) -> tuple[int, int]:
        """Count our own and the enemy's who stand in these cells."""
        return len(cells & self._our_ground), len(cells & self._their_ground)

    def has_friend_among(self, figures: list[Figure]) -> bool:
        """A hero who has fallen counts too, since a blast may finish him."""
        friends = (each for each in figures if allied(self.game, self.side, each.side))
        return any(status_of(self.game, each) in ("ok", *PERILS) for each in friends)

    def lines_of_fire(self, me: Fighter, foe: Fighter) -> LinesOfFire:
        if not (found := foe.lines.get(me.span)):
            ground = self.ground(foe.cell)
            found = foe.lines[me.span] = LinesOfFire(
                ranges_to(foe.cell, foe.span, me.span),
                fire_at(self.field, foe.stance, ground, foe.span, me.span),
                ground.light,
                ground.light - max(ground.shelter, ground.cover.of_posture(foe.stance.posture, 0)),
            )
        return found

    def melee_bonus(self, me: Fighter, foe: Fighter) -> int:
        """Sum up ganging, the light and the foe's lying down."""
        if (pair := (me.figure.id, foe.figure.id)) not in self._melee_bonuses:
            around = {*cells_around(self.field, square(foe.cell, foe.span))} - {me.cell}
            gang = min(MOST_GANGING, len(around & self._our_ground))
            self._melee_bonuses[pair] = gang + self.ground(foe.cell).light - prone_penalty(foe.figure)
        return self._melee_bonuses[pair]

    def ground(self, cell: Cell) -> Ground:
        if self._shaded is not None and cell not in self._shaded and cell not in self.marked:
            return self._in_the_open
        return self._grounds[map_cover(self.game, cell) if cell in self.marked else 0, light_at(self.game, cell)]

    def _kind_of_ground(self, kind: tuple[int, Shade]) -> Ground:
        grade, shade = kind
        seen_from = SEEN_IN_THE_DARK if shade == "dark" else inf
        return Ground(self.cover, self.cover.by_grade[grade], light_penalty(self.options, shade), seen_from)
