"""The one model behind the board: the view of a session, and what the GM is pointing at. Panes watch it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from core.commands import foresee, kinds
from core.commands.play import play, so_far
from core.errors import NotUnderstood, Refusal
from core.model.events import Entry
from core.model.phrase import Phrase, say
from core.model.preview import Aims, Place, Preview
from core.session import Session
from core.text.events import event_phrase
from core.views.fog import fog
from core.views.log import seen
from core.views.view import view
from core.war.overlays import OVERLAYS
from tui import pointing
from tui.aiming import Aiming
from tui.dialogs.dialog import Dialog
from tui.draw.picture import Look, Marks
from tui.layout import PaneName
from tui.pointing import Scale

if TYPE_CHECKING:
    from core.grid.overlays import Lookout
    from tui.command_line import CommandLine

GM = "gm"
LINES_OF_FIRE = ("shoot", "sight", "suppress")


class Board:
    def __init__(self, session: Session, look: Look, news: Iterable[Phrase] = ()) -> None:
        self.session = session
        self.look = look
        self.side: str | None = None  # whose eyes it is seen with; None is the GM's
        self._see()
        self.latest: Entry | None = None
        self.unread = False  # the latest entry, until the GM turns back to the map
        self.entries = 0  # heard since the board opened

        fighting = self.view.battle and not self.view.battle.over
        self.scale: Scale = "grid" if fighting or (self.view.battle and not self.view.zones) else "war"
        self.pane: PaneName = self.chart
        self.companion: PaneName = "log"
        self.filled = False

        self.selected: str | None = None
        self._left_on: dict[str | None, str | None] = {}  # the piece that was selected in each side's view
        self.marked: list[str] = []
        self.cursor: Place | None = None
        self.aiming: Aiming | None = None
        self.dialog: Dialog | None = None
        self.command_line: CommandLine | None = None
        self.typing = ""  # the order that one of those two holds
        self.overlay: str | None = None
        self.lookout: Lookout | None = None  # the grid's overlay, as it is now
        self.side_view: bool | None = None  # None: where there is room
        self.roomy = False  # the screen has all four panes
        self.choice = 0  # of the open question's

        self.aims = Aims()
        self.preview = Preview()
        self.objection: Refusal | None = None  # to the order that is being aimed
        self.notice: Refusal | Phrase | None = None  # until the next key

        self._watchers: list[Callable[[], None]] = []
        self._unsubscribe = session.subscribe(self._on_entry)
        self._find_footing()
        self._hear(news)

    def watch(self, watcher: Callable[[], None]) -> None:
        self._watchers.append(watcher)

    def changed(self) -> None:
        self._hear()
        line = self.typing or (self.aiming.draft_at(self.view, self.cursor).line if self.aiming else "")
        self.aims = self.aiming.aims if self.aiming else Aims()
        self.preview = foresee.preview(self.game, line) if line else Preview()
        self.objection = self.objection_to(line) if self.aiming and not self._plainly_legal() else None
        if self.aiming and not self.typing and self.aiming.is_unpointed(self.view, self.cursor):
            self.objection = NotUnderstood(self.aiming.prompt)
        if self.overlay and not line and self.scale == "war" and self.selected and self.is_ours(self.selected):
            self.aims, self.preview = OVERLAYS[self.overlay](self.game, self.game.squads[self.selected])
        self.lookout = self._look_out() if self.overlay and self.scale == "grid" else None
        for watcher in self._watchers:
            watcher()

    def close(self) -> None:
        self._unsubscribe()
        self._watchers.clear()
        self.session.close()

    def poll(self) -> None:
        """Notice a hand edit of the file, or that saving works again."""
        if self._watchers:
            trouble = self.session.trouble
            self.session.poll()
            if self.session.notices or self.session.trouble != trouble:
                self.changed()

    def tell(self, text: str) -> None:
        self.notice = say("board.list", items=[text])

    def close_dialog(self) -> None:
        self.dialog, self.command_line, self.typing = None, None, ""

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

    def marks(self, scale: Scale) -> Marks:
        if scale != self.scale:
            return Marks()
        overlay = self.lookout.cells if self.lookout and not self.along_a_line else {}
        aims = Aims(self.aims.targets) if overlay else self.aims
        return Marks(self.selected, frozenset(self.marked), self.cursor, aims, self.preview, overlay)

    def is_ours(self, piece: str | None) -> bool:
        found = self.view.squads.get(piece or "") or self.view.figures.get(piece or "")
        return found is not None and (not self._fog or found.side in self._fog.ours)

    def objection_to(self, line: str) -> Refusal | None:
        try:
            if self._fog:
                self._fog.real_line(line)
        except Refusal as refusal:
            return refusal
        return foresee.objection(self.game if self.side else self.session.game, line)

    def give(self, line: str) -> bool:
        """Whether it was done. If not, the notice says why."""
        # The real game's refusal could name a secret door, so a side's own game is asked first.
        moving = self._fog and self.scale == "grid" and line.partition(" ")[0] in ("move", "door", "charge")
        if moving and (objection := self.objection_to(line)):
            self.notice = objection
            return False
        try:
            if self._fog and line.casefold().split()[:1] == ["sight"]:
                self._fog.real_line(line)
                self.notice = say("board.list", items=[*map(event_phrase, play(self.game, line).events)])
                self.aiming = None
                return True
            self.session.do(GM, self._fog.real_line(line) if self._fog else line, asking=True)
        except Refusal as refusal:
            self.notice = refusal
            return False
        return True

    def seen(self, entry: Entry) -> Entry | None:
        return seen(entry, self.side) if self.side else entry

    def restyle(self, look: Look) -> None:
        self.look = look
        self._see()

    def look_as(self, side: str | None) -> None:
        self._left_on[self.side] = self.selected
        self.side, self.aiming, self.latest, self.marked = side, None, None, []
        self._see()
        self.selected = self._left_on.get(side, self.selected if self.is_ours(self.selected) else None)
        self._find_footing()

    def _see(self) -> None:
        game = so_far(self.session.game)
        self._fog = fog(game, self.side) if self.side else None
        self.game = self._fog.game if self._fog else game
        self.view = view(game, self.look.lang, self.side)
        self._looked: tuple[object, Lookout | None] = None, None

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
        among = pointing.yet_to_act(self.view, self.scale)
        self.select(pointing.following(self.selected, among, pointing.pieces(self.view, self.scale), step))

    def point(self, place: Place) -> None:
        """Unless an order is being aimed, the cursor picks up what it lands on."""
        self.cursor, self.unread = place, False
        here = pointing.pieces_at(self.view, place)
        if here and not self.aiming and self.selected not in here:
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

    def change_mod(self, change: int) -> None:
        assert self.aiming
        self.aiming = self.aiming.with_mod(change)

    def stop_aiming(self) -> None:
        self.aiming = None
        self.select(self.selected)

    def _look_out(self) -> "Lookout | None":
        from core.grid import overlays

        key = self.selected or ""
        if not self.overlay or not self.is_ours(key) or self.view.figures[key].status != "ok":
            return None
        if self._looked[0] != (asked := (self.overlay, key)):
            self._looked = asked, overlays.OVERLAYS[self.overlay](self.game, self.game.figures[key])
        return self._looked[1]

    def _plainly_legal(self) -> bool:
        """One figure's move to a cell in its reach, which saves playing it at every step of the cursor."""
        assert self.aiming
        alone = len(self.acting) == 1 and len(self.aiming.draft.values) == 1
        return alone and self.scale == "grid" and self.cursor in self.aiming.aims.reach

    def _hear(self, news: Iterable[Phrase] = ()) -> None:
        if heard := [*news, *self.session.notices]:
            self.notice = say("board.news", items=heard)
            self.session.notices.clear()

    def _on_entry(self, entry: Entry) -> None:
        before = self.view.battle
        self.latest, self.aiming, self.choice = self.seen(entry), None, 0
        self.entries += 1
        self._see()
        battle = self.view.battle
        if bool(before) != bool(battle) or (before and battle and before.over and not battle.over):
            self.use("grid" if battle else "zones")
        elif before and battle and battle.over and not before.over and self.view.zones:
            self.use("zones")
        elif self.scale == "grid" and before and battle and before.side != battle.side:
            self.selected, self.marked = None, []
        self._find_footing()
        self.unread = True
        self.changed()

    def _find_footing(self) -> None:
        """Keep the selection and the cursor on things that exist."""
        playing = pointing.in_play(self.view, self.scale)
        self.marked = [key for key in self.marked if key in playing]
        if self.selected not in playing:
            waiting = pointing.yet_to_act(self.view, self.scale)
            self.selected = next(filter(self.is_ours, waiting), next(iter(waiting), None))
        self.select(self.selected)
        if not pointing.on_map(self.view, self.cursor):
            self.cursor = pointing.first_place(self.view, self.scale)
