"""The cheapest ways across a field (G6-G8)."""

from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush

from msgspec import Struct
from msgspec.structs import replace

from core.model.cell import Cell
from core.model.memo import Memo
from core.rules.grid.field import Battlefield, distance
from core.rules.grid.figures import cells_in_reach
from core.rules.grid.footprints import Footprint, spots_over_any
from core.rules.grid.moving.gaits import WALKING, Gait, ground_for
from core.rules.grid.moving.strides import PACE_A_LEVEL, Exit, Stride, exits_of_patch, patch_at

HIGHEST_LEVEL = 9
SHORT = 8
"""A search of up to this much Pace is small enough to cache many of."""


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


_CLIMB, _UP, _DIAGONAL, _PRICE = 0, 4, 5, 6
_NODE, _DIAGONALS, _RISES, _STEPS, _CLIMBS, _FREE_ATTACKS, _COST = range(11, 165, 22)
"""A way's merit is one number, with its fields at these bits, so that to extend and compare ways takes two operations.

Of two ways, the one with less in the highest field that differs is taken. The four lowest are its last stride. A node
is a cell's number doubled, and 1 more if the next diagonal is dear.
"""
_FIELD = (1 << 22) - 1
_HINDRANCES = _FIELD << _CLIMBS | _FIELD << _FREE_ATTACKS


class Way(Struct, gc=False):
    merit: int
    cell: Cell  # It ends here.
    before: "Way | None"
    is_plain: bool  # It takes no climb, and gives no free attack.

    @property
    def cost(self) -> int:
        return self.merit >> _COST

    @property
    def free_attacks(self) -> int:
        return self.merit >> _FREE_ATTACKS & _FIELD

    @property
    def climbs(self) -> int:
        return self.merit >> _CLIMBS & _FIELD

    @property
    def steps(self) -> int:
        return self.merit >> _STEPS & _FIELD

    @property
    def diagonals(self) -> int:
        return self.merit >> _DIAGONALS & _FIELD

    @property
    def strides(self) -> list[Stride]:
        way, found = self, []
        while way.before:
            last = way.merit % (1 << _NODE)
            found.append(Stride(way.cell, last >> _PRICE, last >> _DIAGONAL & 1 > 0, last >> _UP & 1 > 0, last % 16))
            way = way.before
        return found[::-1]


def ways(field: Battlefield, walker: Walker, most: int) -> dict[Cell, Way]:
    """Find the best way to each cell that costs no more than `most`."""
    # Figures out of reach change nothing, and without them the same search comes up again and again.
    start, far = walker.start, most + 2 * walker.span - 1
    barred = frozenset([cell for cell in walker.barred if distance(cell, start) <= most])
    strikers = frozenset([cells for cells in walker.strikers for at in cells if distance(at, start) <= far])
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
    """This is Dijkstra's search, and the hottest loop of a battle."""
    best: dict[Cell, Way] = {}
    ground, height = walker.ground(field), field.height + 2
    cells, edges = _cells_of_nodes(height), _edges(ground, walker.may_rise, walker.may_climb)
    pressed = _pressed_cells(field, walker)
    least = {_node(cell, height, odd): -1 for cell in walker.barred if cell in field for odd in (False, True)}
    first = _node(walker.start, height, walker.odd)
    least[first], spent, too_dear = first << _NODE, most << _COST, most + 1 << _COST
    # It takes 4 Pace to gain by a dear diagonal, on a rough one after it. With less left, the first way here is better.
    nearly_spent = most - 3 << _COST
    heap, came_from = [least[first]], dict[int, Way]()
    while heap:
        merit = heappop(heap)
        if least[here := merit >> _NODE & _FIELD] != merit:
            continue
        way = Way(merit, cell := cells[here], came_from.get(here), not merit & _HINDRANCES)
        if cell not in best:
            best[cell] = way
        elif here % 2 and merit >= nearly_spent:
            continue
        if merit >= spent:
            continue
        onward = edges[here]
        if walker.begun and here == first:
            onward = _as_edges(_exits(ground, walker, cell, walker.odd), height, walker.odd)
        if cell in pressed:
            onward = _with_free_attacks(onward, way, here, cells, pressed)
        merit = merit >> _NODE << _NODE
        for offset, added in onward:
            if merit + added < least.get(here + offset, too_dear):
                least[here + offset], came_from[here + offset] = merit + added, way
                heappush(heap, merit + added)
    return best


