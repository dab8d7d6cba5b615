"""New figures and squads, from any sheet."""

from itertools import islice
from string import digits

from core.gm.world.records import ids_in_use, numbered, require_free
from core.language.ids import id_from
from core.language.words import fold
from core.model.base import in_every_language, put
from core.model.cell import Cell, square
from core.model.errors import AgainstRules
from core.model.game import Game
from core.model.grid import Figure
from core.model.phrase import say
from core.model.preview import Preview
from core.model.sheets import Hero, Sheet
from core.model.war import MOST, Side, Squad, Zone
from core.rules.characters.bestiary import bestiary, own_sheets
from core.rules.characters.character import figure_of
from core.rules.grid.field import field_of
from core.rules.grid.figures import occupied_cells
from core.rules.grid.footprints import lay_out
from core.rules.grid.labels import give_labels, unseen
from core.rules.grid.seeing.secret_rooms import secret_floor
from core.rules.step import Step
from core.rules.war.regrouping.new_squads import numbered_name, with_number
from core.rules.zoom.ground import cells_outward

MOST_FIGURES = 500
STEM_LETTERS = 6


def spawn(
    step: Step,
    kind: Sheet,
    count: int = 1,
    *,
    at: Cell | Zone | None = None,
    side: Side | None = None,
    id_: str = "",
    hidden: bool = False,
) -> None:
    game = step.game
    if at is None or side is None:
        raise AgainstRules("world.spawn-needs", "GM", kind=kind.id, sides=[*game.sides])
    if isinstance(kind, Hero) and count > 1:
        raise AgainstRules("world.one-hero", "GM", who=kind)
    sheet, hidden = _adopted(game, kind), hidden or step.secret
    if isinstance(at, Cell):
        figures = muster(game, sheet, count, at, side.id, id_, hidden=hidden)
        step.tell("world.spawned", "GM", figures=figures, side=side, where=figures[0].cell)
    else:
        squad = raise_squad(game, sheet, count, at, side.id, id_)
        squad.hiding = hidden
        step.tell("world.raised", "GM", to=side, squad=squad, kind=sheet, n=count, side=side, where=at)


def spawn_preview(game: Game, kind: Sheet, count: int = 1, at: Cell | Zone | None = None, **rest: object) -> Preview:
    says = [say("world.will-spawn", kind=kind, n=count)]
    if isinstance(at, Cell):
        spots = _free_cells(game, kind, at, count)
        return Preview(says=says, area=[cell for spot in spots for cell in square(spot, kind.cells_across)])
    return Preview(says=says, path=[at.id] if at else [])


def muster(
    game: Game, sheet: Sheet, count: int, at: Cell, side: str, key: str = "", *, hidden: bool = False
) -> list[Figure]:
    if isinstance(sheet, Hero) and figure_of(game, sheet):
        raise AgainstRules("world.hero-is-out", "GM", who=sheet, id=sheet.id)
    cells = _free_cells(game, sheet, at, count)
    secret = hidden or at in secret_floor(game) or _would_skip_the_unseen(game, sheet)
    uncounted = secret and not key and not isinstance(sheet, Hero)
    keys = _uncounted_ids(game, sheet, cells) if uncounted else _figure_ids(game, sheet, count, key)
    figures = [
        put(game.figures, each, Figure(sheet=None if each == sheet.id else sheet.id, side=side, at=str(cell)))
        for each, cell in zip(keys, cells, strict=True)
    ]
    for figure in figures:
        figure.hidden = hidden
        if isinstance(sheet, Hero):
            figure.borrowed_name = sheet.name
        elif uncounted:
            figure.name = sheet.name or sheet.id
        elif not key:
            figure.name = with_number(sheet.name or sheet.id, _number_of(figure.id))
    give_labels(game)
    return figures


