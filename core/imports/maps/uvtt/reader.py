"""Universal VTT, as Dungeondraft and others export it."""

import re
from collections import Counter
from itertools import islice, pairwise, product
from math import ceil, dist, floor
from statistics import fmean
from typing import Any

from msgspec import Struct, field

from core.check.battle import LONGEST_SIDE
from core.check.fault import BadValue
from core.imports.imported import Imported
from core.imports.maps.floor_plan import (
    DOOR,
    FLOOR,
    OPEN_DOOR,
    WALL,
    FloorPlan,
    first_few,
    neighbours,
    require_size,
    unread_key_notes,
)
from core.imports.maps.shapes import Spot, area_of, covered
from core.imports.maps.uvtt.layout import Layout, stretched, to_scale
from core.imports.maps.uvtt.links import Links
from core.imports.maps.uvtt.mason import FAR, NEAR, Mason
from core.imports.parsing import Point, Real, convert
from core.model.cell import Cell
from core.model.grid import Light
from core.model.jobs import breathe
from core.model.phrase import Phrase, say

MOST_SEGMENTS = 100_000
MOST_LENGTH = 500_000  # of all the walls, in cells
SOLID_AREA = 0.7  # in cells; a round pillar that is one cell across has a little more
WIDEST_WINDOW = 0.85
SILL = "1"

_COLOUR = re.compile(r"#?([0-9a-f]{2})?([0-9a-f]{6})", re.IGNORECASE)  # the alpha comes first
_LEAST_BRIGHTNESS: dict[Light, float] = {"day": 0.7, "dim": 0.4, "dark": 0.15, "pitch": 0}


class Resolution(Struct):
    map_size: Point
    map_origin: Point = field(default_factory=lambda: Point(0, 0))


class Portal(Struct):
    bounds: tuple[Point, Point]
    closed: bool = True

    @property
    def is_window(self) -> bool:
        """The format does not say so, but Dungeondraft's windows let light through and are narrower than a cell."""
        return not self.closed and dist(*((end.x, end.y) for end in self.bounds)) < WIDEST_WINDOW


class Lamp(Struct):
    position: Point | None = None
    range: Real = 0
    intensity: Real = 1


class Environment(Struct):
    ambient_light: str | None = None

    @property
    def light(self) -> Light:
        colour = _COLOUR.fullmatch(self.ambient_light or "")
        if not colour or colour[1] == "00":
            return "day"
        red, green, blue = bytes.fromhex(colour[2])
        brightness = (0.3 * red + 0.59 * green + 0.11 * blue) / 255
        return next(light for light, least in _LEAST_BRIGHTNESS.items() if brightness >= least)


class Scene(Struct):
    resolution: Resolution
    line_of_sight: list[list[Point]] | None = None
    objects_line_of_sight: list[list[Point]] | None = None
    portals: list[Portal] | None = None
    lights: list[Lamp] | None = None
    environment: Environment | None = None

    def spots(self, points: list[Point] | tuple[Point, ...]) -> list[Spot]:
        origin = self.resolution.map_origin
        return [(point.x - origin.x, point.y - origin.y) for point in points]


def read_uvtt(document: dict[str, Any], name: str, *, stretch: bool) -> Imported:
    scene, found = convert(document, Scene), Imported({})
    links = Links(ceil(scene.resolution.map_size.x), ceil(scene.resolution.map_size.y))
    require_size(links.width, links.height)
    _place_walls(scene, links, found)
    _place_portals(scene, links, found)
    sizes = [len(area) for area in links.areas(doors_open=True)]
    found.notes.append(say("mapnote.areas", sizes=first_few(sizes)) if links.cut else say("mapnote.open-ground"))
    layout = (None if stretch else to_scale(links)) or stretched(links)
    found.notes.append(_scale_note(links, layout))
    _furnish(scene, layout, found)
    _lay_sills(scene, layout, found)
    lamps, light = _lamps(scene, links, layout, found), (scene.environment or Environment()).light
    found.notes.append(say(f"mapnote.light-{light}", n=len(lamps)))
    if document.get("image"):
        found.skipped.append(say("mapnote.picture"))
    found.skipped += unread_key_notes(document, {*Scene.__struct_fields__, "format", "image"})
    has_fog = bool(layout.plan.cells(WALL, DOOR)) or light == "pitch"
    found.tables = layout.plan.tables(name, light="" if light == "day" else light, fog=has_fog, lamps=lamps)
    return found


def _place_walls(scene: Scene, links: Links, found: Imported) -> None:
    walls = [segment for line in scene.line_of_sight or () for segment in pairwise(scene.spots(line))]
    portals = [scene.spots(portal.bounds) for portal in scene.portals or ()]
    outlines = [segment for line in scene.objects_line_of_sight or () for segment in pairwise(scene.spots(line))]
    segments = [*walls, *portals, *outlines]
    length = sum(min(abs(a[0] - b[0]), links.width) + min(abs(a[1] - b[1]), links.height) for a, b in segments)
    if len(segments) > MOST_SEGMENTS or length > MOST_LENGTH:
        raise BadValue("mapfile.walls", most=MOST_SEGMENTS, length=MOST_LENGTH)
    idle = 0
    for wall in walls:
        breathe()
        crossed = dict.fromkeys(links.crossed(*wall), WALL)
        links.cut.update(crossed)
        idle += not crossed
    found.notes.append(say("mapnote.uvtt", width=links.width, height=links.height, n=len(walls), portals=len(portals)))
    if idle:
        found.skipped.append(say("mapnote.idle-walls", n=idle))