short_ways, long_ways = lru_cache(maxsize=1024)(_search), lru_cache(maxsize=32)(_search)

_Edge = tuple[int, int]
"""This is what a stride adds to the node, and to the merit."""


def _pressed_cells(field: Battlefield, walker: Walker) -> dict[Cell, int]:
    """Give each cell a bit for each striker who reaches it."""
    pressed = dict[Cell, int]()
    for n, striker in enumerate(walker.strikers):
        for cell in spots_over_any(cells_in_reach(field, striker), walker.span):
            pressed[cell] = pressed.get(cell, 0) | 1 << n
    return pressed


def _with_free_attacks(
    edges: Sequence[_Edge], way: Way, here: int, cells: dict[int, Cell], pressed: dict[Cell, int]
) -> list[_Edge]:
    """Add the attacks of those whose reach a stride leaves. None strikes twice on one way."""
    ready = pressed[way.cell]
    while way.before and not way.is_plain:
        ready &= pressed.get(way.cell, 0) | ~pressed.get(way.before.cell, 0)
        way = way.before
    return [
        (offset, added + ((ready & ~pressed.get(cells[here + offset], 0)).bit_count() << _FREE_ATTACKS))
        for offset, added in edges
    ]


def strides_from(ground: Battlefield, walker: Walker, here: Cell, odd: bool) -> list[Stride]:
    """The ground is the walker's own."""
    return [
        Stride(cell, cost, diagonal, up, climb)
        for dx, dy, cost, diagonal, up, climb in _exits(ground, walker, here, odd)
        if (cell := Cell(here.x + dx, here.y + dy)) not in walker.barred
    ]


def _node(cell: Cell, height: int, odd: bool) -> int:
    """Cells are numbered column after column, inside a border of walls."""
    return 2 * ((cell.x + 1) * height + cell.y + 1) + odd


@lru_cache(maxsize=8)
def _cells_of_nodes(height: int) -> Memo[int, Cell]:
    return Memo(lambda node: Cell(node // 2 // height - 1, node // 2 % height - 1))


@lru_cache(maxsize=32)
def _edges(field: Battlefield, may_rise: bool, may_climb: bool) -> Memo[int, Sequence[_Edge]]:
    def of_patch(key: tuple[bytes, bool]) -> Sequence[_Edge]:
        return _as_edges(exits_of_patch(*key, may_rise, may_climb), height, key[1])

    height, by_patch = field.height + 2, Memo(of_patch)
    cells = _cells_of_nodes(height)
    return Memo(lambda node: by_patch[patch_at(field, *cells[node]), node % 2 == 1])


def _as_edges(exits: Sequence[Exit], height: int, odd: bool) -> Sequence[_Edge]:
    edges = list[_Edge]()
    for dx, dy, price, diagonal, up, climb in exits:
        offset = 2 * (dx * height + dy) + diagonal * (-1 if odd else 1)
        stride = price << _PRICE | diagonal << _DIAGONAL | up << _UP | climb << _CLIMB
        counts = price << _COST | (climb > 0) << _CLIMBS | 1 << _STEPS | up << _RISES | diagonal << _DIAGONALS
        edges.append((offset, counts + (offset << _NODE) + stride))
    return edges


def _exits(ground: Battlefield, walker: Walker, here: Cell, odd: bool) -> Sequence[Exit]:
    exits = exits_of_patch(patch_at(ground, *here), odd, walker.may_rise, walker.may_climb)
    if not walker.begun or here != walker.start:
        return exits
    (goal, behind), eased = walker.begun, [*exits]
    for n, (dx, dy, _, diagonal, up, climb) in enumerate(exits):
        if climb and (here.x + dx, here.y + dy) == goal:
            levels = max(1, climb - behind)
            eased[n] = dx, dy, PACE_A_LEVEL * levels, diagonal, up, levels
    return eased
