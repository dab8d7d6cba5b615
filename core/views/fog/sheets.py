"""The sheets that a side has met. An enemy figure's sheet is a guess, with only what has been learnt of it (X5)."""

from collections.abc import Iterable
from itertools import chain

from msgspec.structs import replace

from core.model.base import Words, put
from core.model.game import Game
from core.model.grid import Figure
from core.model.knowledge import Learnt
from core.model.sheets import Hero, Sheet, Troop, Weapon
from core.rules.grid.seeing.strangers import learnt_by
from core.rules.war.knowledge.estimates import Unweighed
from core.views.fog.viewpoint import Viewpoint

GUESSED_SKILLS = {"fighting": "d6"}
"""With the d6 that every attribute starts at, a stranger is taken to have Parry 5 and Toughness 5."""


def learnt_of(viewpoint: Viewpoint, sheet: str, known: Game) -> Learnt:
    """Return what a side has learnt of a sheet, or for the public what every side has. A side knows its own sheets."""
    game = viewpoint.game
    fielding = {figure.side for figure in known.figures.values() if figure.sheet_id == sheet}
    lessons = [learnt_by(game, side, sheet) for side in viewpoint.sides if fielding.isdisjoint(viewpoint.friends[side])]
    if not (partial := [each for each in lessons if not each.whole]):
        return Learnt(whole=True)
    first, *rest = partial
    for other in rest:
        first.parry = None if other.parry is None else first.parry
        if other.toughness is None:
            first.toughness, first.armor = None, 0
        first.weapons = {
            key: [each for each in seen if each in other.weapons.get(key, ())] for key, seen in first.weapons.items()
        }
    first.weapons = weapons_seen(game, first, [each for each in known.figures.values() if each.sheet_id == sheet])
    return first


def weapons_seen(game: Game, learnt: Learnt, figures: list[Figure]) -> dict[str, list[str]]:
    """Map each figure to the weapons that it has been seen to use or to drop."""
    seen = {each.id: dict.fromkeys([*learnt.weapons.get(each.id, ()), *each.dropped]) for each in figures}
    return {key: [weapon for weapon in weapons if weapon in game.weapons] for key, weapons in seen.items()}


def guessed_hero(hero: Hero, learnt: Learnt) -> Hero:
    """Guess an enemy hero's sheet, keeping his real condition, which is plain to see."""
    guess = Hero(name=hero.name, text=_seen_text(hero), wounds=hero.wounds, status=hero.status, perils=hero.perils)
    guess.span = _seen_span(hero)
    guess.injuries, guess.berserk, guess.effects = hero.injuries, hero.berserk, hero.effects
    _fill_in(guess, learnt)
    return guess


def guessed_troop(blank: Troop, kind: Troop, learnt: Learnt) -> Troop:
    guess = replace(blank, text=_seen_text(kind), span=_seen_span(kind))
    _fill_in(guess, learnt)
    return guess


def hide_possessions(known: Game, viewpoint: Viewpoint) -> set[str]:
    """Hide the ammunition and counters of enemy figures, even where their sheet is known, and return their ids."""
    assert known.save
    closed = set[str]()
    for key, figure in known.figures.items():
        if not viewpoint.may_count(figure):
            closed.add(key)
            figure.shots, figure.counters, figure.seared = {}, {}, 0
        if learnt := known.save.strangers.get(figure.sheet_id):
            seen = learnt.weapons[key]
            figure.last_weapon = figure.last_weapon if figure.last_weapon in seen else None
            figure.turn.used = [weapon for weapon in figure.turn.used if weapon in seen]
    return closed


def _seen_text(sheet: Sheet) -> Words:
    return "" if sheet.secret_text else sheet.text


def _seen_span(sheet: Sheet) -> int | None:
    """Anyone can see how many cells a figure fills, though not the Size behind it."""
    return span if (span := sheet.cells_across) > 1 else None


def _guess_size(game: Game, guess: Sheet) -> None:
    """Where scale counts, a large stranger is taken to have the least Size that fills so many cells (S12)."""
    if game.options.scale:
        guess.size = 4 * (guess.cells_across - 1)


