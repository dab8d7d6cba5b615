"""Tables of what one figure could do to another: by their places, and by their profiles. Each is kept for all runs."""

from functools import cache, lru_cache, partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from core.autopilot.grid.attack_modes import WILD_RISK, AttackNumbers, worth
from core.autopilot.grid.profiles import Arms, Loadout, Profile, Protection
from core.model.cell import Cell, square
from core.model.events import SUCCESS
from core.model.grid import Posture
from core.model.memo import Memo
from core.rules.grid.attacking.templates import CONE_LENGTH
from core.rules.grid.field import Battlefield, distance
from core.rules.grid.footprints import gap, nearest_cells
from core.rules.grid.seeing.cover import POSTURE_COVER, Stance
from core.rules.grid.seeing.sight import best_line

RELOADING = 0.5
"""An attack that needs a reload first takes two turns."""
CHARGE = 0.7
"""An enemy who has yet to close may pick somebody else."""

Footing = Literal["moved", "still", "aimed"]
Covers = Memo[Cell, int | None]
"""This maps our figure's spot to the cover or the penalty on a line of fire, or to None where there is no line."""
Worths = Memo[int, Memo[int, float]]
"""This maps a shot's penalty, and then its distance, to what the best attack is worth."""


class CoverWorth(Struct, frozen=True, cache_hash=True):
    """This is what the options make of cover (S4)."""

    by_grade: tuple[int, ...]
    prone_from: int

    def of_posture(self, posture: Posture, away: int) -> int:
        return 0 if posture == "prone" and away < self.prone_from else self.by_grade[POSTURE_COVER[posture]]


class Ground(Struct, frozen=True, cache_hash=True):
    """This is what a cell does to a shot at one who stands on it."""

    cover: CoverWorth
    shelter: int
    light: int  # a penalty
    seen_from: float  # how far off he can be made out


@lru_cache(maxsize=1024)
def ranges_to(foe: Cell, span: int, our_span: int) -> Memo[Cell, int]:
    if span == 1 == our_span:
        return Memo(partial(distance, foe))
    return Memo(lambda spot: gap(square(spot, our_span), square(foe, span)))


@lru_cache(maxsize=2048)
def fire_at(field: Battlefield, foe: Stance, ground: Ground, span: int, our_span: int) -> Covers:
    """Tabulate the whole penalty of our shot, for cover and light."""

    def penalty(spot: Cell) -> int | None:
        if (away := ranges[spot]) > ground.seen_from:
            return None
        ours, theirs = facing(spot, our_span, foe.cell, span)
        cover = _cover(field, ground.cover, ours, foe if span == 1 else replace(foe, cell=theirs), away)
        return None if cover is None else ground.light - max(cover, ground.shelter)

    ranges = ranges_to(foe.cell, span, our_span)
    return Memo(penalty)


@lru_cache(maxsize=2048)
def fire_from(
    field: Battlefield, worths: CoverWorth, foe: Cell, span: int, our_span: int, posture: Posture, leaning: bool
) -> Covers:
    """Tabulate the cover that the heights and our posture give against his shot."""

    def cover(spot: Cell) -> int | None:
        ours, theirs = facing(spot, our_span, foe, span)
        return _cover(field, worths, theirs, _stance(field, ours, posture, leaning), ranges[spot])

    ranges = ranges_to(foe, span, our_span)
    return Memo(cover)


@lru_cache(maxsize=16)
def open_ground(field: Battlefield, sheltered: frozenset[Cell]) -> Memo[Cell, bool]:
    """Mark the cells that have no cover, and nothing higher or lower beside them."""
    return Memo(lambda cell: cell not in sheltered and {*map(field.level, field.beside(cell))} == {field.level(cell)})


@lru_cache(maxsize=16)
def worth_trying(field: Battlefield, sheltered: frozenset[Cell]) -> Memo[Cell, bool]:
    """One cell of open ground is much like the next, so every other one is left out."""
    is_open = open_ground(field, sheltered)
    return Memo(lambda cell: sum(cell) % 2 == 1 or not is_open[cell])


