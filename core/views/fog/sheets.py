"""The sheets that a side has met, and the edges and weapons on them."""

from collections.abc import Iterable

from core.characters.bestiary import STRANGER
from core.model.base import put
from core.model.game import Game
from core.model.sheets import Sheet, Troop
from core.views.fog.viewpoint import Viewpoint
from core.war.knowledge.guessing import Unweighed


def kinds_met(known: Game, eyes: Viewpoint) -> set[str]:
    """Its own kinds of troop, and those of the squads and figures that it knows in full."""
    kinds = {figure.sheet or key for key, figure in known.figures.items()}
    for squad in known.squads.values():
        kinds.update(squad.troops, squad.dead, (each.kind for each in squad.fallen))
        kinds.update([squad.carried.by] if squad.carried else [])
    for side in known.sides.values():
        kinds.update(side.rear, side.recruits or ())
    for recipe in known.recipes.values():
        kinds.update((recipe.rearm.old, recipe.rearm.new) if recipe.rearm else ())
    return kinds & eyes.game.troops.keys()


def add_heroes(known: Game, eyes: Viewpoint) -> None:
    met = {hero for squad in known.squads.values() for hero in squad.heroes}
    met.update(figure.sheet or key for key, figure in known.figures.items())
    met.update(side.leader for side in known.sides.values() if side.leader)
    known.heroes = {key: hero for key, hero in eyes.game.heroes.items() if key in met}
    for hero in known.heroes.values():
        hero.front = hero.front if hero.front in known.squads else ""


def add_troops(known: Game, eyes: Viewpoint, met: set[str], named: Iterable[str], weighed: set[str]) -> None:
    """A kind that is only named has a blank sheet, with its worth if that is known.

    A side that may recruit any kind has every sheet to choose from.
    """
    named = {*named, *(hero.target for hero in known.heroes.values() if hero.target)}
    any_kind = any(side.recruits is None for side in known.sides.values())
    for key, kind in eyes.game.troops.items():
        if (any_kind and STRANGER not in kind.tags) or key in met:
            put(known.troops, key, kind)
        elif key in weighed:
            put(known.troops, key, Troop(name=kind.name, sort=kind.sort, goblins=kind.goblins))
        elif key in named:
            put(known.troops, key, Unweighed(name=kind.name, sort=kind.sort))


def add_gear(known: Game, eyes: Viewpoint) -> None:
    sheets: list[Sheet] = [*known.troops.values(), *known.heroes.values()]
    weapons = {weapon for sheet in sheets for weapon in sheet.weapons}
    weapons.update(weapon for figure in known.figures.values() for weapon in figure.shots)
    edges = {edge for sheet in sheets for edge in sheet.edges + sheet.hindrances}
    known.weapons = {key: weapon for key, weapon in eyes.game.weapons.items() if key in weapons}
    known.edges = {key: edge for key, edge in eyes.game.edges.items() if key.casefold() in edges}
