"""What a run of events did to each character and squad, all told."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from core.model.event_kinds import Kind
from core.model.events import Event
from core.model.phrase import Name, Phrase, say
from core.views.headlines.briefs import is_more_than_harm, toned
from core.views.headlines.crowds import roll_call

_WORST_FIRST = (Kind.DEAD, Kind.DOWN, Kind.WOUNDED, Kind.SHAKEN, Kind.SOAKED, Kind.WOUNDING, Kind.UNHARMED)


class Harm(NamedTuple):
    who: Name
    worst: Kind
    events: list[Event]

    @property
    def in_wounds(self) -> bool:
        return self.worst in (Kind.WOUNDED, Kind.SOAKED, Kind.WOUNDING)

    def words(self, *, named: bool, alike: Iterable[Name] = ()) -> Phrase:
        """Those who are `alike` came to the same end, and are named with this one."""
        dealt, soaked = self._total(Kind.WOUNDING), self._total(Kind.SOAKED)
        words = self._wounds(dealt - soaked) if self.in_wounds else self._state()
        if soaked:
            words = say("headline.after-soak", harm=words, n=soaked, of=dealt or soaked)
        elif any(event.kind is Kind.SOAKED for event in self.events):
            words = say("headline.failed-soak", harm=words)
        if not named:
            return toned("muted", say("headline.no-harm")) if self.worst is Kind.UNHARMED else words
        return say("headline.takes" if self.in_wounds else "headline.is", who=roll_call([self.who, *alike]), harm=words)

    def _wounds(self, n: int) -> Phrase:
        if self.worst is Kind.WOUNDING:  # the question of the soak is still open
            return say("headline.unless-soaked", harm=toned("bad", say("headline.wounds", n=n)))
        if self.worst is Kind.SOAKED:
            return toned("good", say("headline.no-wound"))
        return toned("bad", say("headline.wounds", n=n) if n > 0 else say("headline.wound"))

    def _state(self) -> Phrase:
        peril = next((each.details["peril"] for each in reversed(self.events) if "peril" in each.details), None)
        if self.worst is Kind.DOWN and isinstance(peril, Phrase):
            return toned("bad", peril)
        words = say(f"harmed.{self.worst}")
        return toned(
            "muted" if self.worst is Kind.UNHARMED else "warning" if self.worst is Kind.SHAKEN else "bad", words
        )

    def _total(self, kind: Kind) -> int:
        return sum(number(event, "n") for event in self.events if event.kind is kind)


def is_harm(event: Event) -> bool:
    return event.kind in _WORST_FIRST and event.who is not None and not is_more_than_harm(event)


def harm_in(events: Iterable[Event]) -> list[Harm]:
    """List those who were harmed, or were hit to no effect, the worst off first."""
    names, befell = dict[str, Name](), defaultdict[str, list[Event]](list)
    for event in events:
        if event.kind in _WORST_FIRST and (who := event.who):
            names[who.id] = who
            befell[who.id].append(event)
    harms = (Harm(names[key], _worst(each), each) for key, each in befell.items())
    return sorted(harms, key=lambda harm: _WORST_FIRST.index(harm.worst))


def told_together(harms: list[Harm]) -> list[Phrase]:
    """Name in one clause all who are left in the same state. Wounds are each one's own."""
    groups = [[*run] for _, run in groupby(harms, lambda harm: harm.who if harm.in_wounds else harm.words(named=False))]
    return [first.words(named=True, alike=[each.who for each in rest]) for first, *rest in groups]


def losses_in(events: list[Event]) -> list[tuple[Name, int]]:
    """List the strength that each squad lost in one round. Its upshot has them all, unless a question put it off."""
    lost: list[tuple[object, int]] = []
    for event in events:
        if event.kind is Kind.LOSSES:
            lost.append((event.who, number(event, "before") - number(event, "after")))
        elif event.kind is Kind.UPSHOT and isinstance(told := event.details["losses"], list):
            lost = [(each.args["squad"], number(each, "n")) for each in told if isinstance(each, Phrase)]
    return totalled((squad, n) for squad, n in lost if isinstance(squad, Name))


def totalled(losses: Iterable[tuple[Name, int]]) -> list[tuple[Name, int]]:
    """Add up each squad's losses, and put the heaviest first."""
    totals: dict[str, tuple[Name, int]] = {}
    for squad, n in losses:
        totals[squad.id] = squad, n + totals.get(squad.id, (squad, 0))[1]
    return sorted(totals.values(), key=lambda each: -each[1])


def number(said: Event | Phrase, gap: str) -> int:
    value = (said.details if isinstance(said, Event) else said.args).get(gap)
    return value if isinstance(value, int) else 0


def _worst(events: list[Event]) -> Kind:
    if events[-1].kind is Kind.WOUNDING:
        return Kind.WOUNDING
    kinds = {event.kind for event in events}
    if events[-1].kind is Kind.SOAKED:  # No wound was left, and that ends being Shaken too (C8).
        kinds.discard(Kind.SHAKEN)
    return min(kinds, key=_WORST_FIRST.index)
