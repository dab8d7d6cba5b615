"""How far a figure may go, what a step costs, and the cheapest ways across a field (G6-G9)."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from core.model.cell import Cell
from core.model.errors import forbid
from core.model.game import Game
from core.model.grid import Figure, Posture
from core.model.memo import Memo
from core.rules.characters.character import character
from core.rules.grid.field import DIRECTIONS, WALL, Battlefield, distance, field_of
from core.rules.grid.figures import cells_in_reach
from core.rules.grid.footprints import Footprint, footprint, spots_over_any
from core.rules.grid.moving.gaits import WALKING, Gait, ground_for, paces_of

CRAWL = 2


def gaits_of(game: Game, figure: Figure, posture: Posture | None = None) -> dict[Gait, int]:
    """Give the figure's ways of moving, the fastest first. One that crouches or lies can only go on foot."""
    who = character(game, figure)
    return paces_of(who) if (posture or figure.posture) == "standing" else {WALKING: who.pace}


def pace_of(game: Game, figure: Figure, posture: Posture | None = None, gait: Gait | None = None) -> int:
    """Return the figure's Pace without a run. The defaults are its present posture, and its best gait where it is."""
    paces = gaits_of(game, figure, posture)
    if gait not in paces:
        gait = next(each for each in paces if not each.needs_water or is_in_water(game, figure, [figure.cell]))
    pace = paces[gait]
    pace = {"standing": pace, "crouching": pace // 2, "prone": min(pace, CRAWL)}[posture or figure.posture]
    return max(1, pace // 2 if figure.shaken and game.options.shaken_pace == "half" else pace)


def is_in_water(game: Game, figure: Figure, spots: Iterable[Cell]) -> bool:
    return not field_of(game).rough.isdisjoint(cell for spot in spots for cell in footprint(game, figure, spot))


def pace_left(
    game: Game, figure: Figure, posture: Posture | None = None, *, run: int | None = None, gait: Gait | None = None
) -> int:
    """Return the Pace left this turn, with the running die as it fell, or as if it gave `run`."""
    turn = figure.turn
    if turn.done == "moving":
        return 0
    can_run = not figure.shaken and (posture or figure.posture) != "prone"
    extra = (turn.run if run is None else run) or 0
    return max(0, pace_of(game, figure, posture, gait) + (extra if can_run else 0) - turn.spent)


def pace_at_best(game: Game, figure: Figure, mod: int = 0, gait: Gait | None = None) -> int:
    """Return the Pace that a run could leave, assuming the best roll if the die is yet to fall."""
    runner = character(game, figure)
    die = runner.running_die
    return pace_left(
        game, figure, run=runner.run_of(die.sides + die.plus + mod) if figure.turn.run is None else None, gait=gait
    )


def require_pace(game: Game, figure: Figure, cost: int, rule: str, posture: Posture | None = None) -> None:
    if cost > (left := pace_left(game, figure, posture)):
        forbid("move.no-pace", rule, who=figure, cost=cost, left=left)


PACE_A_LEVEL = 2
HIGHEST_STEP = 1
DEEPEST_DROP = 3
HIGHEST_LEVEL = 9
SHORT = 8
"""A search of up to this much Pace is small enough to cache many of."""
_CLOSED = -1
_ROUGH = 0x80
"""This bit is above every level, even a wall's."""


class Stride(Struct, frozen=True):
    """A stride is one step of a way, into a cell."""

    cell: Cell
    cost: int
    diagonal: bool  # A turn's diagonal steps cost 1, 2, 1, 2.
    up: bool
    climb: int  # This many levels are climbed, up or down. A walked step has 0.


class Walker(Struct, frozen=True):
    """This holds all that a search needs to know of a figure, so that its result can be cached."""

    start: Cell
    odd: bool = False  # The next diagonal step costs 2.
    barred: frozenset[Cell] = frozenset()
    strikers: frozenset[Footprint] = frozenset()  # The enemies in these cells would get a free attack (G34).
    may_rise: bool = True
    may_climb: bool = True
    begun: tuple[Cell, int] | None = None  # A long climb under way has its goal and the levels already made.
    span: int = 1
    gait: Gait = WALKING
    astride: bool = (
        False  # It stands across a cliff, as when the GM has raised one under it, and must be able to step off.
    )

    def ground(self, field: Battlefield) -> Battlefield:
        return ground_for(field, self.gait, self.span, self.astride)


class Way(NamedTuple):
    """The fields are in the order of merit: of two ways, the one with less of the first that differs is taken."""

    cost: int
    free_attacks: int
    climbs: int
    steps: int
    rises: int
    diagonals: int
    struck_by: int  # Each of the walker's strikers has a bit here, since none strikes twice.
    cell: Cell  # It ends here, by a stride whose other fields follow.
    price: int
    diagonal: bool
    up: bool
    climb: int
    before: "Way | None"

    @property
    def strides(self) -> list[Stride]:
        way, found = self, []
        while way.before:
            found.append(Stride(way.cell, way.price, way.diagonal, way.up, way.climb))
            way = way.before
        return found[::-1]


def ways(field: Battlefield, walker: Walker, most: int) -> dict[Cell, Way]:
    """Find the best way to each cell that costs no more than `most`."""
    # Figures out of reach change nothing, and without them the same search comes up again and again.
    (x, y), far = walker.start, most + walker.span - 1
    barred = frozenset([cell for cell in walker.barred if -most <= cell.x - x <= most and -most <= cell.y - y <= most])
    strikers = frozenset(
        [cells for cells in walker.strikers for at in cells if -far <= at.x - x <= far and -far <= at.y - y <= far]
    )
    return (short_ways if most <= SHORT else long_ways)(field, replace(walker, barred=barred, strikers=strikers), most)


def way_to(field: Battlefield, walker: Walker, goal: Cell, most: int | None = None) -> Way | None:
    """Find the best way to one cell, however long. The search widens by stages, so a single step is quick."""
    dearest_stride = PACE_A_LEVEL * HIGHEST_LEVEL
    reach = distance(walker.start, goal) * 3 // 2 + 1
    while goal not in (found := ways(field, walker, reach)):
        if (most and reach >= most) or max(way.cost for way in found.values()) + dearest_stride <= reach:
            return None
        reach *= 2
    return found[goal]


def _search(field: Battlefield, walker: Walker, most: int) -> dict[Cell, Way]:
    """This is the hottest loop of a battle, so it works on numbered cells and makes a `Way` only of a winner."""
    best: dict[Cell, Way] = {}
    terrain, width = _terrain(walker.ground(field)), field.width + 2
    # A cell is settled twice: with the next diagonal cheap, and with it dear. Each time has the most worth paying.
    limits = [most] * len(terrain), [most] * len(terrain)
    for cell in filter(field.__contains__, walker.barred):
        limits[False][_number(cell, width)] = limits[True][_number(cell, width)] = _CLOSED
    pressed = [0] * len(terrain)  # Each cell has a bit for each striker who reaches it.
    for n, striker in enumerate(sorted(walker.strikers)):
        for cell in filter(field.__contains__, spots_over_any(cells_in_reach(field, striker), walker.span)):
            pressed[_number(cell, width)] |= 1 << n
    limits[walker.odd][_number(walker.start, width)] = 0
    # An entry has the fields of a `Way`, and so sorts as one.
    heap: list[tuple[Any, ...]] = [(0, 0, 0, 0, 0, 0, 0, walker.start, 0, False, False, 0, None)]
    known_exits, make = _known_exits(terrain, width, walker.may_rise, walker.may_climb), tuple.__new__
    began_odd, begun, cells = walker.odd, walker.begun, _numbered_cells(width)
    while heap:
        cost, _, climbs, steps, rises, diagonals, struck_by, cell, _, _, _, _, _ = entry = heappop(heap)
        x, y = cell
        here, odd = (y + 1) * width + x + 1, began_odd != diagonals % 2
        if limits[odd][here] == _CLOSED:
            continue
        limits[odd][here] = _CLOSED
        way = make(Way, entry)  # A named tuple's own constructor is a Python function, and is far slower.
        best.setdefault(cell, way)
        if cost == most:
            continue
        if begun:
            exits = _exits(terrain, width, walker, cell, odd)
        elif not (exits := known_exits[odd].get(here, ())):
            exits = known_exits[odd][here] = _exits(terrain, width, walker, cell, odd)
        beside, straight, turned = pressed[here], limits[odd], limits[not odd]
        for offset, _, _, price, diagonal, up, climb in exits:
            if (paid := cost + price) <= (limit := turned if diagonal else straight)[there := here + offset]:
                limit[there] = paid
                struck = struck_by | (beside & ~pressed[there]) if beside else struck_by
                heappush(heap, (
                    paid, struck and struck.bit_count(), climbs + (climb > 0), steps + 1, rises + up,
                    diagonals + diagonal, struck, cells[there], price, diagonal, up, climb, way,
                ))  # fmt: skip
    return best


short_ways, long_ways = lru_cache(maxsize=1024)(_search), lru_cache(maxsize=32)(_search)


def strides_from(ground: Battlefield, walker: Walker, here: Cell, odd: bool) -> list[Stride]:
    """The ground is the walker's own."""
    exits = _exits(_terrain(ground), ground.width + 2, walker, here, odd)
    return [
        Stride(cell, cost, diagonal, up, climb)
        for _, dx, dy, cost, diagonal, up, climb in exits
        if (cell := Cell(here.x + dx, here.y + dy)) not in walker.barred
    ]


def plain_exits(field: Battlefield, here: Cell) -> "Sequence[Exit]":
    """List the steps from a cell for one who may rise and climb, and has nobody in his way."""
    return _exits(_terrain(field), field.width + 2, _ANYBODY, here, False)


_ANYBODY = Walker(Cell(0, 0))
Exit = tuple[int, int, int, int, bool, bool, int]
"""This is a stride from any cell: what it adds to the cell's number, column and row, and the rest as in `Stride`."""


def _number(cell: Cell, width: int) -> int:
    return (cell.y + 1) * width + cell.x + 1


@lru_cache(maxsize=8)
def _numbered_cells(width: int) -> Memo[int, Cell]:
    return Memo(lambda number: Cell(number % width - 1, number // width - 1))


@lru_cache(maxsize=32)
def _terrain(field: Battlefield) -> bytes:
    """Give each cell a byte, of its level and roughness, inside a border of walls."""
    width = field.width + 2
    terrain = bytearray([WALL]) * (width * (field.height + 2))
    for y in range(field.height):
        first = _number(Cell(0, y), width)
        terrain[first : first + field.width] = field.levels[y * field.width : (y + 1) * field.width]
    for cell in filter(field.__contains__, field.rough):
        terrain[_number(cell, width)] |= _ROUGH
    return bytes(terrain)


@lru_cache(maxsize=32)
def _known_exits(terrain: bytes, width: int, may_rise: bool, may_climb: bool) -> list[dict[int, Sequence[Exit]]]:
    """Searches of the same ground fill these in, by cell: one with the next diagonal cheap, and one with it dear."""
    return [{}, {}]


def _exits(terrain: bytes, width: int, walker: Walker, here: Cell, odd: bool) -> Sequence[Exit]:
    top = here.y * width + here.x
    middle, bottom = top + width, top + 2 * width
    patch = terrain[top : top + 3] + terrain[middle : middle + 3] + terrain[bottom : bottom + 3]
    exits = exits_of_patch(patch, width, odd, walker.may_rise, walker.may_climb)
    if not walker.begun or here != walker.start:
        return exits
    (goal, behind), eased = walker.begun, [*exits]
    for n, (offset, dx, dy, _, diagonal, up, climb) in enumerate(exits):
        if climb and (here.x + dx, here.y + dy) == goal:
            levels = max(1, climb - behind)
            eased[n] = offset, dx, dy, PACE_A_LEVEL * levels, diagonal, up, levels
    return eased


@lru_cache(maxsize=8192)
def exits_of_patch(patch: bytes, width: int, odd: bool, may_rise: bool, may_climb: bool) -> tuple[Exit, ...]:
    """List the steps that the ground allows from the middle of nine cells. A map has few different patches."""
    found, levels, middle = list[Exit](), [each & ~_ROUGH for each in patch], len(patch) // 2
    for dx, dy in DIRECTIONS:
        there = middle + 3 * dy + dx
        # On a straight step these are the two cells themselves; on a diagonal, those beside the corner.
        flanks = levels[middle + dx], levels[middle + 3 * dy]
        rise, offset = levels[there] - levels[middle], dy * width + dx
        walled = WALL in (levels[there], *flanks) or min(flanks) - levels[middle] > HIGHEST_STEP
        if walled or (rise > 0 and not may_rise):
            continue
        if -DEEPEST_DROP <= rise <= HIGHEST_STEP:
            diagonal = bool(dx and dy)
            cost = (2 if diagonal and odd else 1) * (2 if patch[there] & _ROUGH else 1)
            found.append((offset, dx, dy, cost, diagonal, rise > 0, 0))
        elif may_climb:
            found.append((offset, dx, dy, PACE_A_LEVEL * abs(rise), False, rise > 0, abs(rise)))
    return tuple(found)
