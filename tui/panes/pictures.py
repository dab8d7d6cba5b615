"""Which drawing each pane shows, and where it has been scrolled to."""

from collections.abc import Callable
from functools import cache

from core.views.shapes import View
from tui.controls.keys import Controls
from tui.draw.grid.map import draw_grid, grid_extent
from tui.draw.log import entry_lines
from tui.draw.picture import Look, Marks, Picture, Window
from tui.draw.rosters.figures import draw_figures, figures_extent
from tui.draw.rosters.squads import draw_squads, squads_extent
from tui.draw.zones.map import draw_zones, zones_extent
from tui.looking.pointing import Scale
from tui.panes.layout import Needs, PaneName, Size

Drawing = Callable[[View, Marks, Look, Window], Picture]
PANES: tuple[PaneName, ...] = ("zones", "roster", "grid", "log")


class Pictures:
    def __init__(self, controls: Controls) -> None:
        self.board, self.logbook = controls.board, controls.logbook
        self.last: dict[PaneName, Picture] = {}
        self._drawn_from: dict[PaneName, tuple[View, tuple[object, ...]]] = {}
        self._needs: tuple[View, Scale, dict[PaneName, Size]] | None = None

    def needs(self) -> Needs:
        view, look, scale = self.board.view, self.board.look, self.board.scale
        if not self._needs or self._needs[0] is not view or self._needs[1] != scale:
            roster = squads_extent(view, look) if scale == "war" else figures_extent(view, look)
            self._needs = view, scale, {"zones": zones_extent(view, look), "grid": grid_extent(view), "roster": roster}
        latest = self.board.latest if self.board.unread else None
        return Needs(self._needs[2], cache(lambda width: len(entry_lines(latest, view, look, width)) if latest else 0))

    def title(self, pane: PaneName) -> str:
        board, battle = self.board, self.board.view.battle
        if pane == "grid" and battle:
            words = board.look.lang(
                "draw.map", name=battle.name, width=len(battle.heights[0]), height=len(battle.heights)
            )
            words += f" · {board.look.lang(f'sign.{battle.light}')}" if battle.light != "day" else ""
        else:
            roster = "draw.squads" if board.scale == "war" else "draw.figures"
            words = board.look.lang({"zones": "draw.zones", "grid": "draw.grid", "log": "draw.log"}.get(pane, roster))
        title = f"{PANES.index(pane) + 1} {words}"
        if pane != board.chart and not {"zones": board.view.zones, "grid": battle}.get(pane, True):
            # It is folded, and a frame without corners does not pad its title.
            title = f"  {title} · {board.look.lang('draw.no-zones' if pane == 'zones' else 'draw.no-battle')} "
        return board.look.theme.spell(title)

    def draw(self, pane: PaneName, width: int, height: int) -> Picture:
        board = self.board
        if pane == "log":
            return Picture(self.logbook.draw(width, height))
        drawing: Drawing
        if pane == "roster":
            drawing = draw_squads if board.scale == "war" else draw_figures
            marks = Marks(board.selected, frozenset(board.marked))
        else:
            drawing = draw_zones if pane == "zones" else draw_grid
            marks = board.marks("war" if pane == "zones" else "grid")
        inputs = (drawing, marks, board.look, width, height)
        view, before = self._drawn_from.get(pane, (None, ()))
        if view is not board.view or before != inputs:
            origin = self.last[pane].origin if pane in self.last else (0, 0)
            self.last[pane] = drawing(board.view, marks, board.look, Window(width, height, origin))
            self._drawn_from[pane] = board.view, inputs
        return self.last[pane]
