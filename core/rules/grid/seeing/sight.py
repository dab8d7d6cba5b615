"""Who can see whom, in what light, behind what cover, and leaning out which way (G10-G14)."""

from collections.abc import Container, Iterable
from functools import lru_cache
from itertools import product
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from core.model.cell import Cell, area_named, cell_named
from core.model.errors import AgainstRules
from core.model.events import Modifier, modifier
from core.model.game import Game
from core.model.grid import Figure, Lean, Light
from core.model.options import Options
from core.model.phrase import Phrase, say
from core.rules.characters.character import Character, character, status_of
from core.rules.grid.field import Battlefield, battle_of, distance, field_of, map_of, next_to
from core.rules.grid.figures import OFF_THE_FIELD, figure_at, reaches
from core.rules.grid.footprints import Footprint, figures_in, footprint, full_span, gap, nearest_cell
from core.rules.grid.seeing.cover import HEAD, NEAR_TOTAL, POSTURE_COVER, SightLine, Stance, trace_line
from core.rules.grid.seeing.lights import is_lit

Shade = Light | Literal["obscured"]
"""Only a power can obscure a cell."""

GLOOMS = ("dim", "dark", "pitch")
OBSCURED = -6
HOUSE = Options()
BLINDING = ("pitch", "obscured")
SEEN_IN_THE_DARK = 10


def light_at(game: Game, cell: Cell) -> Shade:
    """A torch or a lamp makes day of the map's own light (X3), and a power's goes over both."""
    for casting in reversed(battle_of(game).running):
        if casting.light and cell in cells_of(tuple(casting.cells)):
            return casting.light
    light = _map_light(game, cell)
    return "day" if light == "day" or is_lit(game, cell) else light


def shaded_cells(game: Game) -> frozenset[Cell] | None:
    """Return the only cells that may be without daylight, or None if any may be."""
    ground = map_of(game)
    return cells_of((*ground.dim, *ground.dark)) if ground.light == "day" and not battle_of(game).running else None


def is_lamplit(game: Game, cell: Cell) -> bool:
    """Tell whether a cell has a torch or a lamp to thank for its daylight."""
    return _map_light(game, cell) != "day" and is_lit(game, cell) and light_at(game, cell) == "day"


def _map_light(game: Game, cell: Cell) -> Light:
    """A marked area has its own light, so `dim` is a shadow by day and a lamp at night."""
    ground = map_of(game)
    if ground.dark and cell in cells_of(tuple(ground.dark)):
        return "dark"
    return "dim" if ground.dim and cell in cells_of(tuple(ground.dim)) else ground.light


def dark_sight(viewer: Character) -> int:
    """Return how far he sees in any darkness."""
    return max((each.rule.add for each in viewer.grants("dark-sight")), default=0)


def light_for(game: Game, figure: Figure, cell: Cell, eye: Cell | None = None) -> Shade:
    """Return a cell's light as the figure's senses have it, from where it stands or else from `eye` (M10)."""
    if (light := light_at(game, cell)) in ("day", "obscured"):  # No sense pierces what a power obscures.
        return light
    viewer = character(game, figure)
    if light != "pitch" and viewer.ignores("gloom"):
        return "day"
    reach = dark_sight(viewer)
    return "day" if reach and distance(eye or nearest_cell(footprint(game, figure), cell), cell) <= reach else light


def light_penalty(options: Options, light: Shade) -> int:
    if light in GLOOMS:
        return -options.light_penalties[GLOOMS.index(light)]
    return OBSCURED if light == "obscured" else 0


def cover_penalty(options: Options, grade: int) -> int:
    """Cover is graded 1, 2, 4 and 8, and the options say what each grade takes from an attack (S4)."""
    return options.cover_penalties[: grade.bit_length()][-1] if grade else 0


