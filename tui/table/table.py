"""Who is at the table, whatever brought them. It lives on the event loop that the game is played on."""

import asyncio
import logging
from collections import Counter, defaultdict
from collections.abc import Callable

import msgspec

from core.commands.table import COMMANDS
from core.commands.tidy import tidy
from core.errors import Refusal
from core.model.phrase import say
from core.session import Session
from core.table.access import Access
from core.table.seats import Seat, seats
from core.text.events import event_text
from core.text.language import Language
from core.views.view import view_json
from tui.table import limits
from tui.table.easel import Easel, admit
from tui.table.painter import Painter, calm_the_collector
from tui.table.terminal import Guest, Screen, Terminal
from tui.table.viewer import Viewer

POLL_SECONDS = 1
DONE, REFUSED = 0, 1

log = logging.getLogger(__name__)


class Table:
    def __init__(self, session: Session, seat_gm: Callable[[Terminal, Screen], Guest]) -> None:
        self.session, self.painter = session, Painter()
        self._seat_gm = seat_gm
        self._guests: list[Viewer | _Master] = []
        self._galleries: dict[Screen, Easel] = {}  # spectators with the same screen share a board
        self._orders: dict[str, limits.Allowance] = defaultdict(lambda: limits.Allowance(limits.ORDERS))
        self._watchers: list[Callable[[], object]] = []
        self._poll: asyncio.TimerHandle | None = None
        self._closed = False
        self._unsubscribe = session.subscribe(lambda _: self._on_step())

    def sit(self, seat: Seat, terminal: Terminal, screen: Screen) -> Guest:
        """Raises Refusal when there is no room."""
        self._check_room(seat)
        screen = Screen(*limits.window(screen.width, screen.height), screen.lang, screen.colours)
        guest: Viewer | _Master
        if seat.is_gm:
            guest = _Master(seat, self._seat_gm(terminal, screen), self._forget)
        else:
            calm_the_collector()
            guest = Viewer(seat, terminal, screen, self)
            if not self._placed(guest):
                raise Refusal(say("viewer.failed"))
        self._guests.append(guest)
        self._poll = self._poll or asyncio.get_running_loop().call_later(POLL_SECONDS, self._poll_easels)
        self.painter.soon(self._tell_watchers)
        return guest

    def order(self, seat: Seat, line: str, lang: Language) -> tuple[int, str]:
        """One line with no board: its exit status, and what to print."""
        try:
            if not seat.is_gm:
                admit(line, self._orders[seat.id])
            access = Access(self.session, seat)
            if line.strip().casefold() == "view":
                return DONE, msgspec.json.encode(view_json(access.view(lang))).decode()
            if line.strip().casefold() == "help":
                usages = (command.name for command in COMMANDS.values() if access.may(command))
                return DONE, lang("seat.help", commands=["view", *usages])
            return DONE, "\n".join(event_text(event, lang) for event in access.give(tidy(line)).events)
        except Refusal as refusal:
            return REFUSED, lang.refusal(refusal)
        except Exception:
            log.debug("A seat's order failed", exc_info=True)
            return REFUSED, lang("viewer.failed")

    def present(self) -> dict[str, int]:
        """The live boards of each seat that has any."""
        return dict(Counter(guest.seat.id for guest in self._guests))

    def drop(self, seat_id: str, why: str = "viewer.dropped") -> None:
        for guest in [each for each in self._guests if each.seat.id == seat_id]:
            guest.dismiss(why)

    def watch(self, callback: Callable[[], object]) -> Callable[[], None]:
        """It is called soon after anyone comes or goes. Gives the function that ends this."""

        def unwatch() -> None:
            self._watchers = [other for other in self._watchers if other is not callback]

        self._watchers = [*self._watchers, callback]
        return unwatch

    def close(self) -> None:
        self._closed, self._watchers = True, []
        self._unsubscribe()
        for guest in self._guests[:]:
            guest.dismiss("viewer.closed")
        if self._poll:
            self._poll.cancel()
        self.painter.close()

    def place(self, viewer: Viewer) -> None:
        if viewer.easel and not viewer.seat.watches:
            viewer.easel.resize(viewer.screen.width, viewer.screen.height)
        elif not self._placed(viewer):
            viewer.dismiss("viewer.failed")

    def part(self, viewer: Viewer) -> None:
        self._stand_up(viewer)
        self._forget(viewer)

    def _check_room(self, seat: Seat) -> None:
        most = limits.SPECTATORS if seat.watches else limits.PER_SEAT
        if self._closed:
            raise Refusal(say("viewer.closed"))
        if not seat.is_gm and self.present().get(seat.id, 0) >= most:
            raise Refusal(say("viewer.seat-full", most=most))
        if not seat.is_gm and len(self._guests) >= limits.CONNECTIONS:
            raise Refusal(say("viewer.table-full", most=limits.CONNECTIONS))

    def _placed(self, viewer: Viewer) -> bool:
        self._stand_up(viewer)
        seat = viewer.seat
        screen = self._gallery_for(viewer.screen) if seat.watches else viewer.screen
        shared = self._galleries.get(screen) if seat.watches else None
        try:
            viewer.easel = shared or Easel(self.session, seat, screen, self.painter, self._orders[seat.id])
        except Exception:
            log.debug("A seat's board failed to open", exc_info=True)
            return False
        if seat.watches:
            self._galleries[screen] = viewer.easel
        viewer.easel.viewers.append(viewer)
        viewer.easel.refresh()
        return True

    def _gallery_for(self, screen: Screen) -> Screen:
        if screen in self._galleries or len(self._galleries) < limits.SPECTATOR_SIZES:
            return screen
        width, height = next(
            size for size in limits.STOCK_SIZES if size[0] <= screen.width and size[1] <= screen.height
        )
        return screen._replace(width=width, height=height)

    def _stand_up(self, viewer: Viewer) -> None:
        easel, viewer.easel = viewer.easel, None
        if easel:
            easel.viewers.remove(viewer)
            if not easel.viewers:
                easel.close()
                self._galleries = {screen: each for screen, each in self._galleries.items() if each is not easel}

    def _forget(self, guest: "Viewer | _Master") -> None:
        if guest in self._guests:
            self._guests.remove(guest)
            if self._watchers:
                self.painter.soon(self._tell_watchers)

    def _tell_watchers(self) -> None:
        for watcher in self._watchers:
            watcher()

    def _on_step(self) -> None:
        """A seat that the GM has taken away, or moved to another side, must not see one more frame."""
        self.painter.give_way()
        now = seats(self.session.game) if self._guests else {}
        for guest in self._guests[:]:
            if now.get(guest.seat.id) != guest.seat:
                guest.dismiss("viewer.seat-changed")

    def _poll_easels(self) -> None:
        for easel in {guest.easel for guest in self._guests if isinstance(guest, Viewer) and guest.easel}:
            self.painter.soon(easel.poll)
        self._poll = asyncio.get_running_loop().call_later(POLL_SECONDS, self._poll_easels) if self._guests else None


class _Master:
    """The GM's own app, counted among those present."""

    def __init__(self, seat: Seat, app: Guest, forget: "Callable[[_Master], None]") -> None:
        self.seat, self._app, self._forget = seat, app, forget

    def feed(self, data: bytes) -> None:
        self._app.feed(data)

    def resize(self, width: int, height: int) -> None:
        self._app.resize(*limits.window(width, height))

    def pause(self) -> None:
        self._app.pause()

    def resume(self) -> None:
        self._app.resume()

    def leave(self) -> None:
        self._forget(self)
        self._app.leave()

    def dismiss(self, why: str) -> None:
        """His app says its own goodbye, and closes the terminal."""
        self.leave()
