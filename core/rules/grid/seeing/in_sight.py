"""What each side and each figure sees at this moment on a map with fog (X2, X3).

The game is first boiled down to a `Scene`, so that asking again costs little until something in it changes.
"""

from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.msgpack import encode

from core.model.cell import Cell
from core.model.game import Game, allied
from core.model.grid import Figure
from core.model.recent import Recent
from core.rules.characters.character import character, status_of
from core.rules.grid.field import Battlefield, battle_of, field_of, map_of
from core.rules.grid.figures import present
from core.rules.grid.seeing.cover import Stance
from core.rules.grid.seeing.lights import Lights, lights_of, pools
from core.rules.grid.seeing.sight import (
    SEEN_IN_THE_DARK,
    Shade,
    cells_of,
    dark_sight,
    room_to_lean,
    sight_between,
    stances_of,
)
from core.rules.grid.seeing.viewshed import Frame, Mask, disc, frame_of, past_walls, viewshed, walls_of


class Senses(NamedTuple):
    blinded: bool = False
    in_gloom: bool = False
    dark_sight: int = 0


class Body(NamedTuple):
    id: str
    side: str
    stances: tuple[Stance, ...]
    hidden: bool
    senses: Senses | None  # One who is not able sees nothing.


class Scene(NamedTuple):
    field: Battlefield
    bodies: tuple[Body, ...]
    friends: tuple[tuple[str, frozenset[str]], ...]  # Each side is listed with itself and its allies.
    lights: Lights
    marked: tuple[tuple[Shade, tuple[str, ...]], ...]  # A later area's light goes over an earlier one's.
    cast: tuple[tuple[Shade, tuple[str, ...]], ...]  # These go over the lights too.
    light: Shade


class Sights(Struct):
    cells: dict[str, Mask]  # by side, with what its allies see
    enemies: dict[str, frozenset[str]]  # likewise
    by_figure: dict[str, frozenset[str]]  # the enemies that each sees for itself
    lit: Mask


_recent_sights = Recent[Sights](most=16)


def has_fog(game: Game) -> bool:
    """Tell whether this game hides anything by fog. A side's own game holds only what is in sight, and so does not."""
    return bool(game.battle and game.maps[game.battle.map].fog and not (game.save and game.save.outlook))


def enemies_in_sight(game: Game, side: str) -> list[Figure]:
    """List the enemies that a side or its allies see, the fallen too. With no fog, that is all but those in ambush."""
    if has_fog(game):
        seen = sights(game).enemies[side]
        return [each for key, each in game.figures.items() if key in seen]
    return [each for each in present(game) if not each.hidden and not allied(game, side, each.side)]


def sights(game: Game) -> Sights:
    """A step asks a dozen times, and to encode the game is many times quicker than to go through its figures."""
    return _recent_sights.get(_inputs(game), lambda: _sights(_scene(game)))


def _inputs(game: Game) -> bytes:
    """Encode all that `_scene` reads."""
    rules = game.rules, game.edges, game.abilities, game.conditions
    pieces = game.figures, game.heroes, game.troops, game.squads
    return encode((rules, pieces, game.battle, map_of(game), {key: side.allies for key, side in game.sides.items()}))


def _scene(game: Game) -> Scene:
    ground, usual = map_of(game), dict[str, Senses]()
    bodies = tuple(
        Body(each.id, each.side, (*stances_of(game, each),), each.hidden, _senses(game, each, usual))
        for each in present(game)
    )
    friends = tuple((side, frozenset(each for each in game.sides if allied(game, side, each))) for side in game.sides)
    marked: tuple[tuple[Shade, tuple[str, ...]], ...] = (("dim", (*ground.dim,)), ("dark", (*ground.dark,)))
    cast = tuple((each.light, (*each.cells,)) for each in battle_of(game).running if each.light)
    return Scene(field_of(game), bodies, friends, lights_of(game), marked, cast, ground.light)


def _senses(game: Game, figure: Figure, usual: dict[str, Senses]) -> Senses | None:
    """Figures of one sheet with nothing laid on them have the same senses, which `usual` keeps."""
    if status_of(game, figure) != "ok":
        return None
    if figure.blinded:
        return Senses(blinded=True)
    key = f"{figure.id} alone" if figure.effects else figure.sheet_id
    if key not in usual:
        viewer = character(game, figure)
        usual[key] = Senses(in_gloom=viewer.ignores("gloom"), dark_sight=dark_sight(viewer))
    return usual[key]


class _Lighting(NamedTuple):
    bright: tuple[Mask, ...]  # These are kept apart, since a light on one face of a wall does not show the other.
    dark: Mask
    obscured: Mask
    lit: Mask


