"""Telling who has come into the party's sight in fog, whatever the order that brought him there (X2)."""

from collections.abc import Iterable

from core.model.event_kinds import Kind
from core.model.events import Event
from core.model.game import party
from core.model.phrase import Name, name_of, say
from core.rules.characters.character import status_of
from core.rules.grid.field import map_of
from core.rules.grid.seeing.in_sight import enemies_in_sight, has_fog
from core.rules.step import GM, Step


class Sightings:
    """This notes whom the party sees as an order begins, so that it can be told of newcomers when the order ends."""

    def __init__(self, step: Step) -> None:
        game = step.game
        self._step, self._began = step, len(step.events)
        self._map = map_of(game).id if has_fog(game) else None
        sides = party(game) if self._map else []
        self._in_sight = {side: {each.id for each in enemies_in_sight(game, side)} for side in sides}
        self._names = {key: name_of(each) for key, each in game.figures.items()} if self._map else {}

    def tell(self) -> None:
        """Tell the party of newcomers that no event has named yet, and the GM of the labels that they had unseen."""
        step, game = self._step, self._step.game
        if not (self._map and has_fog(game) and map_of(game).id == self._map):
            return
        met = dict[str, Name]()
        for side in [side for side in party(game) if side in self._in_sight]:
            new = [each for each in enemies_in_sight(game, side) if each.id not in self._in_sight[side]]
            named = _named_in(_as_seen(event, side) for event in step.events[self._began :]) if new else set()
            if untold := [each for each in new if each.id not in named and status_of(game, each) == "ok"]:
                step.tell("roam.sees", "X2", to=side, figures=untold)
            met |= {each.id: name_of(each) for each in new}
        told = _named_in(event for event in step.events[self._began :] if event.kind is Kind.RELABELLED)
        changed = [(now, self._names[key]) for key, now in met.items() if self._names.get(key, now) != now]
        if pairs := [say("roam.was", now=now, before=before) for now, before in changed if now.id not in told]:
            step.tell("roam.relabelled", to=GM, pairs=pairs)


def _as_seen(event: Event, side: str) -> Event | None:
    return event if event.public or side in event.seen_by else event.retold.get(side)


def _named_in(events: Iterable[Event | None]) -> set[str]:
    return {name.id for event in events if event for name in event.names()}
