"""Sharing the screen among the panes. The pane in use gets the room."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

PaneName = Literal["zones", "roster", "grid", "log"]
Size = tuple[int, int]

ALL_FOUR: Size = (120, 28)
"""The least room for four panes: a terminal of 120×32, less the bars."""
TWO: Size = (60, 14)
FRAME = 2
LEAST_HEIGHT = 3
FOLDED = 1
"""The height of a map pane that has no map: only its title shows."""
LEAST_TEXT: Size = (30, 7)
"""The least that a roster or the log is given beside a map, or under it."""
WIDE_TEXT = 60
"""The width at which they read well."""


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Needs(NamedTuple):
    """The room in which each pane would show all that it has."""

    sizes: Mapping[PaneName, Size]
    news: Callable[[int], int]  # the lines of the step that was just played, in a log of this width

    def log_height(self, width: int) -> int:
        return self.news(max(1, width - FRAME)) + FRAME


def arrange(
    room: Size, in_use: PaneName, chart: PaneName, companion: PaneName, needs: Needs, filled: bool
) -> dict[PaneName, Box]:
    """`chart` is the map being played on, and `companion` the roster or the log, whichever was used last.

    What the log needs is room for the step that was just played, and it gets that until the GM turns to the map.
    """
    width, height = room
    if filled or width < TWO[0] or height < TWO[1]:
        news = min(needs.log_height(width), height - LEAST_TEXT[1]) if in_use != "log" else 0
        if news < LEAST_HEIGHT + 1:
            return {in_use: Box(0, 0, width, height)}
        return {in_use: Box(0, 0, width, height - news), "log": Box(0, height - news, width, news)}
    if width < ALL_FOUR[0] or height < ALL_FOUR[1]:
        return _two(room, in_use, chart, companion, needs)
    return _four(room, in_use, chart, needs)


def _two(room: Size, in_use: PaneName, chart: PaneName, companion: PaneName, needs: Needs) -> dict[PaneName, Box]:
    width, height = room
    need_width, need_height = (each + FRAME for each in needs.sizes[chart])
    # A grid can be drawn two thirds as wide, which is better than losing its rows.
    narrow = need_width * 2 // 3 + FRAME if chart == "grid" else need_width
    if need_height > height - LEAST_TEXT[1] and narrow <= width - LEAST_TEXT[0] and in_use == chart:
        left = need_width if need_width <= width - LEAST_TEXT[0] else narrow
        return {chart: Box(0, 0, left, height), companion: Box(left, 0, width - left, height)}
    if in_use == chart and companion == "log" and needs.log_height(width) > height - LEAST_TEXT[1]:
        return {"log": Box(0, 0, width, height)}
    top = min(need_height, height - LEAST_TEXT[1])
    if in_use == companion or companion == "log":
        asked = needs.log_height(width) if companion == "log" else needs.sizes[companion][1] + FRAME
        wanted = height if in_use == "log" else asked
        top = min(top, max(height - wanted, LEAST_TEXT[1]))
    return {chart: Box(0, 0, width, top), companion: Box(0, top, width, height - top)}


def _four(room: Size, in_use: PaneName, chart: PaneName, needs: Needs) -> dict[PaneName, Box]:
    width, height = room
    need_width, need_height = _map_size(room, chart, needs)
    left = _within(need_width, width // 2, width - (WIDE_TEXT if in_use != chart else 46))
    if in_use != "roster" and needs.log_height(width - left) > height - height // 4:
        return _long_news(room, left, chart, needs)
    usual = _within(height - needs.log_height(width - left), height // 4, height // 2)
    most = {"roster": height - LEAST_TEXT[1], "log": min(usual, height // 3)}.get(in_use, usual)
    roster = _within(needs.sizes["roster"][1] + FRAME, LEAST_HEIGHT, most)
    return _maps((left, height), chart, need_height, needs) | {
        "roster": Box(left, 0, width - left, roster),
        "log": Box(left, roster, width - left, height - roster),
    }


def _long_news(room: Size, left: int, chart: PaneName, needs: Needs) -> dict[PaneName, Box]:
    """The log takes the whole height, and more width if that is too little. The roster goes under the maps."""
    width, height = room
    if needs.log_height(width - left) > height:
        left = width // 2 if needs.log_height(width - width // 2) <= height else width * 2 // 5
    need_height = _map_size(room, chart, needs)[1]
    roster = _within(height - need_height - FOLDED, LEAST_TEXT[1], needs.sizes["roster"][1] + FRAME)
    return _maps((left, height - roster), chart, need_height, needs) | {
        "roster": Box(0, height - roster, left, roster),
        "log": Box(left, 0, width - left, height),
    }


def _map_size(room: Size, chart: PaneName, needs: Needs) -> Size:
    """With its frame. A grid has cells a third wider and twice as tall, if the text beside it can spare that."""
    width, height = needs.sizes[chart]
    large = width * 4 // 3 + FRAME, height * 2 - 1 + FRAME
    if chart == "grid" and large[0] <= room[0] - WIDE_TEXT and large[1] <= room[1] - LEAST_HEIGHT:
        return large
    return width + FRAME, height + FRAME


def _maps(room: Size, chart: PaneName, need_height: int, needs: Needs) -> dict[PaneName, Box]:
    width, height = room
    other = needs.sizes["grid" if chart == "zones" else "zones"][1]
    small = _within(other + FRAME, LEAST_HEIGHT, height - need_height) if other else FOLDED
    zones = height - small if chart == "zones" else small
    return {"zones": Box(0, 0, width, zones), "grid": Box(0, zones, width, height - zones)}


def _within(value: int, least: int, most: int) -> int:
    return max(least, min(value, most))
