"""Planning a move: the way that a figure would take, and whether it may (G6-G8)."""

from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from core.model.cell import Cell, cell_named, square
from core.model.errors import AgainstRules, Forbidden, enforce, is_allowed, is_forced
from core.model.game import Game
from core.model.grid import Figure
from core.rules.characters.character import character
from core.rules.grid.actions import can_move, require_move, require_run
from core.rules.grid.field import SHUT, Battlefield, field_of
from core.rules.grid.figures import able_near, enemies, followers_of, require_room
from core.rules.grid.footprints import cells_under, footprints, has_room, span_of, spots_over_any
from core.rules.grid.moving.expectations import as_expected, require_explored
from core.rules.grid.moving.gaits import WALKING, Gait
from core.rules.grid.moving.pace import gaits_of, is_in_water, pace_at_best, pace_left
from core.rules.grid.moving.paths import Walker, Way, strides_from, way_to, ways
from core.rules.grid.moving.strides import PACE_A_LEVEL, Stride
from core.rules.grid.reactions.free_attacks import may_strike
from core.rules.grid.seeing.ambush import known_occupied_cells
from core.rules.grid.whose_turn import is_free_time

LEVELS_A_TURN = 3
LOOK_FURTHER = 20
"""The search goes this far past the figure's Pace, to allow the highest climb and to price a long way."""
ANY_DISTANCE = 1000


class Route(Struct):
    strides: list[Stride]
    pace: int  # The figure has this much to spend; on a run, with the best roll.
    haul: int = 0  # If the last stride is a climb that takes the rest of the turn, it makes this many levels.
    refusal: AgainstRules | None = None
    gait: Gait = WALKING

    @property
    def cost(self) -> int:
        return sum([stride.cost for stride in self.strides])


def plan_move(game: Game, figure: Figure, cells: list[Cell], run: bool = False, mod: int = 0) -> Route:
    """A way that is too long, or ends on a figure, comes with its refusal, so that it can still be shown."""
    require_move(game, figure)
    if (expected := as_expected(game, figure)) is not game:
        # Only the GM gets past this, since a player's order has been tried on his side's own game.
        with suppress(AgainstRules):
            return plan_move(expected, figure, cells, run, mod)
    if is_free_time(game):
        return _plan_freely(game, figure, cells)
    if run:
        require_run(game, figure)
    routes: list[Route] = []
    refusals: list[AgainstRules] = []
    for gait in gaits_of(game, figure):
        try:
            route = _plan(game, figure, cells, gait, run, mod)
        except AgainstRules as refusal:
            refusals.append(refusal)
        else:
            routes += [route] * _suits(game, figure, gait, route.strides)
    if not routes:
        raise refusals[-1]
    return min(routes, key=_merit) if len(routes) > 1 else routes[0]


def land_gait(game: Game, figure: Figure) -> Gait:
    """Give the gait that the ground hinders least. With no Pace to count, that is the best."""
    return max((gait for gait in gaits_of(game, figure) if not gait.needs_water), key=lambda gait: gait[1:])


def _plan_freely(game: Game, figure: Figure, cells: list[Cell]) -> Route:
    """In free time any way is short enough, and a leader may take the cell of one who follows him (X1)."""
    field, gait, others = field_of(game), land_gait(game, figure), known_occupied_cells(game, figure)
    walker, strides = walker_of(game, figure, gait=gait), list[Stride]()
    for cell in cells:
        _require_open(field, figure, walker, others, cell)
        if not (way := way_to(field, walker, cell)):
            raise _why_no_way(field, walker, figure, [cell], 0)
        strides += way.strides
        walker = replace(walker, start=cell)
    if not strides:
        raise AgainstRules("move.there-already", "G6", who=figure, cell=figure.cell)
    route = Route(strides, ANY_DISTANCE, gait=gait)
    if (other := others.get(cells[-1])) and not (other in followers_of(game, figure) and can_move(game, other)):
        route.refusal = AgainstRules("move.taken", "G6", cell=cells[-1], other=other)
    return route


def _merit(route: Route) -> tuple[bool, bool, int]:
    """Of the gaits that get there, the best needs no climb and then leaves the most Pace."""
    return bool(route.refusal), any(stride.climb for stride in route.strides), route.cost - route.pace


def _suits(game: Game, figure: Figure, gait: Gait, strides: list[Stride]) -> bool:
    return not gait.needs_water or is_in_water(game, figure, [figure.cell, *(stride.cell for stride in strides)])


