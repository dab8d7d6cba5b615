"""Keeping a battle for later, and setting a kept one out."""

from collections.abc import Sequence
from copy import deepcopy

from msgspec.structs import replace

from core.language.ids import first_free, id_from
from core.language.words import ID, fold, unquoted
from core.model.base import Named, put
from core.model.cell import Cell, square
from core.model.errors import AgainstRules, NotUnderstood
from core.model.game import Encounter, Game, allied
from core.model.grid import Battle, Care, Figure, Map, Turn
from core.model.phrase import say
from core.model.preview import Preview
from core.model.sheets import Hero
from core.rules.characters.character import Character, character
from core.rules.characters.defences import status_word
from core.rules.grid.bookkeeping import hero_figures
from core.rules.grid.care.aftermath import clear
from core.rules.grid.field import battle_of, field_of
from core.rules.grid.figures import able
from core.rules.grid.footprints import footprint, has_room
from core.rules.grid.labels import drop_duplicate_labels, give_labels
from core.rules.step import EVERYONE, GM, Step

LOST = ("dead", "captured", "out")


def keep(step: Step, name: str) -> None:
    """Store the battle as an encounter, replacing any of that name. A hero's condition stays on his sheet."""
    game, battle = step.game, battle_of(step.game)
    name = unquoted(name)
    name = name if ID.fullmatch(name) else id_from(name)
    old = next((each for key, each in game.encounters.items() if fold(key) == fold(name)), None)
    ground = battle.map
    if battle.zoom and battle.zoom.generated:  # that map goes when the board is cleared
        ground = put(game.maps, first_free(name, {*map(fold, game.maps)}), deepcopy(game.maps[ground])).id
    figures: dict[str, Figure] = {}
    for key, figure in game.figures.items():
        fighter = character(game, figure)
        if fighter.able or not fighter.hero:
            put(figures, key, _fresh_copy(figure, label="", shots={} if fighter.hero else figure.shots))
    kept = replace(old, map=ground, figures=figures) if old else Encounter(map=ground, figures=figures)
    put(game.encounters, old.id if old else name, kept)
    step.tell("weeks.kept-again" if old else "weeks.kept", to=GM, name=kept.id, n=len(figures))


def set_out(step: Step, encounter: Encounter | Map, with_: Sequence[Named] = ()) -> None:
    """The encounter takes the place of the battle on the board, whose heroes bring their ammunition along."""
    game = step.game
    ground = encounter.id if isinstance(encounter, Map) else encounter.map
    veterans, battle_map = hero_figures(game, game.figures), game.maps[ground]
    if game.battle:
        clear(step)
    game.maps.setdefault(ground, battle_map)
    game.battle = Battle(map=ground)
    step.tell("weeks.set-out", to=EVERYONE, map=battle_map)
    for key, kept in encounter.figures.items() if isinstance(encounter, Encounter) else ():
        figure = _fresh_copy(kept)
        figure.id = key
        fighter = character(game, figure)
        if fighter.hero and fighter.status in LOST:
            step.tell("weeks.left-out", to=GM, who=fighter.hero, status=status_word(fighter))
            continue
        if veteran := veterans.get(fighter.sheet.id):
            figure.shots = veteran.shots
        _add_figure(game, key, figure)
    brought = [come for each in with_ if (come := _bring(game, each))]
    drop_duplicate_labels(game)
    give_labels(game, opening=True)
    for figure in brought:
        step.tell("weeks.comes", who=figure, cell=figure.cell)
    if game.figures:
        step.tell("weeks.stand-ready", to=GM, n=len(game.figures))


def set_out_preview(game: Game, encounter: Encounter | Map, with_: Sequence[Named] = ()) -> Preview:
    kept = encounter if isinstance(encounter, Encounter) else Encounter(map=encounter.id)
    says = [say("weeks.would-set-out", map=game.maps[kept.map], n=len(kept.figures))]
    if game.figures:
        says.append(say("weeks.would-clear", n=len(game.figures)))
    return Preview(says=says)


def _bring(game: Game, piece: Named) -> Figure | None:
    """Place a piece where the encounter has a place for him, or else beside his friends."""
    assert isinstance(piece, Hero | Figure)
    fighter = character(game, piece) if isinstance(piece, Figure) else Character(game, piece)
    if fighter.status in LOST:
        raise AgainstRules("weeks.cannot-come", "G40", who=piece, status=status_word(fighter))
    if fighter.hero and fighter.hero.id in hero_figures(game, game.figures):
        return None
    if isinstance(piece, Figure):
        figure = _fresh_copy(piece, label="", dropped={}, hidden=False, lurking=False, posture="standing", shaken=False)
        figure.status = "ok" if figure.status == "fled" else figure.status
    else:
        figure = Figure(side=_side_of(game, piece), at="A1")
    key = piece.id
    kept = game.figures.get(key)
    if kept and (kept.sheet or key, kept.side) == (fighter.sheet.id, figure.side):
        figure.at = game.figures.pop(key).at
    else:
        key, figure.at = (
            first_free(key, {*map(fold, game.figures)}),
            str(_place_for(game, piece, figure.side, fighter.sheet.cells_across)),
        )
    figure.sheet = None if fighter.sheet.id == key else fighter.sheet.id
    return _add_figure(game, key, figure)


def _add_figure(game: Game, key: str, figure: Figure) -> Figure:
    if hero := game.heroes.get(figure.sheet or key):
        figure.borrowed_name = hero.name
    return put(game.figures, key, figure)


def _fresh_copy(figure: Figure, **changed: object) -> Figure:
    """Copy a figure without the state that held only in its last battle."""
    passing = {"turn": Turn(), "care": Care(), "lean": None, "climb": None, "held_by": None, "tricked": 0}
    return deepcopy(replace(figure, **passing, **changed))


def _side_of(game: Game, hero: Hero) -> str:
    """Guess a hero's side. With nothing to go by, he opposes those who are there."""
    fielded = {figure.side for figure in game.figures.values()}
    kept = (each for encounter in game.encounters.values() for each in encounter.figures.values())
    sides = [
        *(squad.side for squad in game.squads.values() if hero.id in squad.heroes),
        *filter(None, [hero.fought_for]),
        *(key for key, side in game.sides.items() if side.leader == hero.id),
        *(player.side for player in game.players.values() if hero.id in player.owns),
        *(figure.side for figure in kept if figure.sheet_id == hero.id),
        *sorted(game.sides, key=fielded.__contains__),
    ]
    if not sides:
        raise NotUnderstood("weeks.no-side", who=hero)
    return sides[0]


def _place_for(game: Game, piece: Named, side: str, span: int) -> Cell:
    """Pick a cell next to a friend, or for the first of a side, as far from the enemy as possible."""
    field, standing = field_of(game), able(game)
    taken = {cell for figure in game.figures.values() for cell in footprint(game, figure)}
    cells = (Cell(x, y) for x in range(field.width) for y in range(field.height))
    free = [cell for cell in cells if has_room(field, cell, span) and taken.isdisjoint(square(cell, span))]
    if not free:
        raise AgainstRules("weeks.no-room", "G6", who=piece)
    if friend := next((each.cell for each in standing if allied(game, side, each.side)), None):
        beside = set(field.beside(friend))
        return min(free, key=lambda cell: (cell not in beside, _manhattan(cell, friend)))
    enemies = [each.cell for each in standing]
    return max(free, key=lambda cell: min((_manhattan(cell, enemy) for enemy in enemies), default=0))


def _manhattan(one: Cell, other: Cell) -> int:
    return abs(one.x - other.x) + abs(one.y - other.y)
