"""Which way an order goes, to the rules or to the history, and what is recorded of it. It knows nothing of rights."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from core.commands.grammar import Effect, Right
from core.commands.order import Order
from core.commands.translate import translations
from core.model.errors import Refusal
from core.model.events import Entry, Event, event_of
from core.model.game import Game
from core.model.phrase import Name, say
from core.model.save import Tape
from core.model.seats import GM
from core.rules.step import Asking
from core.session.overtaking import LongWork, Overtaken, after_talk
from core.session.play import Played, chat, play, replay, settles_nothing
from core.session.rewind import benny
from core.session.story import with_recap
from core.session.undo import approved_in, redo, undo, with_policies
from core.store.history import HistoryLine, Kind, line_of
from core.store.store import Store

if TYPE_CHECKING:
    from core.session.rewind.amend import Amendment


class Referee:
    def __init__(self, store: Store, seed: int | str | None) -> None:
        self._store, self._seed = store, seed
        self.rewound: list[Entry] = []  # what the latest line took out of the log or brought back
        self.retold: list[Entry] = []  # the steps that it played again, if it was an amendment
        self._long_work = LongWork(store)
        self._foreseen: tuple[str, Callable[[], None], Amendment] | None = None  # with its line and its watch

    @property
    def holds_orders(self) -> bool:
        """The players' orders have kept the GM's long work from ending, and are now to wait for him."""
        return self._long_work.holds_orders

    def forget_latest(self) -> None:
        self.rewound, self.retold = [], []

    def obey(self, seat: str, words: str, order: Order, asking: Asking) -> Entry:
        """Play the order. The log gets `words`, which are how the seat put it."""
        command, game = order.command, self._seeded()
        if order.amends:
            return self._amend(seat, order)
        if command.effect is Effect.HISTORY:
            arguments = order.on(game).arguments
            if command.replays:
                played = benny.spend(game, self._store.history, asking=asking, **arguments)
                return self.keep("benny", seat, words, played)
            return self._redo(seat, order) if command.redoes else self._undo(seat, order)
        if command.effect is Effect.LOOK:
            return self.entry(seat, words, *chat(game, seat, order).events)
        if command.effect is Effect.TALK or (seat != GM.id and command.right is Right.TALK):
            return self.keep("talk", seat, words, chat(game, seat, order))
        if command.sets_policy and seat != GM.id:
            return self._keep_policy(seat, words, order, game)
        work = partial(self._play, seat, order, asking)
        # A player's order was vetted on this very game, so it cannot give way.
        played = self._long_work.see_through(work) if seat == GM.id else work()
        aside = settles_nothing(order) and not self._store.progress.pending
        played.events = with_recap(played.events, self._store.history.story())
        return self.keep("aside" if aside else "play", seat, words, played)

    def keep(self, kind: Kind, seat: str, line: str, played: Played) -> Entry:
        assert played.game.save is not None
        entry = Entry(step=played.game.save.step, seat=seat, command=line, events=played.events)
        joins = kind == "talk" or (entry.step == self._store.progress.step and self._step_goes_on())
        self._store.record(line_of(kind, entry, joins=joins, settles=played.command, tape=played.tape), played.game)
        return entry

    def entry(self, seat: str, line: str, *events: Event) -> Entry:
        """Make an entry that the history does not keep."""
        return Entry(step=self._store.progress.step, seat=seat, command=line, events=list(events))

    def amendment(self, order: Order) -> "Amendment":
        """The latest is kept, so that one which has been previewed is not worked out again."""
        from core.session.rewind.amend import amend  # loaded late, so the board opens sooner

        if self._foreseen and self._foreseen[0] == order.line:
            _, check, amendment = self._foreseen
            with suppress(Overtaken):
                check()
                return amendment
        game, check = self._seeded(), self._long_work.watch()
        inner, forced, _ = order.unwrapped()
        amendment = amend(game, self._store.history, order.line, forced=forced, **inner.on(game).arguments)
        self._foreseen = order.line, check, amendment
        return amendment

    def _play(self, seat: str, order: Order, asking: Asking) -> Played:
        began = self._store.game
        played = play(self._seeded(), order, asking=asking, seat=seat)
        return replace(played, game=after_talk(played.game, began, self._store.game))

    def _keep_policy(self, seat: str, words: str, order: Order, game: Game) -> Entry:
        """A player's standing answer is no move of the game, so it is kept as talk."""
        given, played = order.on(game).arguments, replay(game, order, Tape())
        assert played.game.save is not None
        pair = f"{given['who']} {given['kind']}"
        policies = {pair: played.game.save.policies[pair]}
        entry = self.entry(seat, words, *(replace(event, told=[seat]) for event in played.events))
        said = replace(line_of("talk", entry, joins=True, settles=order.line, tape=Tape()), policies=policies)
        self._store.record(said, with_policies(game, policies))
        return entry

    def _seeded(self) -> Game:
        if self._seed is None:
            return self._store.game
        return replace(self._store.game, save=replace(self._store.progress, seed=str(self._seed)))

    def _step_goes_on(self) -> bool:
        """An edit by hand is a step of its own, even in the middle of a question."""
        latest = next((line for line in self._store.history.lines() if line.kind != "talk"), None)
        return latest is not None and latest.kind != "edit"

    def _caught_up(self, order: Order) -> "Amendment":
        return self.amendment(order).after_talk(self._seeded(), self._store.history)

    def _amend(self, seat: str, order: Order) -> Entry:
        amendment = self._long_work.see_through(partial(self._caught_up, order))
        # Catching up gives way too, so there may be a little more talk by now.
        amendment, self._foreseen = amendment.after_talk(self._seeded(), self._store.history), None
        self._store.record(amendment.line, amendment.game)
        self.rewound = [each.entry() for each in amendment.old]
        self.retold = amendment.retold
        return amendment.line.entry()

    def _undo(self, seat: str, order: Order) -> Entry:
        line = order.line
        if self._store.history.can_undo:
            return self._rewinding("session.undone", seat, line, undo(self._store, seat))
        if not (pending := self._store.progress.pending):
            raise Refusal(say("session.nothing-to-undo"))
        # The save was copied with its question open, so the command that asked is not in this history.
        game = replace(self._store.game, save=replace(self._store.progress, pending=None))
        return self.keep(
            "play", seat, line, Played(game, [_about("session.undone", pending.command, game)], line, Tape())
        )

    def _redo(self, seat: str, order: Order) -> Entry:
        if not self._store.history.can_redo:
            raise Refusal(say("session.nothing-to-redo"))
        return self._rewinding("session.redone", seat, order.line, redo(self._store, seat))

    def _rewinding(self, key: str, seat: str, line: str, step: list[HistoryLine]) -> Entry:
        self.rewound = [each.entry() for moved in step for each in (moved, *moved.retold)]
        orders = "; ".join(order.line for order in approved_in(step))
        return self.entry(seat, line, _about(key, orders or step[0].command, self._store.game))


def _about(key: str, command: str, game: Game) -> Event:
    return event_of(say(key, command=Name("", translations(command, game)) if command else say("session.an-edit")))