def _plan(game: Game, figure: Figure, cells: list[Cell], gait: Gait, run: bool, mod: int) -> Route:
    field = field_of(game)
    pace = pace_at_best(game, figure, mod, gait) if run else pace_left(game, figure, gait=gait)
    # Most moves are to one cell within the Pace, and nobody further off bears on those.
    near = able_near(game, figure, pace + 1)
    walker, others = walker_of(game, figure, run, gait, near), known_occupied_cells(game, figure, near)
    way = ways(field, walker, pace).get(cells[0]) if len(cells) == 1 else None
    if not way:
        walker, others = walker_of(game, figure, run, gait), known_occupied_cells(game, figure)
    for cell in cells:
        _require_open(field, figure, walker, others, cell)
    strides = way.strides if way else _strides_through(field, walker, cells, pace)
    if strides is None:
        enforce(_why_no_way(field, walker, figure, cells, pace))
        strides = _strides_through(field, replace(walker, may_rise=True, may_climb=True), cells, pace)
    if not strides:
        raise AgainstRules("move.there-already", "G6", who=figure, cell=figure.cell)

    route = _with_long_climb(figure, Route(strides, pace), others, run)
    if (is_too_far := not route.haul and not _fits(route)) and len(cells) == 1 and not run and gait == WALKING:
        route = adjacent_climbs(game, figure).get(cells[0], route)
    if cells[-1] in others:
        route.refusal = AgainstRules("move.taken", "G6", cell=cells[-1], other=others[cells[-1]])
    elif is_too_far and not route.haul:
        route.refusal = _too_far(game, figure, route, cells, run)
    route.gait = gait
    return route


def walker_of(
    game: Game, figure: Figure, run: bool = False, gait: Gait = WALKING, among: list[Figure] | None = None
) -> Walker:
    """It minds the enemies on the whole field, or those `among` some able figures."""
    turn, climb, span = figure.turn, figure.climb, span_of(game, figure)
    known = [each for each in enemies(game, figure, among) if not each.hidden]
    # An enemy whom it overlaps already, as it may in a game older than spans, must not pin it.
    own, barred = set(square(figure.cell, span)), cells_under(game, known)
    if not own.isdisjoint(barred):
        barred = {cell for cells in footprints(game, known) if own.isdisjoint(cells) for cell in cells}
    strikers = [] if is_free_time(game) else [each for each in known if may_strike(each, figure)]
    return Walker(
        start=figure.cell,
        odd=bool(turn.diagonals % 2),
        barred=spots_over_any(barred, span),
        strikers=frozenset(footprints(game, strikers)),
        may_rise=not run and turn.run is None,
        may_climb=not turn.actions,
        begun=(cell_named(climb.to), climb.levels) if climb else None,
        span=span,
        gait=gait._replace(ignores_rough=True) if character(game, figure).has("sure-footed") else gait,
        astride=span > 1 and not has_room(field_of(game), figure.cell, span),
    )


def ways_within_pace(game: Game, figure: Figure, run: bool = False, roll: int | None = None) -> dict[Cell, Way]:
    """Find the best way, by any gait, to each spot with room. A run counts on the best roll unless one is given."""
    field, found = field_of(game), []
    for gait in gaits_of(game, figure):
        hopes = run and roll is None
        pace = pace_at_best(game, figure, gait=gait) if hopes else pace_left(game, figure, run=roll, gait=gait)
        walker = walker_of(game, figure, run, gait, able_near(game, figure, pace + 1))
        reached = ways(field, walker, pace)
        if walker.span > 1:
            reached = {spot: way for spot, way in reached.items() if has_room(field, spot, walker.span)}
        if gait.needs_water:
            reached = {spot: way for spot, way in reached.items() if _suits(game, figure, gait, way.strides)}
        found.append(reached)
    if len(found) == 1:
        return found[0]
    every = (each for reached in found for each in reached.items())
    return dict(sorted(every, key=lambda each: (each[1].climbs, each[1].cost), reverse=True))


def reachable_cells(game: Game, figure: Figure, run: bool = False) -> list[Cell]:
    """List the cells that the figure can be sent to in this turn."""
    reached = ways_within_pace(game, figure, run)
    cells = [cell for cell, way in reached.items() if not way.climbs or _fits(Route(way.strides, way.cost))]
    furthest = max((way.steps for way in reached.values()), default=0)
    others = known_occupied_cells(game, figure, able_near(game, figure, furthest + 1))
    climbs = [] if run else adjacent_climbs(game, figure)
    return [cell for cell in dict.fromkeys([*cells, *climbs]) if cell != figure.cell and cell not in others]