@lru_cache(maxsize=64)
def _sights(scene: Scene) -> Sights:
    field, frame, friends = scene.field, frame_of(scene.field), dict(scene.friends)
    lighting = _lighting(field, scene.lights, scene.marked, scene.cast, scene.light)
    filled = {body.id: _filled(frame, body.stances) for body in scene.bodies}
    targets = {
        side: [each for each in scene.bodies if each.side not in ours and not each.hidden]
        for side, ours in friends.items()
    }
    cells, enemies, by_figure = dict.fromkeys(friends, 0), {side: set[str]() for side in friends}, {}
    for body in scene.bodies:
        view, seen = frame.mask(each.cell for each in body.stances), set[str]()
        for eye in body.stances:
            if not body.senses:
                break
            in_view, reach, light = _view_from(field, eye, body.senses, lighting)
            view |= in_view
            for other in targets[body.side]:
                if reach & filled[other.id] and any(
                    frame.holds(light, mark.cell) and _has_line(field, eye, mark) for mark in other.stances
                ):
                    seen.add(other.id)
                    view |= frame.mask(mark.cell for mark in other.stances)
        by_figure[body.id] = frozenset(seen)
        for side in friends[body.side]:
            cells[side] |= view
            enemies[side] |= seen
    for side, ours in friends.items():
        # An ally's enemy may be a friend, and an ally's friend an enemy whom he does not look out for.
        enemies[side] -= {body.id for body in scene.bodies if body.side in ours}
    return Sights(cells, {side: frozenset(seen) for side, seen in enemies.items()}, by_figure, lighting.lit)


@lru_cache(maxsize=1024)
def _filled(frame: Frame, stances: tuple[Stance, ...]) -> Mask:
    return frame.mask(cell for each in stances for cell in (each.cell, *each.out_to))


@lru_cache(maxsize=4096)
def _has_line(field: Battlefield, eye: Stance, mark: Stance) -> bool:
    return sight_between(field, eye, mark).visible


@lru_cache(maxsize=64)
def _lighting(
    field: Battlefield,
    lights: Lights,
    marked: tuple[tuple[Shade, tuple[str, ...]], ...],
    cast: tuple[tuple[Shade, tuple[str, ...]], ...],
    light: Shade,
) -> _Lighting:
    """Sort the cells by their light, as `light_at` does for one."""
    frame, shades, spells, lit = frame_of(field), {light: frame_of(field).everywhere}, 0, 0
    for shade, areas in (*marked, *cast):
        area = _area(frame, areas)
        shades = {key: cells & ~area for key, cells in shades.items()}
        shades[shade] = shades.get(shade, 0) | area
    for _, areas in cast:
        spells |= _area(frame, areas)
    lamplight = [pool & ~spells for pool in pools(field, lights)]
    for pool in lamplight:
        lit |= pool
    bright = (shades.get("day", 0) | shades.get("dim", 0), *lamplight)
    return _Lighting(bright, shades.get("dark", 0), shades.get("obscured", 0), lit)


@lru_cache(maxsize=64)
def _area(frame: Frame, areas: tuple[str, ...]) -> Mask:
    return frame.mask(cells_of(areas))


def _view_from(field: Battlefield, eye: Stance, senses: Senses, lighting: _Lighting) -> tuple[Mask, Mask, Mask]:
    """Mask what an eye sees, where it might see someone by leaning out, and where there is light enough for it."""
    _, reach = _lines_from(field, eye)
    bright = lighting.bright if lighting.lit & reach else lighting.bright[:1]  # Most eyes are far from any lamp.
    return _view_by(field, eye, senses, lighting.dark, lighting.obscured, *(each for each in bright if each & reach))


@lru_cache(maxsize=512)
def _view_by(
    field: Battlefield, eye: Stance, senses: Senses, dark: Mask, obscured: Mask, *bright: Mask
) -> tuple[Mask, Mask, Mask]:
    """Only the lights within the eye's reach are given, so a torch that moves elsewhere leaves this as it was."""
    frame, (lines, reach) = frame_of(field), _lines_from(field, eye)
    sources = [disc(frame, eye.cell, 1)]
    if not senses.blinded:
        gloom = dark if senses.in_gloom else dark & disc(frame, eye.cell, SEEN_IN_THE_DARK)
        sources += [gloom | disc(frame, eye.cell, senses.dark_sight) & ~obscured, *bright]
    view, light, walls = 0, 0, walls_of(field)
    for source in sources:
        if source & reach:
            light |= source
            if floor := source & lines & ~walls:
                view |= source & lines & frame.spread(floor)
    return view, reach, light


@lru_cache(maxsize=1024)
def _lines_from(field: Battlefield, eye: Stance) -> tuple[Mask, Mask]:
    lines = reach = 0
    for cell in (eye.cell, *eye.out_to):
        lines |= viewshed(field, cell)
    beside: list[Cell] = []
    if any(field.level(cell) > field.level(eye.cell) for cell in field.around(eye.cell)):
        beside = room_to_lean(field, eye.cell, ())
    for cell in (eye.cell, *beside, *eye.out_to):
        reach |= past_walls(field, cell)
    return lines, frame_of(field).spread(reach)
