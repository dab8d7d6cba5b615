"""What one viewer is pointing at: the pane in use, the selected pieces, the cursor and the order being aimed."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from core.commands import kinds
from core.model.cell import Cell
from core.model.phrase import Phrase
from core.model.preview import Place
from core.views.shapes import View
from tui.looking import pointing
from tui.looking.pointing import Scale
from tui.orders.aiming import Aiming
from tui.panes.layout import PaneName

LINES_OF_FIRE = ("shoot", "sight", "suppress")


class Picking(NamedTuple):
    """A place is being asked for, to be shown with the cursor."""

    prompt: Phrase
    then: Callable[[Place], object]
    corner: Cell | None = None  # of the rectangle whose far corner it is
    order: str = ""  # the line that the place will end, for its preview
    reworded: Callable[[], Phrase] | None = None  # the prompt, if it depends on where the cursor is


class Pointer(ABC):
    def __init__(self, view: View) -> None:
        self.view = view
        fighting = view.battle and not view.battle.over
        self.scale: Scale = "grid" if fighting or (view.battle and not view.zones) else "war"
        self.pane: PaneName = self.chart
        self.companion: PaneName = "log"
        self.filled = False
        self.unread = False  # the latest entry, until he turns back to the map
        self.side_view: bool | None = None  # None: where there is room
        self.roomy = False  # the screen has all four panes

        self.selected: str | None = None
        self.marked: list[str] = []
        self.cursor: Place | None = None
        self.aiming: Aiming | None = None
        self.overlay: str | None = None
        self.picking: Picking | None = None
        self.editing = False  # it is a scenario, and no game in play
        self.building = False  # the keys are the editor's
        self.wet: dict[Cell, str] = {}  # the sign on each cell of a stroke that is not yet given

    @abstractmethod
    def is_ours(self, piece: str | None) -> bool:
        """Whether this viewer gives it its orders."""

    @abstractmethod
    def give(self, line: str) -> bool: ...

    def give_in_place(self, line: str) -> bool:
        """The cursor stays where it is, and the map keeps the screen."""
        cursor, scale = self.cursor, self.scale
        given = self.give(line)
        if self.scale == scale and cursor is not None and pointing.on_map(self.view, cursor):
            self.point(cursor)
        return given

    @property
    def chart(self) -> PaneName:
        return "zones" if self.scale == "war" else "grid"

    @property
    def acting(self) -> list[str]:
        """Who an order goes to."""
        return self.marked or ([self.selected] if self.selected else [])

    @property
    def along_a_line(self) -> bool:
        """Whether the order that is being aimed follows a line of fire."""
        return bool(self.aiming and self.aiming.draft.command.name in LINES_OF_FIRE)

    @property
    def side_view_shows(self) -> bool:
        return self.roomy if self.side_view is None else self.side_view

    def use(self, pane: PaneName) -> None:
        """A map that has something on it becomes the one that is played on."""
        self.pane, self.unread = pane, False
        scale: Scale = "war" if pane == "zones" else "grid"
        if pane in ("roster", "log"):
            self.companion = pane
        elif scale != self.scale and pointing.first_place(self.view, scale):
            self.scale, self.overlay = scale, None
            self.selected, self.marked, self.cursor, self.aiming = None, [], None, None
            self._find_footing()
        else:
            self.pane = self.chart

    def select(self, piece: str | None) -> None:
        if piece:
            self.selected, self.unread = piece, False
            self.cursor = pointing.place_of(self.view, self.scale, piece)

    def select_next(self, step: int) -> None:
        among = self._next_up()
        self.select(pointing.following(self.selected, among, pointing.pieces(self.view, self.scale), step))

    def point(self, place: Place) -> None:
        """Unless an order is being aimed, the cursor picks up what it lands on."""
        self.cursor, self.unread = place, False
        here = pointing.pieces_at(self.view, place)
        if here and not (self.aiming or self.picking) and self.selected not in here:
            self.selected = here[0]

    def aim(self, aiming: Aiming) -> None:
        self.aiming, self.pane = aiming, self.chart
        self.select(self.selected)
        self.aim_at_next(1)

    def aim_at(self, target: str) -> None:
        assert self.aiming
        self.aiming = replace(self.aiming, target=target)
        is_zone = self.aiming.param.kind is kinds.ZONE and target in self.view.zones
        self.cursor = target if is_zone else pointing.place_of(self.view, self.scale, target) or self.cursor

    def aim_at_next(self, step: int) -> None:
        assert self.aiming
        targets = self.aiming.aims.targets
        if target := pointing.following(self.aiming.target, targets, targets, step):
            self.aim_at(target)

    def pick_here(self) -> None:
        assert self.picking
        then, self.picking = self.picking.then, None
        if self.cursor is not None:
            then(self.cursor)

    def drop_pick(self) -> None:
        self.picking = None

    def change_mod(self, change: int) -> None:
        assert self.aiming
        self.aiming = self.aiming.with_mod(change)

    def stop_aiming(self) -> None:
        self.aiming = None
        self.select(self.selected)

    def _next_up(self) -> list[str]:
        """Those that Tab goes through: his own, if he has any in play."""
        waiting, playing = pointing.yet_to_act(self.view, self.scale), pointing.in_play(self.view, self.scale)
        return [*filter(self.is_ours, waiting)] or [*filter(self.is_ours, playing)] or waiting

    def _turn_with(self, before: View) -> None:
        """To the map where play goes on, when a battle has begun or ended."""
        was, battle = before.battle, self.view.battle
        if was and not battle:
            self.use("zones")
        elif self.aiming:
            return
        elif battle and (not was or (was.over and not battle.over)):
            self.use("grid")
        elif was and battle and battle.over and not was.over and self.view.zones:
            self.use("zones")
        elif self.scale == "grid" and was and battle and was.side != battle.side:
            self.selected, self.marked = None, []

    def _find_footing(self, *, keep_cursor: bool = False) -> None:
        """Keep the selection and the cursor on things that exist."""
        playing, cursor = pointing.in_play(self.view, self.scale), self.cursor
        self.marked = [key for key in self.marked if key in playing]
        if self.selected not in playing:
            waiting = pointing.yet_to_act(self.view, self.scale)
            self.selected = next(chain(filter(self.is_ours, dict.fromkeys(waiting + playing)), waiting), None)
        self.select(self.selected)
        if keep_cursor and pointing.on_map(self.view, cursor):
            self.cursor = cursor
        if not pointing.on_map(self.view, self.cursor):
            self.cursor = pointing.first_place(self.view, self.scale)
