"""A move played cell by cell, with all that may interrupt it (G15-G17, G34)."""

from functools import partial
from itertools import accumulate

from core.model.cell import Cell
from core.model.grid import Figure
from core.model.phrase import Atom, Masked, say
from core.rules.characters.secrets import masked_number
from core.rules.grid.actions import spend_pace
from core.rules.grid.attacking.openings import on_guard_against
from core.rules.grid.field import field_of
from core.rules.grid.figures import able_near, enemies, put_at
from core.rules.grid.footprints import footprint, has_room, names_touching, span_of
from core.rules.grid.manoeuvres.holds import let_go
from core.rules.grid.moving.expectations import as_expected, is_surprised
from core.rules.grid.moving.gaits import WALKING
from core.rules.grid.moving.pace import pace_left
from core.rules.grid.moving.routes import Route
from core.rules.grid.moving.strides import PACE_A_LEVEL, Stride
from core.rules.grid.reactions.free_attacks import first_strikes, free_attacks
from core.rules.grid.reactions.prepared import SightTracker, prepared_fire
from core.rules.grid.reactions.watch import overwatch
from core.rules.grid.seeing.ambush import hiding_next_to, known_occupied_cells, spring_ambush
from core.rules.grid.seeing.awareness import notice_enemies
from core.rules.grid.seeing.in_sight import has_fog
from core.rules.grid.seeing.memory import look_around
from core.rules.step import Step