def facing(spot: Cell, span: int, other: Cell, its_span: int) -> tuple[Cell, Cell]:
    """Return the nearest cells of two figures (M13)."""
    return (spot, other) if span == 1 == its_span else nearest_cells(square(spot, span), square(other, its_span))


@lru_cache(maxsize=1024)
def _stance(field: Battlefield, cell: Cell, posture: Posture, leaning: bool) -> Stance:
    return Stance(cell, posture, tuple(field.around(cell)) if leaning else ())


def _cover(field: Battlefield, worths: CoverWorth, eye: Cell, mark: Stance, away: int) -> int | None:
    line = best_line(field, Stance(eye), mark, ())
    if line.blocked_by:
        return None
    return max(worths.by_grade[line.cover], worths.of_posture(mark.posture, away))


@lru_cache(maxsize=2048)
def shots(ours: Loadout, foe: Protection, footing: Footing) -> Worths:
    guns = [(arm, 1 if loaded else RELOADING, foe.against(arm)) for arm, loaded in ours.ready if not arm.melee]
    aimed, still, cancels = footing == "aimed", footing != "moved", ours.aim_cancels

    @cache
    def best(penalty: int, blows: tuple[AttackNumbers | None, ...]) -> float:
        most = 0.0
        for (arm, share, defences), blow in zip(guns, blows, strict=True):
            if blow:
                bonus = penalty + arm.steady * still + (arm.aim(blow, penalty, defences, cancels) if aimed else 0)
                most = max(most, share * worth(blow, bonus, SUCCESS, defences))
        return most

    bands = _bands(ours)
    return Memo(lambda penalty: Memo(lambda away: best(penalty, bands[away])))


@lru_cache(maxsize=512)
def _bands(ours: Loadout) -> Memo[int, tuple[AttackNumbers | None, ...]]:
    guns = [arm for arm, _ in ours.ready if not arm.melee]
    return Memo(lambda away: tuple(arm.blow_at(away) for arm in guns))


@lru_cache(maxsize=4096)
def blow_worth(ours: Loadout, foe: Profile, away: int, bonus: int) -> float:
    blades = (arm for arm, _ in ours.ready if arm.melee and away <= 1 + arm.reach)
    blows = (worth(arm.blow, bonus, foe.parry, foe.protection.against(arm)) - WILD_RISK * arm.wild for arm in blades)
    return max(blows, default=0.0)


@lru_cache(maxsize=2048)
def wanted_range(ours: Loadout, foe: Profile) -> int:
    """Return the short range of our best gun, or our reach if we do far better in melee."""
    guns, against = (arm for arm, _ in ours.ready if not arm.melee), foe.protection.against
    each = ((worth(arm.blow, 0, SUCCESS, against(arm)), arm.weapon.range or (CONE_LENGTH // 2,)) for arm in guns)
    shot, ranges = max(each, default=(0.0, (0,)))
    return ranges[0] if 2 * shot > blow_worth(ours, foe, 1, 0) else ours.reach


@lru_cache(maxsize=2048)
def threats(foe: Arms, pace: int, us: Protection, parry: int) -> Worths:
    """Nobody counts an enemy's rounds, so all his arms are taken to be loaded."""
    arms = [arm for arm in foe.modes if not arm.wild]
    guns = [(arm, us.against(arm)) for arm in arms if not arm.melee]
    blows = [(arm.reach, worth(arm.blow, 0, parry, us.against(arm))) for arm in arms if arm.melee]

    def harm(penalty: int, away: int) -> float:
        most = 0.0
        for reach, blow in blows:
            if away <= pace + 1 + reach:
                most = max(most, blow if away == 1 else CHARGE * blow)
        for arm, defences in guns if away > 1 else ():
            if shot := arm.blow_at(away):
                most = max(most, worth(shot, penalty, SUCCESS, defences))
        return most

    return Memo(lambda penalty: Memo(lambda away: harm(penalty, away)))
