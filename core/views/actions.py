"""A step's events, sorted into actions. Given a side's log, they hold only what that side saw."""

from collections.abc import Iterable

from msgspec import Struct

from core.model.event_kinds import HEADINGS, TALK, Kind
from core.model.events import Act, Entry, Event
from core.model.phrase import Name
from core.views.log import NOT_STEPS

_LANDED = (Kind.HIT, Kind.WOUNDING, Kind.PUSHED, Kind.UNHARMED, Kind.SHAKEN, Kind.WOUNDED, Kind.DOWN, Kind.DEAD)
_DEEDS = (Kind.MOVE, Kind.FLIGHT, Kind.ATTACK, Kind.AID, Kind.ENGAGEMENT, Kind.SKIRMISH_ROUND)
_SEQUELS = (*_LANDED, Kind.MISS, Kind.DIVE, Kind.SOAKED, Kind.REROLL)
_ALONE = {*HEADINGS, *TALK, Kind.CROWD_TALLY, Kind.BATTLE_DECIDED}


class Action(Struct):
    """An action is what one piece did at one order and all that came of it, or a piece of news that no order caused."""

    events: list[Event]

    @property
    def act(self) -> Act | None:
        return next((event.act for event in reversed(self.events) if event.act), None)

    @property
    def command(self) -> str:
        """Return the command's name, which a side is told only for its own pieces and old histories lack."""
        return act.command if (act := self.act) else ""

    @property
    def who(self) -> Name | None:
        act = self.act
        return next((name for event in self.events for name in event.names() if act and name.id == act.who), None)

    @property
    def subject(self) -> Name | None:
        """Name the piece that acts, or in an old history the one that the action begins with."""
        return self.attacker or self.who or next((event.who for event in self.events if event.who), None)

    @property
    def attacker(self) -> Name | None:
        return next((event.who for event in self.of_kind(Kind.ATTACK)), None)

    @property
    def targets(self) -> list[Name]:
        aimed = self.of_kind(Kind.ATTACK, Kind.AID, Kind.ENGAGEMENT, Kind.SKIRMISH_ROUND)
        return _once_each(target for event in aimed for target in event.targets)

    @property
    def hit(self) -> list[Name]:
        """List those whom the attack reached, whether or not it was meant for them, and whether or not it hurt."""
        attacked = self.of_kind(Kind.ATTACK)
        return _once_each(event.who for event in self.of_kind(*_LANDED) if event.who) if attacked else []

    @property
    def missed(self) -> list[Name]:
        hit = {name.id for name in self.hit}
        return [name for name in self.targets if name.id not in hit] if self.of_kind(Kind.ATTACK) else []

    @property
    def is_on_target(self) -> bool:
        """A shot that strays into somebody else is not on target."""
        return len(self.missed) < len(self.targets) if self.targets else bool(self.hit)

    def of_kind(self, *kinds: Kind) -> list[Event]:
        return [event for event in self.events if event.kind in kinds]


def actions_of(events: Iterable[Event]) -> list[Action]:
    """Group events into actions. A move that draws fire makes three: up to the shot, the shot, and the rest.

    An autopilot's order heads its action. Pass the events of all a step's entries, since a question cuts an
    action in two.
    """
    actions: list[Action] = []
    current = None
    for event in events:
        if event.kind is Kind.SIGHTING:  # a squad may sight the enemy in the middle of a round
            actions.append(Action([event]))
        elif current and _goes_on(current, event):
            current.events.append(event)
        else:
            actions.append(current := Action([event]))
    return actions


def actions_in(step: Iterable[Entry]) -> list[Action]:
    return actions_of(event for entry in step for event in entry.events)


def last_actions(steps: Iterable[list[Entry]]) -> list[Action]:
    """Give the actions of the latest step of a log that comes newest first, looking past talk."""
    return actions_in(next((step for step in steps if step[0].kind not in NOT_STEPS), []))


def _goes_on(action: Action, event: Event) -> bool:
    """Acts alone do not settle it: old histories have none, and a side gets none with the answer to a question."""
    last = action.events[-1]
    if Kind.CARD_DEALT in (event.kind, last.kind):
        return event.kind is last.kind
    if {event.kind, last.kind} & _ALONE or event.kind in (Kind.AUTO_ORDER, Kind.DEPLOYMENT):
        return False
    if last.kind is Kind.AUTO_ORDER or (last.kind is event.kind is Kind.AMBUSH and last.act == event.act):
        return True
    deed = next(iter(action.of_kind(*_DEEDS)), None)
    if deed and event.kind in _DEEDS and event.kind is not Kind.MOVE:
        return False
    if event.act and last.act:
        return event.act == last.act
    if deed and deed.kind is Kind.SKIRMISH_ROUND:
        return not action.of_kind(Kind.UPSHOT)
    if deed and deed.kind is Kind.ATTACK and event.kind is not Kind.MOVE and (event.roll or event.kind in _SEQUELS):
        return True
    if not (who := event.who):
        return last.kind is Kind.REMARK or bool((last.roll or deed) and not last.act)
    is_party = any(name.id == who.id for each in action.events for name in each.names())
    return is_party and not event.act and not (last.act and event.kind is Kind.MOVE and not last.roll)


def _once_each(names: Iterable[Name]) -> list[Name]:
    return [*{name.id: name for name in names}.values()]
