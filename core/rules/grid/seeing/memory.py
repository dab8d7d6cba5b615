"""What a side remembers of a map with fog: each cell as it last saw it, and where it last saw each enemy (X2)."""

from functools import lru_cache

from core.model.cell import Cell, cell_named, cells_in
from core.model.game import Game
from core.model.grid import Map
from core.model.knowledge import LastSeen, Memory
from core.rules.characters.character import status_of
from core.rules.grid.field import LEVELS, UNKNOWN, field_of, hide_secret_doors, map_of, rows_of
from core.rules.grid.figures import OFF_THE_FIELD, able
from core.rules.grid.footprints import footprint, gap
from core.rules.grid.labels import relabel_newly_met
from core.rules.grid.seeing.in_sight import has_fog, sights
from core.rules.grid.seeing.viewshed import Frame, Mask, frame_of

TERRAIN = ("rough", "light_cover", "medium_cover", "dim", "dark")
"""These are a map's areas, by their bits in a memory's `terrain`."""
_DIGITS = "0123456789abcdefghijklmnopqrstuv"
_PLAIN = _DIGITS[0]


def memory_of(game: Game, side: str) -> Memory:
    return game.sides[side].knowledge.maps.get(map_of(game).id) or Memory()


def look_around(game: Game) -> None:
    """Add what every side now sees to its memory."""
    if not has_fog(game):
        return
    now, frame = sights(game), frame_of(field_of(game))
    relabel_newly_met(game, now.enemies)
    for side, cells in now.cells.items():
        memory = remember(game, side, cells)
        # One who leaves the field in sight is known to be gone.
        left = [key for key in memory.in_sight if key in game.figures and _has_left(game, key)]
        before, memory.in_sight = memory.in_sight, sorted({*now.enemies[side], *left})
        for key in {*before}.difference(memory.in_sight) & game.figures.keys():
            # If he were seen again with his watch over, that would tell who had fired from out of sight (G16).
            if side in (onlookers := game.figures[key].turn.alert.watch_seen_by):
                onlookers.remove(side)
        for key in memory.figures.keys() - game.figures.keys():
            if frame.holds(cells, cell_named(memory.figures[key].at)):
                del memory.figures[key]
        for key in memory.figures.keys() - memory.in_sight:
            if (mark := memory.figures[key]).able and not mark.cold:
                mark.cold = _is_visited(game, side, cell_named(mark.at))
        for key in memory.in_sight:
            each = game.figures[key]
            is_able = status_of(game, each) == "ok"
            memory.figures[key] = LastSeen(
                name=each.called or key, label=each.label, side=each.side, at=each.at, able=is_able
            )


def remember(game: Game, side: str, cells: Mask) -> Memory:
    """Let a side know these cells as they now look."""
    ground = map_of(game)
    memory = game.sides[side].knowledge.maps.setdefault(ground.id, Memory())
    heights, terrain = _looks(ground.heights, (*ground.secret,), tuple((*getattr(ground, key),) for key in TERRAIN))
    for y, key, bits in _rows_with_any(frame_of(field_of(game)), cells):
        memory.heights[key] = _overlaid(memory.heights.get(key, ""), heights[y], bits, UNKNOWN)
        if marks := _overlaid(memory.terrain.get(key, ""), terrain[y], bits, _PLAIN):
            memory.terrain[key] = marks
        else:
            memory.terrain.pop(key, None)
    return memory


@lru_cache(maxsize=16)
def _rows_with_any(frame: Frame, cells: Mask) -> list[tuple[int, str, str]]:
    """Give each such row's place, its key in a memory, and its bits."""
    return [(y, str(y + 1), bits) for y, bits in enumerate(frame.rows(cells)) if "1" in bits]


def remembered_map(game: Game, sides: list[str]) -> Map:
    """Draw the map as a side remembers it, or for several, as far as all remember it alike."""
    ground, field, memories = map_of(game), field_of(game), [memory_of(game, side) for side in sides]
    keys = [str(y + 1) for y in range(field.height)]
    heights = [_agreed((*(each.heights.get(key, "") for each in memories),), field.width, UNKNOWN) for key in keys]
    known = Map(name=ground.name, text=ground.text, heights="\n".join(heights) + "\n", light=ground.light, fog=True)
    known.id = ground.id
    for y, key in enumerate(keys):
        row = _agreed((*(each.terrain.get(key, "") for each in memories),), field.width, _PLAIN)
        for area, cells in _areas_in(row, y):
            getattr(known, area).extend(cells)
    return known


def sight_rows(game: Game, sides: list[str]) -> list[str]:
    """Draw what any of these sides knows: `*` is in sight, `.` remembered, and `?` unknown."""
    field, now, seen = field_of(game), sights(game), 0
    for side in sides:
        seen |= now.cells[side]
    memories = [memory_of(game, side).heights for side in sides]
    rows = enumerate(frame_of(field).rows(seen), 1)
    return [sight_row(bits, (*(each.get(str(y), "") for each in memories),)) for y, bits in rows]


@lru_cache(maxsize=4096)
def sight_row(bits: str, memories: tuple[str, ...]) -> str:
    known = {x for row in memories for x, glyph in enumerate(row) if glyph != UNKNOWN}
    return "".join("*" if bit == "1" else "." if x in known else UNKNOWN for x, bit in enumerate(bits))


def _is_visited(game: Game, side: str, cell: Cell) -> bool:
    return any(each.side == side and gap(footprint(game, each), (cell,)) <= 1 for each in able(game))


def _has_left(game: Game, key: str) -> bool:
    return status_of(game, game.figures[key]) in OFF_THE_FIELD


@lru_cache(maxsize=8)
def _looks(heights: str, secret: tuple[str, ...], areas: tuple[tuple[str, ...], ...]) -> tuple[list[str], list[str]]:
    """Return the rows of both layers of a memory that has just seen everything."""
    ground = Map(heights=heights, secret=[*secret])
    hide_secret_doors(ground)
    rows = rows_of(ground.heights)
    return rows, _terrain(areas, len(rows[0]), len(rows))


@lru_cache(maxsize=8)
def _terrain(areas: tuple[tuple[str, ...], ...], width: int, height: int) -> list[str]:
    marks = [[0] * width for _ in range(height)]
    for bit, area in enumerate(areas):
        for x, y in cells_in(area):
            marks[y][x] |= 1 << bit
    return ["".join(_DIGITS[mark] for mark in row) for row in marks]


@lru_cache(maxsize=4096)
def _overlaid(old: str, new: str, bits: str, blank: str) -> str:
    cells = zip(old.ljust(len(new), blank), new, bits, strict=False)
    return "".join(now if bit == "1" else then for then, now, bit in cells).rstrip(blank)


@lru_cache(maxsize=4096)
def _agreed(rows: tuple[str, ...], width: int, blank: str) -> str:
    """A glyph that an edit by hand has spoilt is forgotten."""
    valid = LEVELS if blank == UNKNOWN else _DIGITS
    columns = zip(*(row.ljust(width, blank)[:width] for row in rows or ("",)), strict=True)
    return "".join(glyphs[0] if len({*glyphs}) == 1 and glyphs[0] in valid else blank for glyphs in columns)


@lru_cache(maxsize=1024)
def _areas_in(row: str, y: int) -> list[tuple[str, list[str]]]:
    marks = [(x, _DIGITS.find(digit)) for x, digit in enumerate(row) if digit != _PLAIN]
    areas = ((area, [str(Cell(x, y)) for x, mark in marks if mark >> bit & 1]) for bit, area in enumerate(TERRAIN))
    return [(area, cells) for area, cells in areas if cells]
