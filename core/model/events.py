"""What a step did, as the history keeps it."""

from collections.abc import Iterator
from operator import attrgetter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from core.model.cell import Cell, cell_named
from core.model.event_kinds import Kind, kind_of, meaning_of
from core.model.phrase import Arg, Atom, Name, Phrase, names_in, say

SUCCESS = 4
RAISE = 4
_value = attrgetter("value")


class Modifier(Struct):
    value: int
    why: Phrase
    rule: str


def modifier(value: int, key: str, rule: str, /, **args: Arg) -> Modifier:
    return Modifier(value, say(key, **args) if args else Phrase(key), rule)


def modifier_phrase(modifier: Modifier) -> Phrase:
    return say("roll.modifier", value=modifier.value, why=modifier.why, rule=modifier.rule)


def total_of(modifiers: list[Modifier]) -> int:
    return sum(map(_value, modifiers))


class Roll(Struct, kw_only=True, omit_defaults=True):
    who: Name
    kind: str
    dice: list[int]  # their sides, but for the Wild Die
    faces: list[list[int]]  # for each die, the Wild Die last; a typed sum is all in the first
    naturals: list[int]  # what counts before the modifiers: one number, or one a shot
    modifiers: list[Modifier] = []
    target: int | None = None
    known_target: int | None = None  # what the sides take it to be, if a secret effect has changed it
    trait: str = ""
    by: Name | None = None  # whose trait it is, when he rolls for his squad
    wild: bool = False
    typed: bool = False
    critical: bool = False  # a natural 1 fails whatever the modifiers (C3)
    botched: bool = False  # so many dice show 1 that the whole roll fails (S1)
    critical_rule: str = "C3"  # the one that says what a critical failure is
    each: bool = False  # every die is a result of its own, never below 0, and the total is their sum
    reroll: bool = False
    wins_ties: bool = False  # by an edge, in an opposed roll

    @property
    def totals(self) -> list[int]:
        bonus = total_of(self.modifiers)
        return [max(0, natural + bonus) if self.each else natural + bonus for natural in self.naturals]

    @property
    def total(self) -> int:
        return sum(self.totals) if self.each else max(self.totals)

    @property
    def fumbled(self) -> bool:
        """An Extra's die shows 1, or both of a Wild Card's do, or enough of several."""
        return self.botched or max(self.naturals) == 1

    @property
    def failed_critically(self) -> bool:
        return self.botched or (self.critical and self.fumbled)

    @property
    def degrees(self) -> list[int]:
        """Grade each result: 0 is a failure, 1 a success, and each raise one more."""
        target = SUCCESS if self.target is None else self.target
        return [
            0 if total < target or self.botched or (self.critical and natural == 1) else 1 + (total - target) // RAISE
            for natural, total in zip(self.naturals, self.totals, strict=True)
        ]

    @property
    def degree(self) -> int:
        return max(self.degrees)

    @property
    def succeeded(self) -> bool:
        return self.degree > 0

    @property
    def raises(self) -> int:
        return max(0, self.degree - 1)

    @property
    def shown_target(self) -> int | None:
        """The sides are shown the target that they know, unless the outcome would belie it."""
        is_masked = self.known_target is not None and replace(self, target=self.known_target).degrees == self.degrees
        return self.known_target if is_masked else self.target


class Act(Struct, frozen=True, array_like=True):
    """All the events of one action bear the same one."""

    who: str  # the id of the piece that acts
    command: str
    number: int  # tells apart a piece's actions in one step


class Event(Struct, kw_only=True, omit_defaults=True):
    """Its piece and targets are read from its own sentence, so they tell a side no more than the words do."""

    type: str  # its name in `run --json`
    kind: Kind = Kind.OTHER
    act: Act | None = None
    says: Phrase | None = None  # a roll words itself
    rule: str = ""
    roll: Roll | None = None
    via: list[str] = []  # the places that a move left behind and its sentence omits, if all who saw it know them
    facts: dict[str, Any] = {}  # further fields for `run --json`
    seen_by: list[str] = []  # the sides that saw it then; the GM sees all
    public: bool = False  # every side saw it
    veiled: list[str] = []  # the sides that are not told its numbers (X5)
    retold: "dict[str, Event]" = {}  # what each side that saw only a part of it through fog reads instead (X2)
    told: list[str] = []  # the seats that it was confided to

    @property
    def details(self) -> dict[str, Atom | list[Atom]]:
        """Return what fills the gaps of its sentence."""
        return self.says.args if self.says else {}

    @property
    def who(self) -> Name | None:
        """Return the piece that it is about: the one that does a deed, or that an outcome befalls."""
        if not self.says:
            return self.roll.who if self.roll else None
        return next(self._names_at(*meaning_of(self.says).about), None)

    @property
    def targets(self) -> list[Name]:
        """List the pieces that the deed is done to."""
        others = self._names_at("target", "patient", "enemy", "defender", "other")
        return [name for name in others if name != self.who]

    @property
    def zones(self) -> list[Name]:
        return [*self._names_at("way", "zone", "where")]

    @property
    def way(self) -> list[Cell | str]:
        """List the cells, or the ids of the zones, that a move went by. The last is where it ends."""
        if zones := self.zones:
            return [*self.via, *(zone.id for zone in zones)]
        start, cell, where = ([self.details[gap]] if gap in self.details else [] for gap in ("start", "cell", "where"))
        return [cell_named(str(word)) for word in (*start, *self.via, *cell, *where)]

    def names(self) -> Iterator[Name]:
        if self.roll:
            yield self.roll.who
            yield from names_in([each.why for each in self.roll.modifiers])
        elif self.says:
            yield from names_in(self.says)

    def _names_at(self, *gaps: str) -> Iterator[Name]:
        for gap in gaps:
            yield from names_in(self.details.get(gap, ""))


def event_of(says: Phrase, rule: str = "", **fields: Any) -> Event:
    """The last word of the sentence's key is the event's type."""
    return Event(type=says.key.rpartition(".")[2], kind=kind_of(says), says=says, rule=rule, **fields)


class Entry(Struct, kw_only=True):
    """A line that was given, and what came of it. A command and its answers are entries of one step."""

    step: int
    seat: str
    command: str
    events: list[Event]
    void: bool = False  # a benny has settled its step again

    @property
    def standing(self) -> list[Event]:
        """Give the events that still count: none, if the entry is void. Only the GM's unfolded log shows those."""
        return [] if self.void else self.events

    @property
    def kind(self) -> Kind:
        """An entry is talk, or a remark, if its first event is."""
        return self.events[0].kind if self.events else Kind.OTHER
