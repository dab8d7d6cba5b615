"""Sharing the screen among the panes. The pane in use gets the room."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

PaneName = Literal["zones", "roster", "grid", "log"]
Size = tuple[int, int]

ALL_FOUR: Size = (120, 28)
"""The least room for four panes: a terminal of 120×32, less the bars."""
TWO: Size = (60, 14)
FRAME = 2
LEAST_HEIGHT = 3
LEAST_TEXT: Size = (30, 7)
"""The least that a roster or the log is given beside a map, or under it."""


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


def arrange(
    room: Size, in_use: PaneName, chart: PaneName, companion: PaneName, needs: Mapping[PaneName, Size], filled: bool
) -> dict[PaneName, Box]:
    """`chart` is the map being played on, and `companion` the roster or the log, whichever was used last.

    What the log needs is room for the step that was just played, and it gets that until the GM turns to the map.
    """
    width, height = room
    if filled or width < TWO[0] or height < TWO[1]:
        news = min(needs["log"][1] + FRAME, height - LEAST_TEXT[1]) if in_use != "log" else 0
        if news < LEAST_HEIGHT + 1:
            return {in_use: Box(0, 0, width, height)}
        return {in_use: Box(0, 0, width, height - news), "log": Box(0, height - news, width, news)}
    if width < ALL_FOUR[0] or height < ALL_FOUR[1]:
        return _two(room, in_use, chart, companion, needs)
    return _four(room, in_use, chart, needs)


def _two(
    room: Size, in_use: PaneName, chart: PaneName, companion: PaneName, needs: Mapping[PaneName, Size]
) -> dict[PaneName, Box]:
    width, height = room
    need_width, need_height = (each + FRAME for each in needs[chart])
    # A grid can be drawn two thirds as wide, which is better than losing its rows.
    narrow = need_width * 2 // 3 + FRAME if chart == "grid" else need_width
    if need_height > height - LEAST_TEXT[1] and narrow <= width - LEAST_TEXT[0] and in_use == chart:
        left = need_width if need_width <= width - LEAST_TEXT[0] else narrow
        return {chart: Box(0, 0, left, height), companion: Box(left, 0, width - left, height)}
    if in_use == chart and companion == "log" and needs["log"][1] + FRAME > height - LEAST_TEXT[1]:
        return {"log": Box(0, 0, width, height)}
    top = min(need_height, height - LEAST_TEXT[1])
    if in_use == companion or companion == "log":
        wanted = height if in_use == "log" else needs[companion][1] + FRAME
        top = min(top, max(height - wanted, LEAST_TEXT[1]))
    return {chart: Box(0, 0, width, top), companion: Box(0, top, width, height - top)}


def _four(room: Size, in_use: PaneName, chart: PaneName, needs: Mapping[PaneName, Size]) -> dict[PaneName, Box]:
    width, height = room
    left = _within(needs[chart][0] + FRAME, width // 2, width - (60 if in_use != chart else 46))
    other: PaneName = "grid" if chart == "zones" else "zones"
    spare = max(height - needs[chart][1] - FRAME, LEAST_HEIGHT)
    small = _within(needs[other][1] + FRAME, LEAST_HEIGHT, spare)
    zones = small if other == "zones" else height - small
    usual = _within(height - needs["log"][1] - FRAME, height // 4, height // 2)
    most = {"roster": height - LEAST_TEXT[1], "log": height // 3}.get(in_use, usual)
    roster = _within(needs["roster"][1] + FRAME, LEAST_HEIGHT, most)
    return {
        "zones": Box(0, 0, left, zones),
        "grid": Box(0, zones, left, height - zones),
        "roster": Box(left, 0, width - left, roster),
        "log": Box(left, roster, width - left, height - roster),
    }


def _within(value: int, least: int, most: int) -> int:
    return max(least, min(value, most))
