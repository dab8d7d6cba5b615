"""What a cell is worth to a figure: the harm that it could do from there, less the harm that it would be open to."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from heapq import heapify, heappop, heappush
from math import inf, sqrt

from msgspec import Struct

from core.autopilot.grid import duels
from core.autopilot.grid.distances import Distances, distances_for
from core.autopilot.grid.duels import RELOADING, Covers, Footing, Worths
from core.autopilot.grid.fighter import Fighter
from core.autopilot.grid.profiles import Profile, improved
from core.autopilot.grid.survey import Survey
from core.model.cell import Cell, square
from core.model.grid import Figure, Posture
from core.model.memo import Memo
from core.rules.grid.field import distance
from core.rules.grid.figures import in_melee_reach
from core.rules.grid.footprints import cells_around
from core.rules.grid.moving.postures import PRONE_IN_MELEE

FOES_CONSIDERED = 4
MARKS_CONSIDERED = 3
SHORTLIST, IN_THE_OPEN = 6, 2
"""So many cells have their danger worked out, and at most so many of those are on open ground."""
MOST_WEIGHED = 12
"""Once a cell has an attack, no more than so many have theirs worked out."""
FEW_CELLS = 24
MOST_SIGHT_LINES = 2
"""Once a cell has a shot, no more than this many lines of sight are drawn from it."""
CAUTION = 0.8
"""Harm to the figure itself counts this much, against the same harm to an enemy."""
CAUTION_DECAY = 0.9
"""Caution shrinks by this each round, and the pull grows by it, so that no two sides sit a battle out."""
DECAY_ROUNDS = 30
PULL = 0.02
"""Each cell between a figure and the range that it wants costs this, or twice this if it must close to melee."""
LEAST_GAIN = 0.03
"""A figure moves only if it gains at least this much."""
OUT_OF_SIGHT = -7
"""Being out of sight counts as this much cover, since an enemy may walk to where he has a shot."""
SHAKEN_THREAT = 0.5
DETOUR = 1.5
"""A route is good enough if it is no more than this many times the straight distance."""


def may_be_charged(me: Fighter, foes: Iterable[Fighter]) -> bool:
    """Tell whether an enemy could walk up and strike in his next turn, which wastes an aim and punishes lying down."""
    return any(distance(me.cell, foe.cell) <= foe.profile.pace + 1 for foe in foes)


_Mark = tuple[Fighter, Memo[Cell, int], Memo[int, float], Covers, Worths]
"""An enemy comes with his ranges, the most that a shot at each is worth, and a shot's penalties and worths."""
_Threat = tuple[Memo[Cell, int], Covers, Worths, float]


class _Aims(Struct):
    """This is what a figure wants of a cell, apart from safety."""

    to_goal: Distances
    share: float  # So much of an attack's worth counts.
    wanted: int  # It wants this range.
    drag: float  # Each cell beyond that costs this.
    search: float  # Where it has no attack, each cell to the enemy costs this.

    def benefit(self, cell: Cell, offence: float) -> float:
        far = self.to_goal[cell]
        if not offence:
            return -self.search * far
        return offence * self.share - ((far - self.wanted) * self.drag if far > self.wanted else 0)


