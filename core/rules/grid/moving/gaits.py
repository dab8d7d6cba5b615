"""The ways in which a figure may move, each with its own Pace and its own view of the ground (M9)."""

from functools import lru_cache
from typing import NamedTuple

from core.rules.characters.character import Character
from core.rules.grid.field import WALL, Battlefield
from core.rules.grid.footprints import spots_of


class Gait(NamedTuple):
    name: str  # A rule that is on this word grants it, and what the rule adds is its Pace.
    ignores_heights: bool = False
    ignores_rough: bool = False
    needs_water: bool = False  # A map's water is its rough ground.


WALKING = Gait("walking")
GAITS = (
    Gait("flight", ignores_heights=True, ignores_rough=True),
    Gait("burrowing", ignores_heights=True, ignores_rough=True),
    Gait("wall-walking", ignores_heights=True),
    Gait("swim", ignores_rough=True, needs_water=True),
)
_OF_MOVING = ("pace", "half-move", *(gait.name for gait in GAITS))


def paces_of(who: Character) -> dict[Gait, int]:
    """Give the Pace of each gait worth trying, the fastest first. What slows a walk slows the others by as much."""
    if not (grants := who.grants(*_OF_MOVING)):  # A move asks this several times, and few have any such rule.
        return {WALKING: max(1, who.sheet.pace - who.wound_penalty)}
    walking, paces = who.full_pace, dict[Gait, int]()
    for gait in GAITS:
        if own := [rule.add for rule, *_ in grants if rule.on == gait.name and rule.to == "self"]:
            paces[gait] = max(1, *(pace + walking - who.sheet.pace if pace else walking for pace in own))
    if not paces:
        return {WALKING: who.slowed(walking)}
    if all(gait.needs_water or pace < walking for gait, pace in paces.items()):
        paces[WALKING] = walking
    return {gait: who.slowed(pace) for gait, pace in sorted(paces.items(), key=lambda each: -each[1])}


@lru_cache(maxsize=32)
def ground_for(field: Battlefield, gait: Gait, span: int, uneven: bool = False) -> Battlefield:
    """Redraw a field without what a gait ignores, for the top left cell of a figure of this span."""
    spots = spots_of(field, span, uneven or gait.ignores_heights)
    if gait == WALKING:
        return spots
    levels = tuple(WALL if each == WALL else 0 for each in spots.levels) if gait.ignores_heights else spots.levels
    return Battlefield(
        spots.rows, spots.width, spots.height, levels, frozenset() if gait.ignores_rough else spots.rough
    )