class MoveInProgress:
    """This plays one figure's move. The log gets one line for each stretch that nothing interrupts."""

    def __init__(
        self, step: Step, figure: Figure, route: Route, *, tireless: bool = False, charging: bool = False
    ) -> None:
        """A figure that the GM has forced past its Pace is `tireless`."""
        self._step, self._figure, self._tireless = step, figure, tireless
        self._record = step.game.heroes.get(figure.sheet_id) or figure
        self.gait, self._span = route.gait, span_of(step.game, figure)
        self._lookout = SightTracker(step.game, figure, holds_fire=charging or figure.id in step.holding_fire)
        self._guards, self._came_from = on_guard_against(step.game, figure), figure.cell
        self._expected, self._in_fog = as_expected(step.game, figure), has_fog(step.game)
        near = able_near(step.game, figure, len(route.strides) + 1)
        self._friends = known_occupied_cells(self._expected, figure, near if self._expected is step.game else None)
        self._start = figure.cell
        self._untold: list[Stride] = []
        # Nobody else moves, hides or begins a watch meanwhile, so the field is searched once and not at each stride.
        self._by_foes = names_touching(step.game, figure, enemies(step.game, figure, near))
        self._waylayers = [each for each in step.game.figures.values() if each.hidden or each.turn.alert.watching]
        self._holds_on = figure.id in [each.held_by for each in near]
        self._paces: dict[tuple[int, int | None, bool], int] = {}
        self._last_free = (figure.cell, figure.turn.spent, figure.turn.diagonals)

    def along(self, strides: list[Stride]) -> bool:
        """Take the strides, and tell whether the figure got to the end and may go further."""
        figure, taken = self._figure, 0
        free = not self._finds_ambush()
        while free and taken < len(strides) and self._can_afford(strides[taken:]):
            stride = strides[taken]
            if self._in_fog and is_surprised(self._step.game, self._expected, figure, stride.cell):
                break
            struck = len(figure.turn.alert.struck_by)
            if not self.break_away(stride):
                break
            if len(figure.turn.alert.struck_by) > struck and not self._can_afford(strides[taken:]):
                break
            pay_for(self._step, figure, stride)
            put_at(figure, stride.cell)
            self._untold.append(stride)
            if self.may_stop_at(stride.cell):
                self._last_free = (stride.cell, figure.turn.spent, figure.turn.diagonals)
            taken += 1
            free = self.arrive()
        self._halt()
        if self._able and figure.cell != self._last_free[0]:
            cell, figure.turn.spent, figure.turn.diagonals = self._last_free
            start = figure.cell
            put_at(figure, cell)
            self._step.tell("react.steps-back", "G6", who=figure, start=start, cell=cell)
        elif self._able and taken < len(strides):
            self._step.tell("react.stops", "G6", who=figure, cell=figure.cell, left=self._pace_told)
        return free and taken == len(strides)

    def within_pace(self, strides: list[Stride]) -> list[Stride]:
        """Cut the way at the last free cell that the Pace lasts to."""
        left, costs = self._pace_left if strides else 0, accumulate(stride.cost for stride in strides)
        ends = [n + 1 for n, cost in enumerate(costs) if cost <= left and self.may_stop_at(strides[n].cell)]
        return strides[: max(ends, default=0)]

    def may_stop_at(self, spot: Cell) -> bool:
        """A way may lead through a friend, or a large flier's over a cliff's edge, but it cannot end there."""
        return spot not in self._friends and (self._span == 1 or has_room(field_of(self._step.game), spot, self._span))

    def break_away(self, stride: Stride) -> bool:
        """Take the free attacks for leaving a cell, and tell whether the figure is still on its feet."""
        if self._holds_on:
            let_go(self._step, self._figure)
        if self._figure.at in self._by_foes:
            free_attacks(self._step, self._figure, stride.cell, self._halt)
        return self._able

    def arrive(self) -> bool:
        """Play the reactions to reaching a cell, and tell whether the figure may go on.

        Overwatch comes first, so that an ambush on watch keeps the drop.
        """
        if self._in_fog:
            look_around(self._step.game)
            notice_enemies(self._step.game)
        if self._waylayers:
            cells = [*footprint(self._step.game, self._figure)]
            overwatch(self._step, self._figure, cells, "watch.interrupts", self._halt)
        found = bool(self._waylayers) and self._able and self._finds_ambush()
        if self._guards:
            first_strikes(self._step, self._figure, self._guards, self._came_from, self._halt)
            self._came_from = self._figure.cell
        if self._lookout.enemies and self._able:
            prepared_fire(self._step, self._figure, self._lookout, self._halt)
        return self._able and not found and (self._tireless or self._figure.turn.done != "moving")

    @property
    def _able(self) -> bool:
        return self._record.status == "ok"

    @property
    def _pace_left(self) -> int:
        """Only a roll can change his Pace on the way, so it is not worked out again for each stride."""
        turn = self._figure.turn
        since = len(self._step.tape.dice), turn.run, turn.done == "moving"
        if since not in self._paces:
            if not (left := pace_left(self._step.game, self._figure, gait=self.gait)):
                return 0
            self._paces[since] = left + turn.spent
        return max(0, self._paces[since] - turn.spent)

    @property
    def _pace_told(self) -> Atom | Masked:
        return masked_number(self._step.game, self._figure, partial(pace_left, gait=self.gait))

    def _can_afford(self, strides: list[Stride]) -> bool:
        """Tell whether the Pace lasts to the next free cell. A figure hurt on the way has less than it planned with."""
        cost = 0
        for stride in strides:
            cost += stride.cost
            if self.may_stop_at(stride.cell):
                break
        return self._tireless or cost <= self._pace_left

    def _finds_ambush(self) -> bool:
        found = hiding_next_to(self._step.game, self._figure) if self._waylayers else []
        for enemy in found:
            self._halt()
            spring_ambush(self._step, enemy)
        return bool(found)

    def _halt(self) -> None:
        step, figure, strides = self._step, self._figure, self._untold
        if not strides or step.headless:
            return
        cost, left = sum(stride.cost for stride in strides), self._pace_told
        via = [stride.cell for stride in strides[:-1]]
        rule = "B7" if figure.turn.split and figure.turn.actions else "G6"
        step.tell("move.moved", rule, via=via, who=figure, start=self._start, cell=figure.cell, cost=cost, left=left)
        if self.gait != WALKING:
            step.tell("move.by-gait", "M9", who=figure, gait=say(f"gait.{self.gait.name}"))
        if levels := sum(stride.climb for stride in strides):
            step.tell("move.climbed", "G8", who=figure, n=levels, cost=PACE_A_LEVEL * levels)
        self._start, self._untold = figure.cell, []


def pay_for(step: Step, figure: Figure, stride: Stride) -> None:
    spend_pace(step, figure, stride.cost)
    figure.turn.walked += 1
    figure.turn.diagonals += stride.diagonal
    figure.turn.stepped_up |= stride.up
    figure.turn.climbed |= stride.climb > 0