class CellScorer:
    """This scores cells for one figure, and is valid until the next order is played."""

    def __init__(self, survey: Survey, figure: Figure, acting: bool) -> None:
        self.survey, self.me, self.acting = survey, survey.fighter(figure), acting
        self.foes = survey.nearest_foes(figure, FOES_CONSIDERED)
        self._loadout = self.me.loadout
        self._reach = self._loadout.reach
        self._offences: dict[Cell, float] = {}
        self._marks: dict[Footing, list[_Mark]] = {}
        self._threats: dict[Posture, list[_Threat]] = {}

    def best(self, cells: list[Cell]) -> Cell:
        """Pick the best of these cells, or the figure's own if none is better."""
        here, survey = self.me.cell, self.survey
        decay = CAUTION_DECAY ** min(max(0, survey.round - 1), DECAY_ROUNDS)
        # The more friends are about, the less of the enemy's fire comes its way.
        caution = CAUTION * decay / sqrt(max(1, survey.friends_near(here)))
        idle = not self.acting and self.me.figure.shaken
        aims = None if idle else self._aims(PULL / decay)
        staying = aims.benefit(here, self.offence(here)) if aims else 0.0
        best, top = here, staying - caution * self.danger(here) + LEAST_GAIN
        marks, tried, cells = self._marks_when("moved"), 0, self._worth_trying(cells)
        # Cells are tried from the most that they could be worth, so few need their lines of fire drawn.
        heap = self._hopes(cells, marks, aims) if aims else [(0.0, True, cell) for cell in cells]
        heapify(heap)
        is_open, in_the_open, weighed, has_attack = duels.open_ground(survey.field, survey.marked), 0, 0, False
        while heap and -heap[0][0] > top and tried < SHORTLIST:
            loss, is_exact, cell = heappop(heap)
            if (is_bare := is_open[cell]) and in_the_open == IN_THE_OPEN:
                continue
            if aims and not is_exact:
                if weighed < MOST_WEIGHED or not has_attack:
                    offence = self._offences[cell] = self._offence(cell, marks)
                    weighed, has_attack = weighed + 1, has_attack or offence > 0
                    heappush(heap, (-aims.benefit(cell, offence), True, cell))
                continue
            tried, in_the_open = tried + 1, in_the_open + is_bare
            if (score := -loss - caution * self.danger(cell, enough=(-loss - top) / caution)) > top:
                best, top = cell, score
        return best

    def offence(self, cell: Cell) -> float:
        """Estimate the worth of the figure's best attack from a cell."""
        if cell not in self._offences:
            turn = self.me.figure.turn
            still = cell == self.me.cell and not turn.spent
            marks = self._marks_when(("aimed" if turn.aimed else "still") if still else "moved")
            self._offences[cell] = self._offence(cell, marks)
        return self._offences[cell]

    def danger(self, cell: Cell, posture: Posture = "crouching", enough: float = inf) -> float:
        """Estimate the harm that the nearest enemies could do at a cell if all attacked it.

        Counting stops at `enough`.
        """
        if posture not in self._threats:
            self._threats[posture] = self._threats_to(self.me.profile, posture)
        return self._danger(cell, self._threats[posture], enough)

    def danger_with(self, bonus: Mapping[str, int]) -> float:
        """Estimate the danger where the figure stands, were it given these bonuses."""
        return self._danger(self.me.cell, self._threats_to(improved(self.me.profile, (*bonus.items(),)), "crouching"))

    @property
    def is_in_range(self) -> bool:
        """Tell whether the figure has a shot and need go no nearer."""
        return self._reach < self.me.away_from(self.foes[0]) <= self._wanted_range and self.offence(self.me.cell) > 0

    @cached_property
    def to_goal(self) -> Distances:
        """Measure the walk from every cell to the enemy who is nearest on foot."""
        me, best = self.me, None
        for foe in self.foes:
            if best and best[me.cell] <= DETOUR * distance(me.cell, foe.cell):
                break
            to_goal = distances_for(self.survey, me.figure, square(foe.cell, foe.span))
            best = to_goal if not best or to_goal[me.cell] < best[me.cell] else best
        assert best
        return best

    def _worth_trying(self, cells: list[Cell]) -> list[Cell]:
        if len(cells) <= FEW_CELLS:
            return cells
        field = self.survey.field
        at_foes = {cell for foe in self.foes for cell in cells_around(field, square(foe.cell, foe.span))}
        is_worth_it = duels.worth_trying(field, self.survey.marked)
        return [cell for cell in cells if is_worth_it[cell] or cell in at_foes]

    def _hopes(self, cells: list[Cell], marks: list[_Mark], aims: _Aims) -> list[tuple[float, bool, Cell]]:
        """Bound each cell's benefit, as if every enemy were in the open. The bound is negated, for a heap."""
        hopes: list[tuple[float, bool, Cell]] = []
        tables, reach, wanted = [mark[1:3] for mark in marks], self._reach, aims.wanted
        for cell in cells:
            shot = 0.0
            for ranges, at_best in tables:
                if (away := ranges[cell]) <= reach:
                    shot = inf
                elif (most := at_best[away]) > shot:
                    shot = most
            far = aims.to_goal[cell]
            hopes.append((((far - wanted) * aims.drag if far > wanted else 0) - shot * aims.share, False, cell))
        return hopes

    def _aims(self, pull: float) -> _Aims:
        wanted = self._wanted_range
        return _Aims(self.to_goal, 1 if self.acting else RELOADING, wanted, pull if wanted > 2 else 2 * pull, 2 * pull)

    def _offence(self, cell: Cell, marks: list[_Mark]) -> float:
        blow, shot, lines, pressed = 0.0, 0.0, 0, False
        for foe, ranges, at_best, penalties, shots in marks:
            if (away := ranges[cell]) <= self._reach and in_melee_reach(
                self.survey.field, *self.me.facing(foe, cell), self._reach - 1
            ):
                bonus = self.survey.melee_bonus(self.me, foe)
                blow = max(blow, duels.blow_worth(self._loadout, foe.profile, away, bonus))
                pressed |= away == 1
            # A line of sight is slow to draw, so none is drawn where even the least cover would not do.
            if at_best[away] > shot and not pressed and not (shot and lines >= MOST_SIGHT_LINES):
                lines += 1
                if (penalty := penalties[cell]) is not None and (worth := shots[penalty][away]) > shot:
                    shot = worth
        return blow if pressed or blow > shot else shot

    def _marks_when(self, footing: Footing) -> list[_Mark]:
        if not (marks := self._marks.get(footing)):
            marks = self._marks[footing] = []
            for foe in self.foes[:MARKS_CONSIDERED]:
                lines = self.survey.lines_of_fire(self.me, foe)
                shots = duels.shots(self._loadout, foe.profile.protection, footing)
                marks.append((foe, lines.ranges, shots[lines.least_penalty], lines.penalties, shots))
        return marks

    def _danger(self, cell: Cell, threats: list[_Threat], enough: float = inf) -> float:
        total, ground = 0.0, self.survey.ground(cell)
        shelter, light, seen_from = ground.shelter, ground.light, ground.seen_from
        for ranges, covers, worths, share in threats:
            if (away := ranges[cell]) > seen_from or (cover := covers[cell]) is None:
                total += share * worths[OUT_OF_SIGHT][away]
            else:
                total += share * worths[light - (cover if cover > shelter else shelter)][away]
            if total >= enough:
                break
        return total

    def _threats_to(self, profile: Profile, posture: Posture) -> list[_Threat]:
        me, field = self.me, self.survey.field
        parry = profile.parry + PRONE_IN_MELEE * (posture == "prone")
        shows_itself = bool(self.acting or me.figure.turn.used)  # one who attacks stays in sight, ducked or not (G12)
        return [
            (
                duels.ranges_to(foe.cell, foe.span, me.span),
                duels.fire_from(field, self.survey.cover, foe.cell, foe.span, me.span, posture, shows_itself),
                duels.threats(foe.profile.arms, foe.profile.pace, profile.protection, parry),
                SHAKEN_THREAT if foe.profile.shaken else 1,
            )
            for foe in self.foes
        ]

    @property
    def _wanted_range(self) -> int:
        return duels.wanted_range(self._loadout, self.foes[0].profile)
