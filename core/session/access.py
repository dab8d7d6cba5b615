"""All that a board may ask of a game. Any seat but the GM's gets only what its side knows."""

from collections.abc import Callable, Iterator
from functools import partial
from operator import call

from core.commands.grammar import Command, Param
from core.commands.order import Order
from core.commands.questions import open_question
from core.commands.reading.line import read_order
from core.language.language import Language
from core.model.errors import Refusal
from core.model.events import Entry, Event
from core.model.game import Game
from core.model.phrase import Phrase, say
from core.model.players import PUBLIC_SEAT, Proposal
from core.model.seats import GM, SPECTATOR, Seat, companions, seats
from core.session import previews, vetting
from core.session.play import as_order, play
from core.session.session import Session
from core.session.story import LogFilter
from core.views.fog import Fog
from core.views.log import step_seen, without_secret_effects
from core.views.view_types import View
from core.views.waiting import knows_of


class Access:
    """The GM may look `as_side`: he keeps his rights, but is shown what it knows, and uses its names for the enemy."""

    def __init__(self, session: Session, seat: Seat, as_side: str | None = None) -> None:
        assert seat.is_gm or as_side is None
        self._session = session
        self._seat_id = seat.id
        self._as_side = as_side
        self._seated: tuple[Game | None, Seat] = None, seat

    @property
    def seat(self) -> Seat:
        """The seat is looked up once in each state of the game. One that has been taken out of it only watches."""
        if (game := self._session.game) is not self._seated[0]:
            self._seated = game, seats(game).get(self._seat_id, SPECTATOR)
        return self._seated[1]

    @property
    def session(self) -> Session | None:
        """Only the GM gets the session, since he also saves and reads notices."""
        return self._session if self.seat.is_gm else None

    @property
    def side(self) -> str | None:
        """The seat is shown what this side knows. None stands for the whole truth."""
        if self._as_side:
            return self._as_side if self._as_side in self._session.game.sides else PUBLIC_SEAT
        return self.seat.side

    @property
    def game(self) -> Game:
        """This is the game as the open question finds it. Other seats share it, so it is only to be read."""
        return fog.game if (fog := self._fog) else self._session.outlooks.game

    @property
    def may_answer(self) -> bool:
        return vetting.may_answer(self._session.outlooks, self.seat)

    @property
    def waiting_for(self) -> list[str]:
        """List who can answer a question that this seat knows of: its owners, or else its side, or else the GM."""
        outlooks, fog = self._session.outlooks, self._fog
        if not (asked := open_question(outlooks.saved)) or (fog and not knows_of(fog, asked)):
            return []
        theirs = (each for each in seats(outlooks.saved).values() if each.side == asked.side)
        able = [each for each in theirs if vetting.may_answer(outlooks, each)]
        owners = [each for each in able if each.owns is not None]
        return [each.id for each in owners or able or [GM]]

    def view(self, lang: Language) -> View:
        return self._session.outlooks.view(self.side, lang)

    def log(self) -> Iterator[Entry]:
        """Yield the entries that this seat saw, newest first."""
        see = self._log_filter()
        return (saw for entry in self._session.log() for saw in see([entry]))

    def steps(self) -> Iterator[list[Entry]]:
        """Yield the same entries step by step, newest first. Within a step they are oldest first."""
        eyes = self.side, self.seat.id, frozenset(self._companions())
        return self._session.story.as_seen(eyes, self._log_filter())

    def subscribe(
        self, callback: Callable[[Entry | None], object], when: Callable[[Callable[[], None]], object] = call
    ) -> Callable[[], None]:
        """The callback gets each entry as the seat saw it, or with None if its view or its log is otherwise new.

        A step that changes nothing for the seat is not passed on. Gives the function that ends the subscription.
        `when` may put off the work of finding out, so that the GM does not wait for it.
        """
        shown, outlooks = self._shown(), self._session.outlooks

        def pass_on(entry: Entry, rewound: list[Entry]) -> None:
            nonlocal shown, outlooks
            before, shown = shown, self._shown()
            earlier, outlooks = outlooks, self._session.outlooks
            see = self._log_filter()
            if saw := see([entry]):
                callback(saw[0])
            elif see(rewound):
                news = Event(type=entry.events[0].type, says=say(f"seat.step-{entry.events[0].type}"))
                callback(Entry(step=0, seat="", command="", events=[news]))
            elif not (side := self.seat.side) or shown != before or outlooks.digest(side) != earlier.digest(side):
                callback(None)

        return self._session.subscribe(lambda entry: when(partial(pass_on, entry, self._session.rewound)))

    def give(self, line: str) -> Entry:
        """Play a line from this seat. Raises the Refusal."""
        if not self._as_side or not (fog := self._fog):
            return self._session.do(self._seat_id, line, asking=True)
        order = read_order(fog.game, line, open_question(self._session.game))
        real = fog.real_order(order)
        if order.command.private:
            return Entry(step=0, seat=self._seat_id, command=order.line, events=play(fog.game, order).events)
        if order.command.meets_secret_doors and (refusal := previews.objection(fog.game, order)):
            raise refusal
        return self._session.do(self._seat_id, real, asking=True)

    def read(self, line: str) -> Order:
        """Read this seat's words as an order. Raises the Refusal."""
        if self.seat.is_gm:
            return as_order(self._session.game, line)
        return vetting.read_for(self._session.outlooks, self.seat, line)

    def objection(self, line: str) -> Refusal | None:
        """Say why `give` would refuse the line."""
        try:
            if not self.seat.is_gm:
                self._session.vet(self._seat_id, line)
                return None
            if fog := self._fog:
                fog.real_order(order := read_order(fog.game, line))
                return previews.objection(fog.game, order)
        except Refusal as refusal:
            return refusal
        return previews.objection(self._session.game, line)

    @property
    def rights(self) -> object:
        """This value stays the same for as long as `may` gives the same answers."""
        game = self._session.game
        return self.seat, game.table.orders, vetting.goes_by_cards(game)

    def may(self, command: Command) -> bool:
        return vetting.may(self._session.game, self.seat, command)

    def params(self, command: Command) -> tuple[Param, ...]:
        return (command if self.seat.is_gm else command.for_players()).params

    def owns(self, piece_id: str) -> bool:
        """The GM, as a side, has its pieces and its allies'."""
        game = self.game
        if self._as_side and (fog := self._fog):
            return any(vetting.owns_id(game, Seat(side, side), piece_id) for side in fog.ours)
        return vetting.owns_id(game, self.seat, piece_id)

    def benny_chances(self) -> list[tuple[str, str]]:
        return self._session.benny_chances(self.seat)

    def benny_buys(self, who: str, kind: str) -> Phrase | None:
        buys = self._session.benny_buys(who, kind) if (who, kind) in self.benny_chances() else None
        return without_secret_effects(buys) if buys and self.side else buys

    def proposals(self) -> list[Proposal]:
        return vetting.proposals_of(self._session.game, self.seat)

    def spoilt_orders(self) -> list[tuple[Proposal, Refusal]]:
        """List this player's waiting orders that the game has overtaken, as far as his side can tell, and why."""
        if self.seat.is_gm or not (fog := self._fog) or open_question(self._session.game):
            return []
        tried = ((each, previews.objection(fog.game, each.line)) for each in self.proposals())
        return [(each, refusal) for each, refusal in tried if refusal]

    def teammates_orders(self) -> list[str]:
        """List the orders of the side's other seats that wait for the GM."""
        game, seat = self._session.game, self.seat
        waiting = game.save.proposals if game.save and not seat.is_gm and not seat.watches else []
        team = {each.id for each in seats(game).values() if each.side == seat.side} if waiting else set()
        return [each.words for each in waiting if each.seat in team and each.seat != seat.id]

    @property
    def _fog(self) -> Fog | None:
        return self._session.outlooks.fog(side) if (side := self.side) else None

    def _log_filter(self) -> LogFilter:
        if (side := self.side) is None:
            return lambda step: step
        seat, friends = side if self._as_side else self.seat.id, self._companions()
        return lambda step: [*step_seen(step, side, seat, friends)]

    def _companions(self) -> set[str]:
        return companions(self._session.game, Seat(self.seat.id, self.side))

    def _shown(self) -> object:
        """Gather what the seat is shown besides its side's game and view."""
        seat = self.seat
        if seat.side is None:
            return None
        orders = self.proposals(), self.teammates_orders()
        return seat, orders, self.may_answer, self.waiting_for