def light_modifier(game: Game, figure: Figure, cell: Cell) -> Modifier:
    options = game.options
    rule = "G14" if options.light_penalties == HOUSE.light_penalties else "S4"
    if figure.blinded:
        return modifier(light_penalty(options, "pitch"), "light.blinded", rule)
    light = light_for(game, figure, cell)
    penalty = light_penalty(options, light)
    if light not in ("day", "obscured") and character(game, figure).ignores("half-darkness"):
        return modifier(-(-penalty // 2), "creature.why-halved", "M10", light=say(f"light.{light}"))
    return modifier(penalty, f"light.{light}", rule)


def is_blind_to(game: Game, figure: Figure, cell: Cell, eye: Cell | None = None) -> bool:
    """Tell whether the figure sees nothing in a cell, which it may still attack."""
    return figure.blinded or (light_at(game, cell) in BLINDING and light_for(game, figure, cell, eye) in BLINDING)


def lost_in_the_dark(game: Game, figure: Figure, eye: Cell, cell: Cell) -> bool:
    return distance(eye, cell) > SEEN_IN_THE_DARK and light_for(game, figure, cell, eye) == "dark"


def can_make_out(game: Game, figure: Figure, cell: Cell, standing_on: Cell | None = None) -> bool:
    """Tell whether the light lets the figure see a cell. The ground may still hide it."""
    eye = standing_on or nearest_cell(footprint(game, figure), cell)
    return not is_blind_to(game, figure, cell, eye) and not lost_in_the_dark(game, figure, eye, cell)


def lit_for(game: Game, figure: Figure, cells: list[Cell]) -> list[Cell]:
    """Keep the cells that the light lets the figure see."""
    ground = map_of(game)
    if ground.light in ("day", "dim") and not (ground.dark or figure.blinded or battle_of(game).running):
        return cells
    return [cell for cell in cells if can_make_out(game, figure, cell)]


@lru_cache(maxsize=64)
def cells_of(areas: tuple[str, ...]) -> frozenset[Cell]:
    return frozenset(cell for area in areas for cell in area_named(area))


class Sight(Struct):
    eye: Stance
    mark: Stance
    line: SightLine  # The best line may start or end beside a figure that leans out.
    shelter: int = 0  # The map gives the mark's cell this much cover.
    dark: bool = False  # The mark is too far off to see in the dark.
    footprints: tuple[Footprint, Footprint] | None = None  # Where either is large, the line joins the best two cells.
    options: Options = msgspec.field(default_factory=lambda: HOUSE)  # These say what cover is worth.

    @property
    def distance(self) -> int:
        return gap(*self.footprints) if self.footprints else distance(self.eye.cell, self.mark.cell)

    def in_reach(self, field: Battlefield, reach: int = 0) -> bool:
        return reaches(field, *self.footprints or ((self.eye.cell,), (self.mark.cell,)), reach)

    @property
    def visible(self) -> bool:
        """Tell whether the mark can be seen, leaning out if need be."""
        return not self.line.blocked_by and not self.dark

    @property
    def lean_out_to(self) -> list[Cell]:
        """List the cell at the viewer's side that it has yet to lean into, if there is one."""
        return [] if self.line.start in (self.eye.cell, *self.eye.out_to) else [self.line.start]

    @property
    def needs_lean(self) -> bool:
        return self.visible and bool(self.line.lean_over or self.lean_out_to)

    @property
    def _ground_grade(self) -> int:
        return max(self.line.cover, self.shelter) if self.visible else NEAR_TOTAL

    @property
    def ground_cover(self) -> int:
        return cover_penalty(self.options, self._ground_grade)

    @property
    def cover_grade(self) -> int:
        """Return the best cover, as 0, 1, 2 or 4 whatever it is worth (G13)."""
        posture = self.mark.posture
        if posture == "standing" or (posture == "prone" and self.distance < self.options.prone_cover_from):
            return self._ground_grade
        return max(self._ground_grade, POSTURE_COVER[posture])

    @property
    def cover(self) -> int:
        """Return what cover takes from an attack."""
        return cover_penalty(self.options, self.cover_grade)

    @property
    def rule(self) -> str:
        """Name the rule that decides what is seen. Where nothing is in the way, that is the rule for lines."""
        if not self.visible:
            return "G14" if self.dark else "G11"
        if self.cover:
            return self.cover_modifier.rule
        return "G12" if self.needs_lean else "G10"

    @property
    def cover_modifier(self) -> Modifier:
        found = self._best_cover()
        return found if self.options.cover_penalties == HOUSE.cover_penalties else replace(found, rule="S4")

    def _best_cover(self) -> Modifier:
        cover = self.cover
        if self.line.cover == NEAR_TOTAL:
            return modifier(-cover, "sight.why-leaning", "G12")
        if cover_penalty(self.options, self.line.cover) == cover:
            return modifier(-cover, "sight.why-cover", "G11", cells=self.line.cover_from)
        if cover_penalty(self.options, self.shelter) == cover:
            return modifier(-cover, "sight.why-cover", "G13", cells=[self.mark.cell])
        return modifier(-cover, "sight.why-posture", "G9", posture=say(f"status.{self.mark.posture}"))


class _Occupied(Struct):
    """This tests for the cells of the other able figures. Few lines ask, so they are not listed beforehand."""

    game: Game
    figure: Figure

    def __contains__(self, cell: object) -> bool:
        there = figures_in(self.game, {cell}) if isinstance(cell, Cell) else []
        return any(other is not self.figure and character(self.game, other).able for other in there)


def sight_between(field: Battlefield, eye: Stance, mark: Stance, occupied: Container[Cell] = ()) -> Sight:
    if not field.is_floor(mark.cell):
        return Sight(eye, mark, SightLine(eye.cell, mark.cell, [mark.cell], [], 0, []))
    return Sight(eye, mark, best_line(field, eye, mark, occupied))


def best_line(field: Battlefield, eye: Stance, mark: Stance, occupied: Container[Cell]) -> SightLine:
    """Pick the line with the least cover among those that need no leaning out, or else among those that do."""
    direct = trace_line(field, eye, mark)
    # A line ends at what blocks it, but for cells next to the eye: if there is one to lean round, it is the last.
    if not (eye.out_to or mark.out_to or (direct.blocked_by and next_to(eye.cell, direct.blocked_by[-1]))):
        return direct
    lines = [direct, *_lines_to_beside(field, eye, mark, direct)]
    usable = [line for line in lines if line.clear] + _lines_from_beside(field, eye, mark, eye.out_to)
    usable = usable or [line for line in lines if not line.blocked_by]
    if not usable and any(_towers_over(field, eye.cell, cell) for line in lines for cell in line.blocked_by):
        usable = _lines_from_beside(field, eye, mark, room_to_lean(field, eye.cell, occupied))
    return min(usable, key=lambda line: line.cover, default=direct)


def sight_of(game: Game, figure: Figure, target: Figure | Cell) -> Sight:
    """Work out how a figure sees a target. A cell stands for the figure on it, or for one that would stand there."""
    field = field_of(game)
    if isinstance(target, Cell):
        field.require(target)
        target = figure_at(game, target) or target
    for each in (figure, target):
        if isinstance(each, Figure) and status_of(game, each) in OFF_THE_FIELD:
            raise AgainstRules("sight.gone", "G4", who=each)
    return best_sight(game, figure, [Stance(target)] if isinstance(target, Cell) else stances_of(game, target))


def best_sight(game: Game, figure: Figure, marks: list[Stance]) -> Sight:
    """Choose the best line from any cell of a figure to any of these, and of equals the shortest (M13)."""
    eyes = stances_of(game, figure)
    if len(eyes) == 1 == len(marks):
        return _sight_from(game, figure, eyes[0], marks[0])
    found = list[tuple[tuple[bool, bool, int], Sight]]()
    for eye, mark in sorted(product(eyes, marks), key=lambda pair: distance(pair[0].cell, pair[1].cell)):
        seen = _sight_from(game, figure, eye, mark)
        hindrance = seen.cover - light_modifier(game, figure, mark.cell).value
        found.append(((not seen.visible, seen.needs_lean, hindrance), seen))
        if seen.visible and not seen.needs_lean and not hindrance:
            break
    _, best = min(found, key=lambda each: each[0])
    best.footprints = tuple(eye.cell for eye in eyes), tuple(mark.cell for mark in marks)
    return best


def _sight_from(game: Game, figure: Figure, eye: Stance, mark: Stance) -> Sight:
    seen = sight_between(field_of(game), eye, mark, _Occupied(game, figure))
    seen.shelter, seen.dark = map_cover(game, mark.cell), lost_in_the_dark(game, figure, eye.cell, mark.cell)
    seen.options = game.options
    return seen


def map_cover(game: Game, cell: Cell) -> int:
    """Return the cover that the map marks on a cell (G13)."""
    ground = map_of(game)
    if ground.medium_cover and cell in cells_of(tuple(ground.medium_cover)):
        return 2
    return 1 if ground.light_cover and cell in cells_of(tuple(ground.light_cover)) else 0


def sheltered_cells(game: Game) -> frozenset[Cell]:
    """Return the cells that the map marks with any cover."""
    ground = map_of(game)
    return cells_of((*ground.light_cover, *ground.medium_cover))


def stance_of(game: Game, figure: Figure) -> Stance:
    if not figure.lean or status_of(game, figure) != "ok":
        return Stance(figure.cell, figure.posture)
    # A door may have been shut on it since, or the GM may have moved it.
    out_to = [*map(cell_named, figure.lean.out_to)]
    room = tuple(filter(out_to.__contains__, room_to_lean(field_of(game), figure.cell, ()))) if out_to else ()
    return Stance(figure.cell, figure.posture, tuple(map(cell_named, figure.lean.over)), room)


def stances_of(game: Game, figure: Figure) -> list[Stance]:
    """Give a stance for each cell that the figure fills."""
    if full_span(game, figure) == 1 or len(cells := footprint(game, figure)) == 1:
        return [stance_of(game, figure)]
    lean = figure.lean if figure.lean and character(game, figure).able else Lean()
    field, over, out_to = field_of(game), tuple(map(cell_named, lean.over)), [*map(cell_named, lean.out_to)]
    rooms = (tuple(near for near in out_to if near in room_to_lean(field, cell, cells)) for cell in cells)
    return [Stance(cell, figure.posture, over, room) for cell, room in zip(cells, rooms, strict=True)]


def sight_phrase(figure: Figure, target: Figure | Cell, seen: Sight) -> Phrase:
    if seen.dark:
        return say("light.too-far", who=figure, target=target, n=seen.distance)
    if not seen.visible:
        return say("sight.hidden", who=figure, target=target, n=seen.distance, cells=seen.line.blocked_by)
    penalty = seen.cover_modifier
    cover = say("sight.covered", value=penalty.value, why=penalty.why) if seen.cover else say("sight.in-the-open")
    key = "sight.seen-leaning" if seen.needs_lean else "sight.seen"
    return say(key, who=figure, target=target, n=seen.distance, cover=cover)


def _lines_to_beside(field: Battlefield, eye: Stance, mark: Stance, direct: SightLine) -> list[SightLine]:
    """Trace a line to each cell that the mark leans into."""
    lines = (trace_line(field, eye, Stance(cell, mark.posture)) for cell in mark.out_to)
    return [replace(line, cover=NEAR_TOTAL, cover_from=direct.blocked_by) for line in lines]


def _lines_from_beside(field: Battlefield, eye: Stance, mark: Stance, cells: Iterable[Cell]) -> list[SightLine]:
    """Trace the clear lines from these cells, since a figure that leans round one thing cannot lean over another."""
    lines = []
    for cell in cells:
        leaning = Stance(cell, eye.posture)
        lines.append(direct := trace_line(field, leaning, mark))
        if mark.out_to:
            lines += _lines_to_beside(field, leaning, mark, direct)
    return [line for line in lines if line.clear]


def room_to_lean(field: Battlefield, here: Cell, occupied: Container[Cell]) -> list[Cell]:
    return [cell for cell in _level_beside(field, here) if cell not in occupied]


@lru_cache(maxsize=1024)
def _level_beside(field: Battlefield, here: Cell) -> tuple[Cell, ...]:
    return tuple(cell for cell in field.beside(here) if abs(field.level(cell) - field.level(here)) <= 1)


def _towers_over(field: Battlefield, here: Cell, cell: Cell) -> bool:
    return next_to(here, cell) and field.level(cell) - field.level(here) > HEAD