def _fill_in(guess: Sheet, learnt: Learnt) -> None:
    guess.skills = dict(GUESSED_SKILLS)
    guess.parry, guess.toughness, guess.armor = learnt.parry, learnt.toughness, learnt.armor
    guess.weapons = [*dict.fromkeys(chain.from_iterable(learnt.weapons.values()))]


def kinds_met(known: Game, viewpoint: Viewpoint) -> set[str]:
    """Return a side's own kinds of troop, and those of the squads that it knows in full."""
    kinds = {figure.sheet_id for figure in known.figures.values() if figure.side in viewpoint.ours}
    for squad in known.squads.values():
        kinds.update(squad.troops, squad.dead, (each.kind for each in squad.fallen))
        kinds.update([squad.carried.by] if squad.carried else [])
    for side in known.sides.values():
        kinds.update(side.rear, side.recruits or ())
    for recipe in known.recipes.values():
        kinds.update((recipe.rearm.old, recipe.rearm.new) if recipe.rearm else ())
    return kinds & viewpoint.game.troops.keys()


def add_heroes(known: Game, viewpoint: Viewpoint) -> None:
    assert known.save
    met = {hero for squad in known.squads.values() for hero in squad.heroes}
    met.update(side.leader for side in known.sides.values() if side.leader)
    on_grid = {each.sheet_id for each in known.figures.values()}
    for key, hero in viewpoint.game.heroes.items():
        if key in met or (key in on_grid and (learnt := learnt_of(viewpoint, key, known)).whole):
            put(known.heroes, key, hero)
            hero.front = hero.front if hero.front in known.squads else ""
        elif key in on_grid:
            _guess_size(viewpoint.game, put(known.heroes, key, guessed_hero(hero, learnt)))
            known.save.strangers[key] = learnt


def add_troops(known: Game, viewpoint: Viewpoint, met: set[str], named: Iterable[str], weighed: set[str]) -> None:
    """A kind that is only named has a blank sheet, with its worth if that is known. One on the grid has a guess."""
    assert known.save
    named = {*named, *(hero.target for hero in known.heroes.values() if hero.target)}
    on_grid = {each.sheet_id for each in known.figures.values()}
    shown = {
        key
        for side in viewpoint.ours
        for key, each in viewpoint.game.sides[side].knowledge.sheets.items()
        if each.whole
    }
    heard_of = met | named | on_grid | shown
    for key, kind in viewpoint.game.troops.items():
        if key not in heard_of:
            continue
        learnt = Learnt(whole=True) if key in met else learnt_of(viewpoint, key, known)
        if learnt.whole:
            put(known.troops, key, kind)
            continue
        blank = Troop(name=kind.name, sort=kind.sort, goblins=kind.goblins)
        blank = blank if key in weighed else Unweighed(name=kind.name, sort=kind.sort)
        guess = put(known.troops, key, guessed_troop(blank, kind, learnt) if key in on_grid else blank)
        _guess_size(viewpoint.game, guess)
        known.save.strangers[key] = learnt


def add_gear(known: Game, viewpoint: Viewpoint) -> None:
    sheets: list[Sheet] = [*known.troops.values(), *known.heroes.values()]
    weapons = {weapon for sheet in sheets for weapon in sheet.weapons}
    weapons.update(weapon for figure in known.figures.values() for weapon in figure.shots)
    edges = {edge for sheet in sheets for edge in sheet.edges + sheet.hindrances}
    powers = {power for sheet in sheets for power in sheet.powers}
    known.powers = {key: each for key, each in viewpoint.game.powers.items() if key.casefold() in powers}
    known.weapons = {key: weapon for key, weapon in viewpoint.game.weapons.items() if key in weapons}
    known.edges = {key: edge for key, edge in viewpoint.game.edges.items() if key.casefold() in edges}
    holders: list[Sheet | Weapon] = [*sheets, *known.weapons.values()]
    abilities = {ability.partition(" ")[0] for holder in holders for ability in holder.abilities}
    known.conditions = viewpoint.game.conditions  # a side reads one only when a piece that it sees has it
    known.tag_names = viewpoint.game.tag_names  # and one of these only for a tag that it knows of
    known.abilities = {key: each for key, each in viewpoint.game.abilities.items() if key.casefold() in abilities}
