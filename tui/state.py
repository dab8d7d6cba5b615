"""The one model behind every seat's board: what the seat knows of the game, and what it has in hand. Panes watch it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from math import dist
from time import monotonic
from typing import TYPE_CHECKING

from core.commands.parse import name_of
from core.errors import Refusal
from core.model.cell import Cell
from core.model.events import Entry
from core.model.phrase import Phrase, say
from core.model.preview import Aims, Place, Preview
from core.model.table import Proposal
from core.table.access import Access
from core.text.events import event_phrase
from core.views.shapes import View
from tui.dialogs.dialog import Dialog
from tui.draw.picture import Look, Marks
from tui.looking import following, hindsight, pointing
from tui.looking.pings import Pings
from tui.looking.pointer import Pointer
from tui.looking.pointing import Scale
from tui.orders.prospect import aims_now, prospect
from tui.presence import Presence

if TYPE_CHECKING:
    from core.grid.previews.overlays import Overlay
    from tui.orders.command_line import CommandLine

LOOKING_SECONDS = 6  # for so long after he has looked round, the action does not take his picture away


class Board(Pointer):
    def __init__(self, access: Access, look: Look, news: Iterable[Phrase] = ()) -> None:
        self.access, self.look = access, look
        self.seat, self.session = access.seat, access.session  # only the GM has the session
        self.game = access.game
        super().__init__(access.view(look.lang))
        self.table: Presence | None = None  # while the GM is hosting

        self.latest: Entry | None = None
        self.entries = self.given = 0  # heard since the board opened, and how many of them were its own
        self.pings = Pings()
        self.log_step: int | None = None  # the one that is pointed at in the log
        self.past: int | None = None  # the step after which the game is shown, if not as it is now
        self.present: hindsight.Present | None = None
        self.dialog: Dialog | None = None
        self.command_line: CommandLine | None = None
        self.typing = ""  # the order that one of those two holds
        self.choice = 0  # of the open question's
        self.notice: Refusal | Phrase | None = None  # until the next key

        self.aims, self.preview = Aims(), Preview()
        self.objection: Refusal | None = None  # to the order that is being aimed, or that waits
        self.lookout: Overlay | None = None  # the grid's overlay, as it is now
        self._proposer: str | None = None  # the piece that the waiting order is for

        self._looked: tuple[object, Overlay | None] = None, None
        self._left_on: dict[str | None, str | None] = {}  # the piece that was selected in each side's view
        self._looking_until = 0.0
        self._looked_past: Proposal | None = None  # the waiting order that was showing when he last looked round
        self._giving = False
        self._open: Dialog | None = None  # the dialog at the latest change
        self._watchers: list[Callable[[], None]] = []
        self._unsubscribe = access.subscribe(self._on_entry)
        self._find_footing()
        self.changed()
        self._hear(news)

    def watch(self, watcher: Callable[[], None]) -> None:
        self._watchers.append(watcher)

    def changed(self) -> None:
        self._hear()
        self._travel()
        self.aims, self.preview, self.objection, self._proposer = prospect(self)
        self._keep_open(self.dialog)
        self.preview = (self.dialog and self.dialog.preview) or self.preview
        self.lookout = self._look_out() if self.overlay and self.scale == "grid" else None
        for watcher in self._watchers:
            watcher()

    def close(self) -> None:
        self._keep_open(None)
        self._unsubscribe()
        self._watchers.clear()

    def poll(self) -> None:
        """Let pings fade. The GM's board also notices a hand edit of the file, or that saving works again."""
        if not self._watchers:
            return
        faded, trouble = self.pings.fade(), self.trouble
        if self.session:
            self.session.poll()
        if faded or self.trouble != trouble or (self.session and self.session.notices):
            self.changed()

    def tell(self, text: str) -> None:
        self.notice = say("board.list", items=[text])

    def close_dialog(self) -> None:
        self.dialog, self.command_line, self.typing = None, None, ""

    @property
    def side(self) -> str | None:
        """Whose eyes it is seen with; None is the GM's."""
        return self.access.side

    @property
    def trouble(self) -> Phrase | None:
        return self.session.trouble if self.session else None

    @property
    def notice_text(self) -> str:
        lang, notice = self.look.lang, self.notice
        return lang.refusal(notice) if isinstance(notice, Refusal) else lang.word(notice) if notice else ""

    @property
    def busy(self) -> bool:
        return bool(self.aiming or self.dialog or self.command_line or self.picking or self.wet)

    @property
    def is_asked(self) -> bool:
        return bool(self.view.question and self.access.may_answer and self.past is None)

    @property
    def proposal(self) -> Proposal | None:
        """The waiting order that the GM is shown: the oldest, when he has nothing else in hand."""
        if self.side or self.busy or self.view.question or self.past is not None:
            return None
        return next(iter(self.access.proposals()), None)

    def marks(self, scale: Scale) -> Marks:
        if scale != self.scale and not (self._proposer and self._proposer in pointing.pieces(self.view, scale)):
            return Marks(pinged=self.pings.places)
        overlay = self.wet or (self.lookout.cells if self.lookout and not self.along_a_line else {})
        aims = Aims(self.aims.targets) if overlay else self.aims
        selected, cursor = self.selected, self.cursor
        if self._proposer and self.proposal != self._looked_past:
            ahead = self.preview.path or self.preview.line
            selected, cursor = (
                self._proposer,
                ahead[-1] if ahead else pointing.place_of(self.view, scale, self._proposer),
            )
        elif self._proposer and scale == "war":
            selected = self._proposer  # a march's path is drawn from the selected squad
        return Marks(selected, frozenset(self.marked), cursor, aims, self.preview, overlay, self.pings.places)

    def is_ours(self, piece: str | None) -> bool:
        shown = piece and (self.view.figures.get(piece) or self.view.squads.get(piece))
        return bool(piece and shown and self.seat.side in (None, shown.side) and self.access.owns(piece))

    def objection_to(self, line: str) -> Refusal | None:
        return self.access.objection(line)

    def give(self, line: str, *, on_the_past: bool = False) -> bool:
        """Whether it was done, or now waits for the GM. If not, the notice says why."""
        if self.past is not None and not on_the_past:
            self.notice = say("amend.not-on-the-past", step=self.past)
            return False
        self._giving = True
        try:
            entry = self.access.give(line)
        except Refusal as refusal:
            self.notice = refusal
            return False
        finally:
            self._giving = False
        self.aiming = None
        if self.side and name_of(line) in ("sight", "odds"):
            self.notice = say("board.list", items=[*map(event_phrase, entry.events)])
        return True

    def restyle(self, look: Look) -> None:
        self.look = look
        self._see()

    def look_as(self, side: str | None) -> None:
        assert self.session
        hindsight.come_back(self)
        self.log_step = None
        self._left_on[self.side] = self.selected
        self._unsubscribe()
        self.access = Access(self.session, self.seat, as_side=side)
        self._unsubscribe = self.access.subscribe(self._on_entry)
        self.aiming, self.latest, self.marked, self.pings = None, None, [], Pings()
        self._see()
        self.selected = self._left_on.get(side, self.selected if self.is_ours(self.selected) else None)
        self._find_footing()

    def look_round(self) -> None:
        """He has moved the picture himself."""
        self._looking_until = monotonic() + LOOKING_SECONDS
        self._looked_past = self.proposal

    def _keep_open(self, dialog: Dialog | None) -> None:
        if self._open and self._open is not dialog:
            self._open.close()
        self._open = dialog

    def _travel(self) -> None:
        if self.past is not None and (self.aiming or self.picking):
            self.aiming, self.picking, self.pane = None, None, "log"
            self.notice = say("amend.not-on-the-past", step=self.past)
        if (step := hindsight.step_wanted(self)) != self.past:
            hindsight.come_back(self)
            if step is not None:
                hindsight.go_back(self, step)
            self._looked = None, None
            self._find_footing(keep_cursor=step is None)

    def _see(self) -> None:
        hindsight.come_back(self)
        self.seat, self.game, self.view = self.access.seat, self.access.game, self.access.view(self.look.lang)
        self._looked = None, None

    def _look_out(self) -> "Overlay | None":
        from core.grid.previews import overlays

        key = self.selected or ""
        if not self.overlay or not self.is_ours(key) or self.view.figures[key].status != "ok":
            return None
        if self._looked[0] != (asked := (self.overlay, key)):
            self._looked = asked, overlays.OVERLAYS[self.overlay](self.game, self.game.figures[key])
        return self._looked[1]

    def _hear(self, news: Iterable[Phrase] = ()) -> None:
        if self.session and (heard := [*news, *self.session.notices]):
            self.notice = say("board.news", items=heard)
            self.session.notices.clear()

    def _on_entry(self, entry: Entry | None) -> None:
        hindsight.come_back(self)
        before, own = self.view, self._giving
        self.log_step = None if own else self.log_step
        self._see()
        self._keep_up(before, own=own)
        self.latest, self.unread = entry, not self.aiming
        self.entries, self.given = self.entries + 1, self.given + own
        if entry:
            self.pings.hear(entry, self.access)
            if not (own or self.busy or monotonic() < self._looking_until):
                self._follow(entry)
        self.changed()

    def _keep_up(self, before: View, *, own: bool) -> None:
        """Another's step leaves what he has in hand, for as long as its pieces are there."""
        playing = pointing.in_play(self.view, self.scale)
        if own or not all(key in playing for key in self.acting):
            self.aiming = None
        if self.view.question != before.question:
            self.choice = 0
        if self.dialog and not own and not self.dialog.stands():
            self.close_dialog()
        self._turn_with(before)
        looking = not own and (self.busy or monotonic() < self._looking_until)
        if self.building:
            self._step_off(before)
        self._find_footing(keep_cursor=looking or self.building)
        if self.aiming:
            self.aiming = replace(self.aiming, aims=aims_now(self))

    def _step_off(self, before: View) -> None:
        """From a zone that is gone to the one that was nearest."""
        gone = before.zones.get(str(self.cursor)) if self.cursor not in self.view.zones else None
        if gone and (left := [key for key in before.zones if key in self.view.zones]):
            self.cursor = min(left, key=lambda key: dist(before.zones[key].at, gone.at))

    def _follow(self, entry: Entry) -> None:
        """The GM's picture goes only to a ping; a player keeps his own piece selected."""
        if places := following.pinged(entry):
            self._show("grid" if isinstance(places[-1], Cell) else "war", places[-1])
        elif not self.seat.is_gm and (found := following.protagonist(entry, self.view, self.scale)):
            scale, piece = found
            self._show(scale, pointing.place_of(self.view, scale, piece))
            if self.is_ours(piece) or not self.is_ours(self.selected):
                self.selected = piece

    def _show(self, scale: Scale, place: Place | None) -> None:
        if scale != self.scale and not self.seat.is_gm:
            self.use("zones" if scale == "war" else "grid")
        if scale == self.scale and pointing.on_map(self.view, place):
            self.cursor = place