def can_step(game: Game, figure: Figure) -> bool:
    """Tell whether the figure can walk to a cell beside it, which is far quicker than listing all it can reach."""
    walker, others = walker_of(game, figure), known_occupied_cells(game, figure)
    pace = pace_left(game, figure, gait=WALKING)
    strides = strides_from(walker.ground(field_of(game)), walker, figure.cell, walker.odd)
    return any(each.cost <= pace and not each.climb and each.cell not in others for each in strides)


def adjacent_climbs(game: Game, figure: Figure) -> dict[Cell, Route]:
    """Return the climbs next to the figure that take the rest of its turn.

    They are allowed even if a way round costs less.
    """
    if WALKING not in gaits_of(game, figure):
        return {}
    walker, pace = walker_of(game, figure, among=able_near(game, figure, 2)), pace_left(game, figure, gait=WALKING)
    strides = strides_from(walker.ground(field_of(game)), walker, walker.start, walker.odd)
    routes = {stride.cell: _with_long_climb(figure, Route([stride], pace), {}, False) for stride in strides}
    return {cell: route for cell, route in routes.items() if route.haul}


def _fits(route: Route) -> bool:
    return route.cost <= route.pace and not [each for each in route.strides if each.climb > LEVELS_A_TURN]


def _with_long_climb(figure: Figure, route: Route, others: dict[Cell, Figure], run: bool) -> Route:
    """A whole turn climbs 3 levels at any Pace, and a higher climb is begun with the Pace that is left (G8)."""
    *approach, last = route.strides
    if run or not last.climb:
        return route
    walk = Route(approach, route.pace)
    if _fits(route) or not _fits(walk) or (approach and approach[-1].cell in others):
        return route
    if not approach and not figure.turn.spent:
        route.haul = min(last.climb, LEVELS_A_TURN)
    elif last.climb > LEVELS_A_TURN:
        route.haul = min((route.pace - walk.cost) // PACE_A_LEVEL, LEVELS_A_TURN)
    return route


def _strides_through(field: Battlefield, walker: Walker, cells: list[Cell], pace: int) -> list[Stride] | None:
    strides, further = list[Stride](), ANY_DISTANCE if is_forced() else LOOK_FURTHER
    for cell in cells:
        way = ways(field, walker, pace).get(cell) or ways(field, walker, pace + further).get(cell)
        if way is None:
            return None
        if way.steps:
            strides += way.strides
            walker = replace(walker, start=cell, odd=walker.odd != bool(way.diagonals % 2), begun=None)
            pace = max(0, pace - way.cost)
    return strides


def _require_open(field: Battlefield, figure: Figure, walker: Walker, others: dict[Cell, Figure], cell: Cell) -> None:
    field.require(cell)
    require_explored(field, cell)
    if not field.is_floor(cell):
        raise AgainstRules("move.shut" if field.glyph(cell) == SHUT else "move.wall", "G6", cell=cell)
    require_room(field, figure, cell, walker.span)
    if cell in walker.barred:
        raise AgainstRules("move.taken", "G6", cell=cell, other=others[cell])


def _why_no_way(field: Battlefield, walker: Walker, figure: Figure, cells: list[Cell], pace: int) -> AgainstRules:
    if not walker.may_rise and _strides_through(field, replace(walker, may_rise=True), cells, pace):
        return Forbidden("move.run-uphill", "G7", who=figure, cell=cells[-1])
    if not walker.may_climb and _strides_through(field, replace(walker, may_climb=True), cells, pace):
        return Forbidden("move.climb-after-action", "G8", who=figure, cell=cells[-1])
    if walker.span > 1 and _strides_through(field, replace(walker, span=1, barred=frozenset()), cells, pace):
        return AgainstRules("move.too-narrow", "M13", who=figure, cell=cells[-1], span=walker.span)
    return AgainstRules("move.no-way", "G6", who=figure, cell=cells[-1])


def _too_far(game: Game, figure: Figure, route: Route, cells: list[Cell], run: bool) -> AgainstRules:
    if long := next((stride for stride in route.strides if stride.climb > LEVELS_A_TURN), None):
        return Forbidden("move.long-climb", "G8", who=figure, cell=long.cell, n=long.climb)
    key, rule = ("move.too-far-to-run", "G7") if run and figure.turn.run is None else ("move.too-far", "G6")
    if not run and may_run(game, figure) and len(cells) == 1 and cells[0] in reachable_cells(game, figure, run=True):
        key = "move.too-far-to-walk"
    return Forbidden(key, rule, who=figure, cell=cells[-1], cost=route.cost, left=route.pace)


def may_run(game: Game, figure: Figure) -> bool:
    return is_allowed(require_run, game, figure)
