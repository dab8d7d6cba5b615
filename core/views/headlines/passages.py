"""A step as a reader gets it: a headline to an action, a crowd summed up, and a recap and a heading between turns."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from core.model.event_kinds import HEADINGS, Kind
from core.model.events import Event
from core.model.phrase import Phrase
from core.views.actions import Action, actions_of
from core.views.headlines.action import headline
from core.views.headlines.briefs import is_working
from core.views.headlines.crowds import crowd_headline, fate_headline, fate_in, is_uneventful
from core.views.headlines.recap import ENDS_A_TURN, recap


class Passage(NamedTuple):
    headline: Phrase
    events: list[Event]  # all that lies behind it
    form: Literal["action", "crowd", "recap", "heading"] = "action"


def passages(
    events: list[Event], turn: Sequence[Event] = (), *, sees_all: bool = False, asking: bool = False
) -> list[Passage]:
    """Tell a step's events, given those of its turn so far. One who `sees_all` is spared each side's sightings.

    While the step is `asking`, its last action is what the question is about, and is never summed up with a crowd's.
    """
    actions = actions_of(events)
    actions = [action for action in actions if _is_news(action, sees_all)] or actions
    unsettled = [actions.pop()] if asking and actions and actions[-1].of_kind(Kind.ATTACK, Kind.MOVE) else []
    told: list[Passage] = []
    for is_heading, run in groupby(actions, lambda action: action.events[0].kind in HEADINGS):
        if not is_heading:
            told += (passage for order in _by_orders(run) for passage in _summed_up(order))
            continue
        for action in run:
            heading = action.events[0]
            at = next(n for n, event in enumerate(events) if event is heading)
            if heading.kind in ENDS_A_TURN and (toll := recap([*turn, *events[:at]], heading.kind)):
                told.append(Passage(toll, [], "recap"))
            told.append(Passage(headline(action), action.events, "heading"))
    return told + [Passage(headline(action, settled=False), action.events) for action in unsettled]


def _is_news(action: Action, sees_all: bool) -> bool:
    return any(
        event.roll or not (is_working(event) or (sees_all and event.kind is Kind.SIGHTING)) for event in action.events
    )


def _by_orders(actions: Iterable[Action]) -> list[list[Action]]:
    """Orders that are approved together are summed up apart, so that no result is told ahead of its order."""
    orders: list[list[Action]] = [[]]
    for action in actions:
        if action.of_kind(Kind.APPROVAL):
            orders.append([])
        orders[-1].append(action)
    return orders


def _summed_up(actions: list[Action]) -> Iterator[Passage]:
    """A side's uneventful actions are told as one, where the first of them stood, so that the harm comes after."""
    crowds, fates = defaultdict[str, list[Action]](list), defaultdict[str, list[Action]](list)
    # A move that met with something has its own line, and the rest of it must not be told before that.
    held_up = [action.subject for action in actions if _is_held_up(action)]
    for action in actions:
        if (who := action.subject) and who.side and who not in held_up and is_uneventful(action):
            crowds[who.side].append(action)
        elif fate := fate_in(action):
            fates[fate.key].append(action)
    several = filter(_is_several, [*map(_without_lone_attack, crowds.values()), *fates.values()])
    crowd_of = {id(action): crowd for crowd in several for action in crowd}
    for action in actions:
        if not (crowd := crowd_of.get(id(action))):
            yield Passage(headline(action), action.events)
        elif action is crowd[0]:
            says = fate_headline(fate, crowd) if (fate := fate_in(action)) else crowd_headline(crowd)
            yield Passage(says, [event for each in crowd for event in each.events], "crowd")


def _is_held_up(action: Action) -> bool:
    return bool(action.of_kind(Kind.MOVE)) and not action.attacker and not is_uneventful(action)


def _without_lone_attack(crowd: list[Action]) -> list[Action]:
    """Take a crowd's only attack out of it, since its own line is hardly longer and names the target."""
    others = [action for action in crowd if not action.attacker]
    return others if len(others) == len(crowd) - 1 else crowd


def _is_several(actions: list[Action]) -> bool:
    return len({who.id for action in actions if (who := action.subject)}) > 1