def raise_squad(game: Game, sheet: Sheet, count: int, zone: Zone, side: str, key: str = "") -> Squad:
    taken, squad = _piece_ids(game), Squad(side=side, zone=zone.id, name="" if key else sheet.name)
    if isinstance(sheet, Hero):
        if any(sheet.id in other.heroes for other in game.squads.values()):
            raise AgainstRules("world.hero-is-out", "GM", who=sheet, id=sheet.id)
        squad.heroes = [sheet.id]
    elif count * sheet.goblins > MOST:
        raise AgainstRules("world.too-many", "GM", most=MOST // sheet.goblins)
    else:
        squad.troops = {sheet.id: count}
        if not key:
            squad.name = numbered_name(game, game.sides[side]) or sheet.name
    if any(other.name == squad.name for other in game.squads.values()):
        squad.name = ""  # two of one name could not be told apart in the log
    return put(game.squads, require_free(key, taken) if key else id_from(sheet.id, taken), squad)


def _adopted(game: Game, kind: Sheet) -> Sheet:
    """A bundled sheet is copied in with its weapons. A weapon that the game has under that id serves as it is."""
    if own := own_sheets(game).get(kind.id):
        return own
    bundled, weapons = bestiary().copy(), {fold(key): key for key in game.weapons}
    sheet = own_sheets(bundled)[kind.id]
    for key in sheet.weapons:
        if key not in weapons:
            put(game.weapons, key, bundled.weapons[key])
    sheet.weapons = [weapons.get(key, key) for key in sheet.weapons]
    if isinstance(sheet, Hero):
        return put(game.heroes, require_free(kind.id, _piece_ids(game)), sheet)
    return put(game.troops, kind.id, bundled.troops[kind.id])


def _free_cells(game: Game, sheet: Sheet, at: Cell, count: int) -> list[Cell]:
    field = field_of(game)
    field.require(at)
    if not field.is_floor(at):
        raise AgainstRules("hand.no-floor", "G4", cell=at)
    if count > MOST_FIGURES:
        raise AgainstRules("world.too-many", "GM", most=MOST_FIGURES)
    cells = [*lay_out(field, cells_outward(field, at), [sheet.cells_across] * count, occupied_cells(game)).values()]
    if len(cells) < count:
        raise AgainstRules("world.no-room", "G6", cell=at, n=len(cells))
    return cells


def _figure_ids(game: Game, sheet: Sheet, count: int, key: str) -> list[str]:
    if isinstance(sheet, Hero) and fold(key) in ("", fold(sheet.id)):
        return [sheet.id]
    if key and count == 1:
        return [require_free(key, _piece_ids(game))]
    taken = ids_in_use(game)
    stem = key or _stem(sheet)
    if not key:
        taken |= {fold(stem + number) for number in _numbers_in_names(game, sheet)}
    return [require_free(each, taken) for each in islice(numbered(stem, taken), count)]


def _would_skip_the_unseen(game: Game, sheet: Sheet) -> bool:
    """Tell whether any unseen figure has a numbered id of this kind, so that the next number would give it away."""
    return any(fold(key).rstrip(digits) == fold(_stem(sheet)) for key in unseen(game) if key[-1] in digits)


def _uncounted_ids(game: Game, sheet: Sheet, cells: list[Cell]) -> list[str]:
    """Make ids from cells, such as `goblin-e4`. Numbered ids would leave a gap that tells how many are hiding."""
    taken = ids_in_use(game)
    return [id_from(f"{_stem(sheet)} {cell}", taken) for cell in cells]


def _stem(sheet: Sheet) -> str:
    return sheet.id[:STEM_LETTERS].rstrip("-_0123456789") or "fig"


def _numbers_in_names(game: Game, sheet: Sheet) -> set[str]:
    """Return the numbers in the names of this kind's figures, so that there is never a second `Robot 1`."""
    kin = (game.figures[key] for key in game.figures.keys() - unseen(game))
    names = (name for each in kin if each.sheet == sheet.id for name in in_every_language(each.name))
    return {number for name in names if (number := _number_of(name))}


def _number_of(word: str) -> str:
    return word.removeprefix(word.rstrip(digits))


def _piece_ids(game: Game) -> set[str]:
    zoom = game.battle and game.battle.zoom
    return {*map(fold, (*game.squads, *game.heroes, *game.figures, *(zoom.soldiers if zoom else ())))}
