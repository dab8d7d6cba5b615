"""A game's history: a line for each entry, undo and redo, with the changes that it made in both directions.

Lines point at earlier ones by byte offset. The last line is thus the top of both the undo and the redo stack, and
neither is kept in memory.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from typing import Literal

import msgspec
from msgspec import Raw, Struct
from msgspec.json import decode, encode
from msgspec.structs import replace

from core.model.event_kinds import kind_of
from core.model.events import Entry, Event
from core.model.game import Game
from core.model.save import Tape
from core.store.changes import Change, State, apply_changes, changes, digest, game_of, state_of
from core.store.journal import Journal

FULL_STATE_EVERY = 200

Kind = Literal["start", "play", "aside", "talk", "benny", "edit", "amend", "undo", "redo"]


class DamagedHistory(Exception):
    """The history does not hold what its own lines say that it does."""


class Marks(Struct, frozen=True, omit_defaults=True):
    """These byte offsets are the tops of the undo and redo stacks."""

    live: int | None = None  # the latest entry that has not been undone
    settled: int | None = None  # the latest such entry that is not an aside
    undone: int | None = None  # the latest undo that can be redone


class HistoryLine(Struct, kw_only=True, omit_defaults=True):
    kind: Kind
    step: int = 0
    seat: str = ""
    command: str = ""  # the command as it was typed
    joins: bool = False  # whether it belongs to the same step as the entry before it
    again: bool = False  # talk that an undo took back with its step, and has put back
    policies: dict[str, str] = {}  # the standing answers that a player gave in it, which outlive undo
    events: Raw = Raw(b"[]")  # read only for the log, so that undo does not depend on their shape
    settles: str = ""  # the command that the tape belongs to
    tape: Tape | None = None
    replaces: int = 0  # how many of the story's latest lines an amendment replaces
    retold: "list[HistoryLine]" = []  # the lines that replace them; the last is the amendment's own
    forward: list[Change] = []
    back: list[Change] = []
    hash: str = ""  # the hash of the state after this line
    toml: str = ""  # the hash of the state that the TOML held when this line was made
    at: int = 0
    before: Marks = Marks()
    after: Marks = Marks()
    full_at: int = 0  # the latest line with a full state
    since_full: int = 0
    state: State | None = None

    def entry(self) -> Entry:
        events: list[Event] = []
        with suppress(msgspec.DecodeError):
            events = decode(self.events, type=list[Event])
        for event in events:
            # Earlier releases wrote no kinds, but their sentences mean what they did.
            if event.says and not event.kind:
                event.kind = kind_of(event.says)
        return Entry(step=self.step, seat=self.seat, command=self.command, events=events)


def line_of(
    kind: Kind, entry: Entry, *, joins: bool = False, settles: str = "", tape: Tape | None = None
) -> HistoryLine:
    events = Raw(encode(entry.events))
    given = HistoryLine(kind=kind, step=entry.step, seat=entry.seat, command=entry.command, events=events)
    return replace(given, joins=joins, settles=settles, tape=tape)


def in_steps(lines: Iterable[HistoryLine]) -> Iterator[list[HistoryLine]]:
    """Group lines that come newest first into steps. Within a step, the lines are oldest first."""
    step: list[HistoryLine] = []
    for line in lines:
        step.append(line)
        if not line.joins:
            yield step[::-1]
            step = []
    if step:
        yield step[::-1]


def with_void(lines: Iterable[HistoryLine]) -> Iterator[tuple[list[HistoryLine], bool]]:
    """Group lines as `in_steps` does, and say of each step whether a later benny has settled it again."""
    after_benny = False
    for step in in_steps(lines):
        is_aside = step[0].kind == "aside"
        yield step, after_benny and not is_aside
        after_benny = after_benny if is_aside else step[0].kind == "benny"


def before_step(state: State, step: list[HistoryLine]) -> State:
    with _as_damage():
        return apply_changes(state, (change for line in reversed(step) for change in line.back))


class History:
    def __init__(self, journal: Journal, last: HistoryLine, state: State) -> None:
        self.journal = journal
        self.last = last
        self.state = state
        self.toml_hash = last.hash

    @classmethod
    def begin(cls, game: Game) -> "History":
        journal, state = Journal(), state_of(game)
        first = HistoryLine(kind="start", hash=digest(state), state=state)
        journal.append(encode(first))
        return cls(journal, first, state)

    @classmethod
    def resume(cls, journal: Journal, likely: State | None = None) -> "History":
        """Open a journal.

        If its last line led to the `likely` state, only that line is read; otherwise it is replayed from the latest
        full state.
        """
        with _as_damage():
            last = _read(journal, journal.offset_before(journal.end))
            if likely is not None and digest(likely) == last.hash:
                return cls(journal, last, likely)
            offset, state = last.full_at, State()
            while offset <= last.at:
                text = journal.line_at(offset)
                line = decode(text, type=HistoryLine)
                state = apply_changes(state, line.forward) if line.state is None else line.state
                offset += len(text)
        if digest(state) != last.hash:
            raise DamagedHistory
        return cls(journal, last, state)

    @property
    def can_undo(self) -> bool:
        with suppress(DamagedHistory):
            return any(line.kind != "talk" for line in self.lines())
        return True  # so that trying it tells of the damage

    @property
    def can_redo(self) -> bool:
        return self.last.after.undone is not None

    def game(self) -> Game:
        with _as_damage():
            return game_of(self.state)

    def lines(self) -> Iterator[HistoryLine]:
        """Yield the entries that have not been undone, newest first."""
        return self._lines_from(self.last.after.live)

    def story(self) -> Iterator[HistoryLine]:
        """Yield the entries as amended, newest first. Their `back` changes lead back from the present state."""
        replaced = 0
        for line in self.lines():
            told = line.retold[::-1] or [line]
            yield from told[replaced:]
            replaced = max(0, replaced - len(told)) + line.replaces

    def entries(self) -> Iterator[Entry]:
        """Yield the log, newest first, with the entries that a benny has replaced marked as void."""
        for step, is_void in with_void(self.story()):
            yield from (replace(line.entry(), void=is_void and line.kind != "talk") for line in reversed(step))

    def settled(self) -> HistoryLine | None:
        """Return the latest entry that is not an aside."""
        return next(self._lines_from(self.last.after.settled), None)

    def steps(self) -> Iterator[list[HistoryLine]]:
        """Yield the steps that have not been undone, newest first, each with its lines oldest first."""
        return self._steps_from(self.last.after.live)

    def undone(self) -> list[HistoryLine]:
        """Return the step that `redo` would restore."""
        assert self.last.after.undone is not None
        return next(self._steps_from(_read(self.journal, self.last.after.undone).before.live))

    def states(self) -> Iterator[State]:
        """Yield every earlier state of the game, newest first, including those that were undone."""
        line, state = self.last, self.state
        while line.at:
            yield (state := before_step(state, [line]))
            line = _read(self.journal, self.journal.offset_before(line.at))

    def record(self, line: HistoryLine, state: State) -> None:
        at, marks = self.journal.end, self.last.after
        if line.kind == "talk":
            self._append(line, state, replace(marks, live=at))
        else:
            self._append(line, state, Marks(live=at, settled=marks.settled if line.kind == "aside" else at))

    def undo(self, seat: str) -> list[HistoryLine]:
        """Take back the latest step, and return its lines."""
        step = next(self.steps())
        first = step[0]
        state = before_step(self.state, step)
        self._restore(HistoryLine(kind="undo", seat=seat), state, replace(first.before, undone=self.journal.end))
        return step

    def redo(self, seat: str) -> tuple[list[HistoryLine], list[HistoryLine]]:
        """Restore the step that was last undone. Return it, and the talk since the undo, which is taken back."""
        assert self.last.after.undone is not None
        undo = _read(self.journal, self.last.after.undone)
        step = self.undone()
        since = [*takewhile(lambda line: line.at > undo.at, self.lines())][::-1]
        self._restore(HistoryLine(kind="redo", seat=seat), before_step(self.state, [undo, *since]), undo.before)
        return step, since

    def _restore(self, line: HistoryLine, state: State, marks: Marks) -> None:
        """Go to another state, after checking it against the hash that the history recorded."""
        if digest(state) != _read(self.journal, marks.live or 0).hash:
            raise DamagedHistory
        with _as_damage():
            game_of(state)
        self._append(replace(line, step=state["save"].get("step", 0), command=line.kind), state, marks)

    def _lines_from(self, start: int | None) -> Iterator[HistoryLine]:
        while start is not None:
            line = self.last if start == self.last.at else _read(self.journal, start)
            yield line
            start = line.before.live

    def _steps_from(self, start: int | None) -> Iterator[list[HistoryLine]]:
        return in_steps(self._lines_from(start))

    def _append(self, line: HistoryLine, state: State, marks: Marks) -> None:
        at, since_full = self.journal.end, (self.last.since_full + 1) % FULL_STATE_EVERY
        line = replace(
            line,
            forward=changes(self.state, state),
            back=changes(state, self.state),
            hash=digest(state),
            toml=self.toml_hash,
            at=at,
            before=self.last.after,
            after=marks,
            full_at=self.last.full_at if since_full else at,
            since_full=since_full,
            state=None if since_full else state,
        )
        self.journal.append(encode(line))
        self.last, self.state = line, state


def _read(journal: Journal, offset: int) -> HistoryLine:
    with _as_damage():
        line = decode(journal.line_at(offset), type=HistoryLine)
    # Pointers that only lead backwards cannot go round in a circle.
    if line.at != offset or (line.before.live or -1) >= offset:
        raise DamagedHistory
    return line


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except (msgspec.DecodeError, OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise DamagedHistory from error
