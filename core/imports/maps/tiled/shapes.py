"""The cells under a Tiled object, which is placed in pixels."""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil, cos, floor, radians, sin, tau

from core.imports.maps.tiled.schema import Thing
from core.model.cell import Cell

Spot = tuple[float, float]

_ELLIPSE = [(0.5 + cos(tau * n / 24) / 2, 0.5 + sin(tau * n / 24) / 2) for n in range(24)]
_BOX = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]


def outline(thing: Thing, alignment: str) -> list[Spot]:
    """In pixels. An object that is a tile hangs by its bottom left corner, unless its tileset says otherwise."""
    spots = [(point.x, point.y) for point in thing.polygon or thing.polyline]
    if not spots:
        anchor = ("bottomleft" if alignment in ("", "unspecified") else alignment) if thing.gid else "topleft"
        left = 0 if "left" in anchor else 1 if "right" in anchor else 0.5
        top = 0 if "top" in anchor else 1 if "bottom" in anchor else 0.5
        spots = [((x - left) * thing.width, (y - top) * thing.height) for x, y in (_ELLIPSE if thing.ellipse else _BOX)]
    c, s = cos(radians(thing.rotation)), sin(radians(thing.rotation))
    return [(thing.x + x * c - y * s, thing.y + x * s + y * c) for x, y in spots]


def covered(spots: list[Spot], width: int, height: int, *, closed: bool) -> set[Cell]:
    """The cells whose centres are inside a shape; for a line, or a shape too thin for that, those along it."""
    if closed and (inside := set(_filled(spots, width, height))):
        return inside
    if closed:  # drawn in a little, lest it claim a cell that it only touches
        mx, my = (sum(values) / len(spots) for values in zip(*spots, strict=True))
        spots = [(x + (mx - x) / 100, y + (my - y) / 100) for x, y in [*spots, spots[0]]]
    return {cell for cell in _traced(spots, 2 * (width + height)) if 0 <= cell.x < width and 0 <= cell.y < height}


def _filled(spots: list[Spot], width: int, height: int) -> Iterator[Cell]:
    edges, ys = list(pairwise([*spots, spots[0]])), [y for _, y in spots]
    for row in range(max(floor(min(ys)), 0), min(ceil(max(ys)), height)):
        y = row + 0.5
        xs = sorted(ax + (y - ay) * (bx - ax) / (by - ay) for (ax, ay), (bx, by) in edges if (ay <= y) != (by <= y))
        for start, end in zip(xs[::2], xs[1::2], strict=True):
            yield from (Cell(x, row) for x in range(max(ceil(start - 0.5), 0), min(ceil(end - 0.5), width)))


def _traced(spots: list[Spot], most_steps: int) -> Iterator[Cell]:
    for (ax, ay), (bx, by) in pairwise(spots):
        steps = min(ceil(2 * (abs(bx - ax) + abs(by - ay))) + 1, most_steps)
        yield from (
            Cell(floor(ax + (bx - ax) * n / steps), floor(ay + (by - ay) * n / steps)) for n in range(steps + 1)
        )
