"""Whose knowledge is asked for: one side's, or what every side knows."""

from typing import NamedTuple

from core.model.game import Game, played_sides
from core.model.grid import Figure
from core.model.knowledge import Report
from core.model.players import PUBLIC_SEAT
from core.model.save import Save
from core.model.war import Passage
from core.rules.abilities.effects import forget_secrets
from core.rules.grid.seeing.in_sight import Sights, has_fog, sights
from core.rules.grid.seeing.memory import look_around
from core.rules.grid.seeing.strangers import is_open_to
from core.rules.step import Step
from core.rules.war.knowledge.discovery import update_knowledge_silently
from core.rules.war.knowledge.visibility import (
    Detail,
    friends,
    known_squads,
    knows_passage,
    knows_trap,
    knows_zone,
    secret_zones,
    watched_zones,
)

PUBLIC = PUBLIC_SEAT


class Truth(NamedTuple):
    """This is a copy of the game in which every side has just looked round, less the GM's secret effects."""

    game: Game
    sights: Sights | None


def truth_of(game: Game) -> Truth:
    game = game.copy()
    game.save = game.save or Save(id="", seed="")
    look_around(game)
    seen = sights(game) if has_fog(game) else None
    forget_secrets(game)
    update_knowledge_silently(Step(game))
    return Truth(game, seen)


class Viewpoint:
    def __init__(self, truth: Truth, side: str) -> None:
        """The side's game takes its records from the truth, which is then of no use to another side."""
        self.game, self.sights = truth
        game = self.game
        assert game.save and (side in game.sides or side == PUBLIC)
        self.sides = [side] if side in game.sides else played_sides(game)
        self.contacts = (game.sides[side].knowledge if side in game.sides else game.save.public).contacts
        self._counted: dict[tuple[str, str], bool] = {}
        self.friends = {each: friends(game, each) for each in self.sides}
        self.ours = set(game.sides).intersection(*self.friends.values())
        self.zones = {zone for zone in game.zones if all(knows_zone(game, each, zone) for each in self.sides)}
        if not self.sides:  # a map that has just been imported
            self.zones.difference_update(secret_zones(game))
        if not any(_is_at_war(game, each) for each in self.ours or self.sides):
            self.zones -= {key for key, zone in game.zones.items() if zone.map and game.maps[zone.map].fog}
        self.traps = {
            key
            for key, trap in game.traps.items()
            if trap.zone in self.zones and all(knows_trap(game, each, key) for each in self.sides)
        }
        seen = [known_squads(game, each, watched_zones(game, each)) for each in self.sides]
        self.squads = {
            key: min((each[key] for each in seen), default=Detail.FULL)
            for key, squad in game.squads.items()
            if squad.zone in self.zones and all(key in each for each in seen)
        }

    def knows(self, passage: Passage) -> bool:
        ends_known = self.zones.issuperset(passage.between)
        return ends_known and all(knows_passage(self.game, each, passage) for each in self.sides)

    def may_count(self, figure: Figure) -> bool:
        """Tell whether its bennies, ammunition and counters are known. That is so for all of a side with one sheet."""
        if (kind := (figure.side, figure.sheet_id)) not in self._counted:
            self._counted[kind] = all(is_open_to(self.game, side, figure) for side in self.sides)
        return self._counted[kind]

    def control(self, zone: str) -> str | None:
        """Return who held a zone when it was last seen. The public knows that only if all sides agree."""
        beliefs = {(self.game.sides[each].knowledge.control or {}).get(zone) for each in self.sides}
        return beliefs.pop() if len(beliefs) == 1 else None

    def reports(self) -> list[Report]:
        """List the latest scout reports of each zone, except those of this turn whose squads are still in sight."""
        made = [each for key, side in self.game.sides.items() if key in self.ours for each in side.knowledge.reports]
        made.sort(key=lambda each: (each.turn, each.strength is not None))
        latest = {each.glance.zone: each.turn for each in made}
        best = {(each.glance.zone, each.squad): each for each in made if each.turn == latest[each.glance.zone]}
        return [
            each
            for each in best.values()
            if each.glance.zone in self.zones and (each.turn != self.game.turn or each.squad not in self.squads)
        ]


def _is_at_war(game: Game, side: str) -> bool:
    """To a side that only explores, the zones of a map with fog would give its rooms away (X2)."""
    return bool(game.sides[side].entry) or any(squad.side == side for squad in game.squads.values())
