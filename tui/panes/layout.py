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
    room: Size, in_use: PaneName, chart: PaneName, companion: PaneName, needs: Needs, filled: bool, lent: int = 0
) -> dict[PaneName, Box]:
    """`chart` is the map being played on, and `companion` the roster or the log, whichever was used last.

    What the log needs is room for the step that was just played, and it gets that until the GM turns to the map.
    The rows `lent` to a long prompt shrink the panes, but have no say in where they stand.
    """
    width, height = room[0], max(LEAST_HEIGHT, room[1] - lent)
    if filled or width < TWO[0] or room[1] < TWO[1] or height < LEAST_TEXT[1] + LEAST_HEIGHT:
        news = min(needs.log_height(width), height - LEAST_TEXT[1]) if in_use != "log" else 0
        if news < LEAST_HEIGHT + 1:
            return {in_use: Box(0, 0, width, height)}
        return {in_use: Box(0, 0, width, height - news), "log": Box(0, height - news, width, news)}
    if width >= ALL_FOUR[0] and room[1] >= ALL_FOUR[1]:
        return _four((width, height), in_use, chart, needs)
    if in_use == chart and (left := _width_beside(room, chart, needs)):
        return {chart: Box(0, 0, left, height), companion: Box(left, 0, width - left, height)}
    return _stacked((width, height), in_use, chart, companion, needs)


def _width_beside(room: Size, chart: PaneName, needs: Needs) -> int:
    """The width of a map that is too tall to have text under it, and can have it at its side; or else 0."""
    need_width, need_height = (each + FRAME for each in needs.sizes[chart])
    # A grid may scroll by a third of its width, which is better than losing its rows.
    least = need_width * 2 // 3 + FRAME if chart == "grid" else need_width
    most = room[0] - LEAST_TEXT[0]
    return min(need_width, most) if need_height > room[1] - LEAST_TEXT[1] and least <= most else 0


def _stacked(room: Size, in_use: PaneName, chart: PaneName, companion: PaneName, needs: Needs) -> dict[PaneName, Box]:
    width, height = room
    need_height = needs.sizes[chart][1] + FRAME
    if in_use == chart and companion == "log" and needs.log_height(width) > height - LEAST_TEXT[1]:
        return {"log": Box(0, 0, width, height)}
    top = min(need_height, height - LEAST_TEXT[1])
    if in_use == chart == "grid" and companion == "roster" and top < need_height:
        # The rows left would hold a figure or two, and the prompt tells of the one selected: the roster folds.
        top = need_height if height - need_height > LEAST_HEIGHT + 1 else height - FOLDED
    elif in_use == companion or companion == "log":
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
    other = needs.sizes["grid" if chart == "zones" else "zones"][1]
    spare = height - max(need_height, LEAST_HEIGHT) - (other + FRAME if other else FOLDED)
    scrolls = needs.sizes["roster"][1] + FRAME > height // 2
    if scrolls and in_use != "log" and spare >= max(height // 4, needs.log_height(left)):
        # The log takes the rows that the maps leave, and a long roster the whole height.
        return _maps((left, height - spare), chart, need_height, needs) | {
            "roster": Box(left, 0, width - left, height),
            "log": Box(0, height - spare, left, spare),
        }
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
    spare = height - max(need_height, LEAST_HEIGHT) - FOLDED
    roster = _within(spare, LEAST_TEXT[1], needs.sizes["roster"][1] + FRAME)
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
