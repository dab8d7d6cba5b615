"""The log as the board scrolls it: from the newest line back, reading no more of the history than is looked at."""

from collections.abc import Iterator
from copy import copy
from itertools import chain, filterfalse, groupby, islice, tee

from core.model.event_kinds import OPENS_A_TURN, TALK
from core.model.events import Entry, Event
from core.model.phrase import say
from core.model.recent import Recent
from core.views.headlines.passages import Passage
from core.views.headlines.recap import turn_before
from core.views.log import without_granted
from core.views.strolls import is_stroll
from tui.board.model import Board
from tui.draw.lines import glyph, width_of
from tui.draw.log import CRAMPED, Row, numbered, step_rows, unfolded_rows
from tui.draw.picture import Line, Window
from tui.draw.sides import side_names
from tui.kit.dialog import fitted, highlighted, paragraph

LONGEST_LEAP = 1000
"""One key draws no more rows than this, so a long history cannot hold up the table."""


class Logbook:
    def __init__(self, board: Board) -> None:
        self.board = board
        self._drawn_for: tuple[object, ...] = ()
        self._rows: list[Row] = []  # the newest first
        self._unread: Iterator[Row] = iter(())
        self._at = self._bottom = 0  # the row that is pointed at, and the lowest that shows
        self._older = Recent[tuple[list[Entry], list[Row]]](most=64)  # Holding a step keeps its id from being reused.
        self.is_only_briefing = False

    @property
    def passage(self) -> Passage | None:
        """This is the one that is pointed at."""
        return self._rows[self._at].passage if self._at < len(self._rows) else None

    def amend(self) -> None:
        """Open the step that is pointed at for editing."""
        from tui.board.dialogs.amend import open_step

        if self.board.side:
            self.board.notify(say("amend.own-eyes"))
        else:
            open_step(self.board, self._rows[self._at].step if self._at < len(self._rows) else 0)

    def unfold(self) -> None:
        """Show every event, rule and command, or go back to the headlines."""
        self.board.toggle_unfolded()
        self.board.notify(say("headline.unfolded" if self.board.history.unfolded else "headline.folded"))

    def draw(self, width: int, height: int) -> list[Line]:
        board = self.board
        drawn_for = board.news.heard, height, board.news.own, board.look, board.side, width, board.history.unfolded
        # Others' steps, and a new height, wait while the viewer is reading further back.
        reading = board.panes.in_use == "log" and self._at > 0 and drawn_for[2:] == self._drawn_for[2:]
        if drawn_for != self._drawn_for and not reading:
            step = board.history.pointed if drawn_for[:-1] == self._drawn_for[:-1] else None
            self._drawn_for = drawn_for
            self._rows, self._unread = [], self._all_rows(Window(width, height))
            self._at = self._bottom = 0
            if step:  # It has only been folded or unfolded.
                self._go_back_to(step)
            elif board.history.pointed is not None:
                board.point_in_log(None)
        last = self._at
        self._read(last + 1)
        while self.passage and self._read(last + 2) and self._rows[last + 1].passage is self.passage:
            last += 1
        self._bottom = min(max(self._bottom, last - height + 1), self._at)
        self._read(self._bottom + height)
        lines = [row.line for row in self._rows[self._bottom : self._bottom + height]]
        if board.panes.in_use == "log" and lines:
            for n in range(self._at, min(last + 1, self._bottom + len(lines))):
                line = self._marked(self._rows[n], width) if n == last else self._rows[n].line
                lines[n - self._bottom] = highlighted(board.look, fitted(board.look, line, width))
        return lines[::-1]

    def newest(self, width: int) -> list[Line]:
        """Return the newest passage alone, for a screen on which the log is out of sight."""
        _, rows = next(groupby(self._all_rows(Window(width, 1)), key=lambda row: id(row.passage)), (0, ()))
        return [row.line for row in rows][::-1]

    def scroll(self, back: int) -> None:
        """Point so many passages back, or forward."""
        step = 1 if back > 0 else -1
        for _ in range(abs(back)):
            at, current = self._at + step, self.passage
            while at >= 0 and self._read(at + 1) and current is not None and self._rows[at].passage is current:
                at += step
            if at >= 0 and self._read(at + 1):
                self._point(at)

    def to_oldest(self) -> None:
        self._read(self._at + LONGEST_LEAP)
        if self._rows:
            self._point(len(self._rows) - 1)

    def to_newest(self) -> None:
        if self._rows:
            self._point(0)

    def click(self, y: int, height: int) -> None:
        at = min(self._bottom + height, len(self._rows)) - 1 - y
        if y >= 0 and at >= 0:
            self._point(at)

    def _go_back_to(self, step: int) -> None:
        at = 0
        while self._read(at + 2) and self._rows[at].step > step:
            at += 1
        self._point(at)

    def _point(self, at: int) -> None:
        passage = self._rows[at].passage
        while at and passage is not None and self._rows[at - 1].passage is passage:
            at -= 1
        self._at = at
        self.board.point_in_log(self._rows[at].step if at else None, at)

    def _marked(self, row: Row, width: int) -> Line:
        """A sign shows which row is pointed at where there is no colour, and the GM gets its step's number."""
        look = self.board.look
        line = glyph("selected", look, "accent") + row.line if width_of(row.line) < width else row.line
        return numbered(line, row.step, look, width) if row.step and not self.board.history.unfolded else line

    def _read(self, rows: int) -> bool:
        while len(self._rows) < rows and (row := next(self._unread, None)):
            self._rows.append(row)
        return len(self._rows) >= rows

    def _all_rows(self, window: Window) -> Iterator[Row]:
        board = self.board
        rows = self._told(window)
        if window.height <= CRAMPED:
            deeds = filterfalse(_opens_a_turn, rows)
            # A battle that has only just begun has nothing else to tell.
            rows = chain([newest], deeds) if (newest := next(deeds, None)) else self._told(window)
        yield from rows
        if not (board.session and board.session.can_undo):
            yield from map(Row, reversed(briefing(board, window.width)))

    def _told(self, window: Window) -> Iterator[Row]:
        board, latest = self.board, True
        self.is_only_briefing = True
        every = self._steps()
        [steps] = tee(every if board.history.unfolded else without_granted(every, _events_of), 1)
        for step in steps:
            self.is_only_briefing = False
            if self.board.history.unfolded:
                yield from reversed([*unfolded_rows(step, board.view, board.look, window.width)])
            else:
                yield from reversed(self._headlines(step, steps, window, latest=latest))
            latest = latest and step[0].kind in TALK

    def _headlines(
        self, step: list[Entry], earlier: Iterator[list[Entry]], window: Window, *, latest: bool
    ) -> list[Row]:
        """The log carries its older steps over as they are, so those are known by identity."""
        view, look = self.board.view, self.board.look

        def drawn() -> tuple[list[Entry], list[Row]]:
            return step, step_rows(step, turn_before(step, copy(earlier)), view, look, window, latest=latest)

        key = id(step), side_names(view), view.seen_as, look, window
        _, rows = drawn() if latest else self._older.get(key, drawn)
        return rows

    def _steps(self) -> Iterator[list[Entry]]:
        """An undo or a look leaves nothing in the history, and is shown only until the next step."""
        board = self.board
        saved = board.pings.among(board.access.steps())
        newest = [*islice(saved, 2)]  # talk may have come in the middle of the latest step
        if (latest := board.news.latest) and not any(_same_entry(latest, step[-1]) for step in newest):
            yield [latest]
        yield from newest
        yield from saved


def briefing(board: Board, width: int) -> list[Line]:
    paragraphs = [" ".join(each.split()) for each in board.view.text.split("\n\n") if each.strip()]
    return [line for each in paragraphs for line in (*paragraph(board.look, each, width), [])][:-1]


def _events_of(step: list[Entry]) -> list[Event]:
    return [event for entry in step for event in entry.standing]


def _opens_a_turn(row: Row) -> bool:
    passage = row.passage
    return bool(passage and passage.form == "heading" and passage.events[0].kind in OPENS_A_TURN)


def _same_entry(one: Entry, other: Entry) -> bool:
    """To a player, the entries of others have neither a number nor a command."""
    if is_stroll([one]):  # The log has it as the end of a longer walk.
        return is_stroll([other])
    types, other_types = ([event.type for event in each.events] for each in (one, other))
    return (one.step, one.command, types) == (other.step, other.command, other_types)
