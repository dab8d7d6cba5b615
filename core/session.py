"""A game, its store and its subscribers. Every command, from whatever seat, comes in by `Session.do`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

import msgspec
from msgspec.structs import replace

from core import benny
from core.commands.grammar import Effect
from core.commands.parse import command_of, parse
from core.commands.play import Played, chat, play
from core.commands.rights import Right, right_to
from core.errors import NotUnderstood, Refusal
from core.model.events import Entry, Event
from core.model.game import Game
from core.model.phrase import Phrase, say
from core.model.save import Tape
from core.step import Step
from core.store import shelf
from core.store.history import Damaged, Kind, Line, line_of
from core.store.opening import find
from core.store.store import Store
from core.table import talk, travel, vetting
from core.table.outlooks import Outlooks
from core.table.seats import GM, Seat, seats
from core.views.log import seen

Seed = int | str | None


class Session:
    """Each way to get one may raise BadFile. A seed that is given for a save is set as part of its next step."""

    def __init__(self, store: Store, seed: Seed = None) -> None:
        self._store = store
        self._seed = seed
        self._subscribers: list[Callable[[Entry], object]] = []
        self._outlooks: Outlooks | None = None
        self.travelled: list[Entry] = []  # what the latest line took out of the log or brought back

    @classmethod
    def open(cls, path: Path, seed: Seed = None) -> Self:
        return cls(Store.in_place(find(path, writing=True)), seed)

    @classmethod
    def start(cls, scenario: Path, save_path: Path | None, seed: Seed = None) -> Self:
        """With no path for the save, the game stays in memory."""
        store = Store.afresh(find(scenario, writing=False).game, seed)
        if save_path:
            store.save_as(save_path)
        return cls(store)

    @classmethod
    def play(cls, game_arg: str, seed: Seed = None) -> Self:
        """Carry on a save, or start a scenario as a new save on the shelf."""
        found = find(shelf.locate(game_arg), writing=True)
        if found.game.save:
            return cls(Store.in_place(found), seed)
        store = Store.in_memory(found, seed)
        store.save_as(shelf.new_save_path(found.path.stem))
        return cls(store)

    @property
    def game(self) -> Game:
        return self._store.game

    @property
    def outlooks(self) -> Outlooks:
        if not self._outlooks or self._outlooks.saved is not self.game:
            self._outlooks = Outlooks(self.game)
        return self._outlooks

    @property
    def path(self) -> Path | None:
        return self._store.file.path if self._store.file else None

    @property
    def trouble(self) -> Phrase | None:
        """Why saving fails, for as long as it does."""
        return self._store.trouble

    @property
    def notices(self) -> list[Phrase]:
        """Repairs and edits to tell the GM of. Whoever tells him clears the list."""
        return self._store.notices

    @property
    def can_undo(self) -> bool:
        return self._store.history.can_undo or self._store.progress.pending is not None

    @property
    def can_redo(self) -> bool:
        return self._store.history.can_redo

    def do(self, seat: str, line: str, *, asking: bool = False) -> Entry:
        """Play a line, save it, and then tell the subscribers. A Refusal leaves the game as it was.

        Any seat but the GM is held to its rights, and gets the entry or the refusal only as it may know it.
        """
        self.travelled = []
        self._take_edit()
        before, side = self.game, self._seated(seat).side
        if side:
            entry = self._serve(seat, side, line, asking)
        else:
            with _refusing_on_failure():
                entry = self._obey(seat, line, line, asking)
        if self.game is not before:
            self._store.save()
        if not side or command_of(line).name != "sight":
            self._tell(entry)
        return (seen(entry, side, seat) or entry) if side else entry

    def vet(self, seat: str, line: str) -> vetting.Vetted:
        """For any seat but the GM. Raises the Refusal that `do` would."""
        return vetting.vet(self.outlooks, self._store.history, self._seated(seat), line)

    def subscribe(self, callback: Callable[[Entry], object]) -> Callable[[], None]:
        """Gives the function that ends the subscription."""

        def unsubscribe() -> None:
            self._subscribers = [other for other in self._subscribers if other is not callback]

        self._subscribers = [*self._subscribers, callback]
        return unsubscribe

    def log(self) -> Iterator[Entry]:
        """The entries that stand, newest first, read as they are asked for."""
        with suppress(Damaged):
            yield from map(Line.entry, self._store.history.lines())

    def benny_chances(self, seat: Seat = GM) -> list[tuple[str, str]]:
        """Each WHO and KIND that `benny` would take now."""
        with suppress(Damaged):
            return vetting.benny_chances(self.outlooks, self._store.history, seat)
        return []

    def poll(self) -> None:
        """Take in an edit made by hand, and try again if saving has failed."""
        self.travelled = []
        self._take_edit()
        if self.trouble:
            self._store.save()

    def save_as(self, path: Path) -> None:
        """Move on to a new save, which gets the whole history; the old one stays as it is. Raises BadFile."""
        self._store.save_as(path)

    def close(self) -> None:
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        self.close()

    def _seated(self, seat: str) -> Seat:
        if found := seats(self.game).get(seat):
            return found
        raise NotUnderstood("seat.no-seat")

    def _serve(self, seat: str, side: str, words: str, asking: bool) -> Entry:
        """What the real game has against a line is for the GM alone, so such an order waits for him."""
        vetted = self.vet(seat, words)
        if vetted.command.name == "sight":
            events = play(self.outlooks.fog(side).game, words).events
            return self._entry(seat, words, *(replace(event, told=[seat]) for event in events))
        is_order, hindrance = right_to(vetted.command) is Right.ORDER, None
        if not is_order or self.game.table.orders == "direct":
            try:
                with _refusing_on_failure():
                    return self._obey(seat, words, vetted.line, asking)
            except Refusal as refusal:
                hindrance = refusal

        def propose(step: Step) -> None:
            talk.propose(step, vetted.line, words, hindrance)

        if is_order:
            with suppress(Refusal), _refusing_on_failure():
                return self._keep("talk", seat, words, chat(self.game, seat, words, propose))
        raise NotUnderstood("seat.not-done")

    def _obey(self, seat: str, words: str, line: str, asking: bool) -> Entry:
        """The log has the seat's own words for the line."""
        command, game = command_of(line), self.game
        if self._seed is not None:
            game = replace(game, save=replace(self._store.progress, seed=str(self._seed)))
        if command.effect is Effect.HISTORY:
            arguments = parse(game, line).arguments
            if command.name == "benny":
                played = benny.spend(game, self._store.history, asking=asking, **arguments)
                return self._keep("benny", seat, words, played)
            return self._undo(seat, line) if command.name == "undo" else self._redo(seat, line)
        if command.effect is Effect.LOOK:
            return self._entry(seat, words, *chat(game, seat, line).events)
        if command.effect is Effect.TALK or (seat != GM.id and right_to(command) is Right.TALK):
            return self._keep("talk", seat, words, chat(game, seat, line))
        aside = command.effect is Effect.ASIDE and not self._store.progress.pending
        played = play(game, line, asking=asking)
        if command.name == "policy" and seat != GM.id:
            played.events = [replace(event, told=[seat]) for event in played.events]
        return self._keep("aside" if aside else "play", seat, words, played)

    def _keep(self, kind: Kind, seat: str, line: str, played: Played) -> Entry:
        assert played.game.save is not None
        entry = Entry(step=played.game.save.step, seat=seat, command=line, events=played.events)
        joins = kind == "talk" or (entry.step == self._store.progress.step and self._step_goes_on())
        self._store.record(line_of(kind, entry, joins=joins, settles=played.command, tape=played.tape), played.game)
        return entry

    def _step_goes_on(self) -> bool:
        """An edit by hand is a step of its own, even in the middle of a question."""
        latest = next((line for line in self._store.history.lines() if line.kind != "talk"), None)
        return latest is not None and latest.kind != "edit"

    def _undo(self, seat: str, line: str) -> Entry:
        if self._store.history.can_undo:
            self.travelled = [*map(Line.entry, travel.undo(self._store, seat))]
            return self._entry(seat, line, _about("session.undone", self.travelled[0].command))
        if not (pending := self._store.progress.pending):
            raise Refusal(say("session.nothing-to-undo"))
        # The save was copied with its question open, so the command that asked is not in this history.
        game = replace(self.game, save=replace(self._store.progress, pending=None))
        return self._keep("play", seat, line, Played(game, [_about("session.undone", pending.command)], line, Tape()))

    def _redo(self, seat: str, line: str) -> Entry:
        if not self.can_redo:
            raise Refusal(say("session.nothing-to-redo"))
        self.travelled = [*map(Line.entry, travel.redo(self._store, seat))]
        return self._entry(seat, line, _about("session.redone", self.travelled[0].command))

    def _entry(self, seat: str, line: str, *events: Event) -> Entry:
        return Entry(step=self._store.progress.step, seat=seat, command=line, events=list(events))

    def _take_edit(self) -> None:
        if entry := self._store.take_changes():
            self._tell(entry)

    def _tell(self, entry: Entry) -> None:
        for callback in self._subscribers:
            callback(entry)


def _about(key: str, command: str) -> Event:
    return Event(type=key.partition(".")[2], says=say(key, command=command or say("session.an-edit")))


@contextmanager
def _refusing_on_failure() -> Iterator[None]:
    """A fault of ours must not cost the GM his evening."""
    try:
        yield
    except Refusal:
        raise
    except Damaged as error:
        raise Refusal(say("session.damaged")) from error
    except (msgspec.ValidationError, OverflowError) as error:
        raise Refusal(say("session.past-limits", cause=str(error))) from error
    except Exception as error:
        raise Refusal(say("session.failed", cause=f"{type(error).__name__}: {error}")) from error
