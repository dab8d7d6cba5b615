"""Which drawing each pane shows, and where it has been scrolled to."""

from collections.abc import Container

from core.views.view_types import View
from tui.board.controls.logbook import briefing
from tui.board.controls.routing import Controls
from tui.board.layout import FAIR_TEXT, Ground, PaneName
from tui.board.marks import pane_marks
from tui.board.places import Scale
from tui.board.scene.header import shows_cards
from tui.board.scene.viewport import Frame, Viewport
from tui.draw.grid.map import cell_shapes, draw_grid, grid_title
from tui.draw.lines import clipped, fit, width_of, words
from tui.draw.memo import per_view
from tui.draw.picture import Drawing, Line, Picture, Window
from tui.draw.rosters.figures import draw_figures
from tui.draw.rosters.squads import draw_squads
from tui.draw.rosters.waiting import with_waiting
from tui.draw.scroll import notice
from tui.draw.zones.map import draw_zones
from tui.kit.frame import Panel, Size
from tui.kit.keyboard import key_label

PANES: tuple[PaneName, ...] = ("zones", "roster", "grid", "log")
MAPS: dict[PaneName, Drawing] = {"zones": draw_zones, "grid": draw_grid}
ROSTERS: dict[Scale, Drawing] = {"war": with_waiting(draw_squads), "grid": with_waiting(draw_figures)}
CELLS: dict[PaneName, list[Size]] = {
    "grid": [Size(*shape) for shape in cell_shapes()],
    "zones": [Size(22, 5), Size(17, 4), Size(17, 3)],
}
"""One cell or one zone may have these sizes, the largest first."""
MARGINS: dict[PaneName, Size] = {"grid": Size(5, 3), "zones": Size(2, 1)}
"""The grid has a frame, letters and numbers. The zones have a frame, and no gap under their last row."""
EMPTY_MAP = Size(4, 4)
NEWS_LINES = 2


class Pictures:
    def __init__(self, controls: Controls) -> None:
        self.board, self.logbook, self._offers = controls.board, controls.logbook, controls.offers
        self.viewports = {pane: Viewport() for pane in PANES}

    def ground(self) -> Ground:
        ground = _ground(self.board.view, self.board.selection.map_pane)
        return ground._replace(header_rows=2) if shows_cards(self.board) else ground

    def title(self, pane: PaneName) -> str:
        view, lang = self.board.view, self.board.look.lang
        title = self._name(pane) if self.board.seat.watches else f"{PANES.index(pane) + 1} {self._name(pane)}"
        if pane == "grid" and view.battle and view.battle.light != "day":
            return f"{title} · {lang(f'sign.{view.battle.light}')}"
        return title

    def others(self, shown: Container[PaneName], *, with_card: bool) -> str:
        """Name the panes that a key would bring into sight."""
        view = self.board.view
        there = {"zones": view.has_war, "grid": view.battle, "roster": view.zones or view.battle}
        names = [self.title(pane) for pane in PANES if pane not in shown and there.get(pane, True)]
        if with_card and not self.board.building:
            names.append(f"{len(PANES) + 1} {self.board.look.lang('draw.card')}")
        return "" if self.board.seat.watches else "  ".join(names)

    def news(self, width: int) -> list[Line]:
        """Return the newest headline, if anything has happened since the board opened."""
        lines = self.logbook.newest(width) if self.board.news.latest else []
        # A second line would push a menu's keys out of sight, so it is kept only where one says too little.
        most = 1 if self.board.dialog and width >= FAIR_TEXT else NEWS_LINES
        return clipped(lines, most, width, self.board.look)

    def draw(self, pane: PaneName, frame: Frame) -> Panel:
        board = self.board
        if pane == "log":
            window = Window(frame.size.width, frame.in_sight)
            return frame.panel._replace(lines=self._log(window).lines if frame.in_sight > 0 else [])
        drawing = ROSTERS[board.selection.scale] if pane == "roster" else MAPS[pane]
        return self.viewports[pane].draw(drawing, board.view, pane_marks(board, pane), board.look, frame)

    def _name(self, pane: PaneName) -> str:
        board, lang = self.board, self.board.look.lang
        if pane == "grid" and board.view.battle:
            return grid_title(board.view.battle, lang)
        if pane == "roster":
            return lang("draw.squads" if board.selection.scale == "war" else "draw.figures")
        return lang({"zones": "draw.zones", "grid": "draw.grid", "log": "draw.log"}[pane])

    def _log(self, window: Window) -> Picture:
        board, look = self.board, self.board.look
        lines = self.logbook.draw(window.width, window.height)
        if not lines:
            return notice(look.lang("draw.no-log"), look, window)
        if window.height <= NEWS_LINES and len(newest := self.logbook.newest(window.width)) > window.height:
            lines = clipped(newest, window.height, window.width, look)  # A headline's start says more than its end.
        if self.logbook.is_only_briefing and board.panes.in_use != "log":
            return Picture(self._briefing_from_its_top(window))
        return Picture(lines)

    def _briefing_from_its_top(self, window: Window) -> list[Line]:
        look, lines = self.board.look, briefing(self.board, window.width)
        if len(lines) <= window.height:
            return lines
        keys = [key for action in self._offers.actions if action.id == "briefing" for key in action.keys]
        has_key = keys and not self.board.seat.watches
        hint = words(f" {look.lang('draw.read-on', key=key_label(look, keys[0]))}", look, "key") if has_key else []
        *shown, last = clipped([*filter(None, lines)], window.height, window.width, look)
        return [*shown, fit(last, window.width - width_of(hint), look.theme.glyph("ellipsis")) + hint]


@per_view
def _ground(view: View, map_pane: PaneName) -> Ground:
    """Only the cells or the zones count, since what stands on them changes from step to step."""
    if map_pane == "grid" and view.battle:
        across, down = len(view.battle.heights[0]), len(view.battle.heights)
    elif view.zones:
        xs, ys = zip(*(zone.at for zone in view.zones.values()), strict=True)
        across, down = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
    else:
        across, down = EMPTY_MAP
    margin = MARGINS[map_pane]
    sizes = (Size(across * wide + margin.width, down * tall + margin.height) for wide, tall in CELLS[map_pane])
    return Ground(map_pane, tuple(sizes))
