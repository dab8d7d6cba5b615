"""What a side has to be told of the enemy and the map (W26, W33): the net change, however many zones were crossed."""

from collections import defaultdict
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from core.model.knowledge import Glance
from core.model.war import Side, Zone
from core.step import Step
from core.war.glance import rough_phrase
from core.war.lookout import opponents


@dataclass
class News:
    """Enemies go by the ids of their squads."""

    mapped: list[Zone] = field(default_factory=list)
    sighted: set[str] = field(default_factory=set)
    moved_from: dict[str, str] = field(default_factory=dict)
    lost: dict[str, Glance] = field(default_factory=dict)

    def lose(self, enemy: str, last: Glance) -> None:
        """One that has only passed through sight is no news."""
        if enemy in self.sighted:
            self.sighted.remove(enemy)
        else:
            self.lost[enemy] = last


_untold = WeakKeyDictionary[Step, defaultdict[str, News]]()


def news_for(step: Step, side: Side) -> News:
    return _untold.setdefault(step, defaultdict(News))[side.id]


def drop_news(step: Step) -> None:
    _untold.pop(step, None)


def tell_news(step: Step) -> None:
    for side in step.game.sides.values():
        _tell_side(step, side, news_for(step, side))
    drop_news(step)


def _tell_side(step: Step, side: Side, news: News) -> None:
    def tell(key: str, seen: Glance) -> None:
        step.tell(key, "W33", to=[side.id], side=side, rough=rough_phrase(seen), zone=step.game.zones[seen.zone])

    if news.mapped:
        step.tell("fog.maps", "W26", to=[side.id], side=side, zones=news.mapped)
    in_sight = {key: contact.last for key, contact in side.knowledge.contacts.items()}
    as_they_were = {key for key, last in news.lost.items() if in_sight.get(key) == last and key not in news.moved_from}
    for key, last in news.lost.items():
        if key not in as_they_were:
            tell("fog.lost", last)
    old_news = as_they_were | opponents(step.game, side.id) if news.sighted else as_they_were
    for key, seen in in_sight.items():
        if key in news.sighted and key not in old_news:
            tell("fog.sighted", seen)
        elif key not in news.sighted and news.moved_from.get(key, seen.zone) != seen.zone:
            tell("fog.moved", seen)