def _place_portals(scene: Scene, links: Links, found: Imported) -> None:
    tally = Counter[str]()
    for portal in sorted(scene.portals or (), key=lambda portal: portal.closed):  # a shut door wins a shared link
        ends = scene.spots(portal.bounds)
        if crossed := list(links.crossed(*ends)):
            gap = [link for link in crossed if links.cut.get(link) != WALL]
        elif nearest := links.nearest(*ends):
            gap = [nearest]
        else:
            tally["portals-outside"] += 1
            continue
        links.cut.update(dict.fromkeys(gap, DOOR if portal.closed else OPEN_DOOR))
        if not (gap and portal.is_window):
            tally[("shut" if portal.closed else "open") if gap else "portals-walled"] += 1
    shut, opened = tally.pop("shut", 0), tally.pop("open", 0)
    if shut or opened:
        found.notes.append(say("mapnote.portals", shut=shut, open=opened))
    found.skipped += [say(f"mapnote.{key}", n=n) for key, n in tally.items()]


def _scale_note(links: Links, layout: Layout) -> Phrase:
    plan = layout.plan
    if (plan.width, plan.height) == (links.width, links.height):
        return (
            say("mapnote.to-scale", n=len(plan.cells(WALL, DOOR, OPEN_DOOR)))
            if links.cut
            else say("mapnote.unstretched")
        )
    return say(
        "mapnote.stretched",
        before=f"{links.width}×{links.height}",
        after=f"{plan.width}×{plan.height}",
        across=round(100 * plan.width / links.width) - 100,
        down=round(100 * plan.height / links.height) - 100,
    )


def _furnish(scene: Scene, layout: Layout, found: Imported) -> None:
    """Make a large object solid, and a small one cover. A cell that is the only way past is cover too."""
    plan, tally = layout.plan, Counter[str]()
    mason = Mason(plan, Links(plan.width, plan.height))
    doorsteps = {near for door in plan.cells(DOOR, OPEN_DOOR) for near in neighbours(door)}
    effort = 0
    for outline in (scene.spots(line) for line in scene.objects_line_of_sight or () if line):
        spots, is_large = [*map(layout.spot, outline)], area_of(outline) >= SOLID_AREA
        cells = covered(spots, plan.width, plan.height, closed=True) if is_large else _touched(spots)
        if (effort := effort + len(cells)) > MOST_LENGTH:
            raise BadValue("mapfile.cells", most=MOST_LENGTH)
        cells = {cell for cell in cells if plan.glyphs.get(cell) == FLOOR}
        plan.marks["medium_cover"] |= cells
        for cell in 2 * sorted(cells - doorsteps) if is_large else ():  # a cell may be freed by a later one
            if plan.glyphs[cell] == FLOOR and mason.can_spare(cell, FAR):
                plan.glyphs[cell] = WALL
        tally[("solid" if is_large else "furniture") if cells else ""] += 1
    if astray := tally.pop("", 0):
        found.skipped.append(say("mapnote.astray", what="objects_line_of_sight", n=astray))
    found.notes += [say(f"mapnote.{kind}", n=n) for kind, n in tally.items()]


def _lay_sills(scene: Scene, layout: Layout, found: Imported) -> None:
    """A window has been laid out as an open door. It becomes a sill, to shoot over or to climb through."""
    glyphs, sills = layout.plan.glyphs, []
    for window in (each for each in scene.portals or () if each.is_window):
        across, down = map(fmean, zip(*scene.spots(window.bounds), strict=True))
        middle = layout.spot((across, down))
        around = product(*(range(floor(each) - 1, floor(each) + 2) for each in middle))
        gaps = [
            (dist(middle, (x + 0.5, y + 0.5)), Cell(x, y)) for x, y in around if glyphs.get(Cell(x, y)) == OPEN_DOOR
        ]
        if gaps:
            glyphs[cell := min(gaps)[1]] = SILL
            sills.append(cell)
    if sills:
        found.notes.append(say("mapnote.windows", cells=first_few(sills)))


def _touched(spots: list[Spot]) -> set[Cell]:
    """Each corner is pulled in a little, so that it does not claim a cell that it only touches."""
    mx, my = (fmean(values) for values in zip(*spots, strict=True))
    return {Cell(floor(x + (mx - x) / 4), floor(y + (my - y) / 4)) for x, y in [*spots, (mx, my)]}


def _lamps(scene: Scene, links: Links, layout: Layout, found: Imported) -> dict[str, int]:
    """A light whose cell has become a wall moves to the nearest floor of its own room."""
    lamps, astray = dict[str, int](), 0
    drawn = Mason(FloorPlan(links.width, links.height), links)
    for lamp in scene.lights or ():
        if not lamp.position or min(lamp.range, lamp.intensity) <= 0:
            continue
        ((x, y),) = scene.spots([lamp.position])
        start = Cell(min(floor(x), links.width - 1), min(floor(y), links.height - 1))
        near = islice(drawn.spread(start), NEAR) if 0 <= x <= links.width and 0 <= y <= links.height else ()
        if cell := next((cell for cell in map(layout.moved, near) if layout.plan.glyphs[cell] == FLOOR), None):
            lamps[str(cell)] = max(min(round(lamp.range), LONGEST_SIDE), lamps.get(str(cell), 1))
        else:
            astray += 1
    if astray:
        found.skipped.append(say("mapnote.astray", what="lights", n=astray))
    return lamps
