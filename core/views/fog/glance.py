"""A side's game for the grid's autopilot, which needs a new one after every order and so cannot wait for a copy."""

from collections import defaultdict
from copy import copy

from core.model.base import put
from core.model.game import Game, allied
from core.model.grid import Figure
from core.model.save import Save
from core.model.sheets import Troop
from core.rules.grid.seeing.strangers import learnt_by
from core.views.fog.known_game import known
from core.views.fog.sheets import guessed_hero, guessed_troop, weapons_seen


def battle_at_a_glance(game: Game, side: str) -> Game:
    """Leave out those in ambush and guess at the enemy's sheets (X5), but share all other records with the real game.

    It must not be changed or shown to a seat, and its enemies' ammunition, points and watches must not be read.
    """
    if _has_deeper_secrets(game):
        return known(game, side)
    seen, ours = copy(game), {each for each in game.sides if allied(game, side, each)}
    seen.figures = {key: each for key, each in game.figures.items() if each.side in ours or not each.hidden}
    seen.heroes, seen.troops, seen.save = dict(game.heroes), dict(game.troops), Save(id="", seed="")
    wearers: dict[str, list[Figure]] = defaultdict(list)
    met = _zoomed_sheets(game)
    for key, figure in seen.figures.items():
        if figure.side in ours:
            met.add(figure.sheet or key)
        else:
            wearers[figure.sheet or key].append(figure)
    for key, figures in wearers.items():
        if key in met or (learnt := learnt_by(game, side, key)).whole:
            continue
        learnt.weapons, seen.save.strangers[key] = weapons_seen(game, learnt, figures), learnt
        if key in game.heroes:
            put(seen.heroes, key, guessed_hero(game.heroes[key], learnt))
        else:
            put(seen.troops, key, guessed_troop(Troop(), game.troops[key], learnt))
    return seen


def glance_again(seen: Game, game: Game) -> Game:
    """Show what has befallen the enemy's heroes since a glance. It shares all the figures, so those are up to date."""
    assert seen.save
    for key in seen.save.strangers.keys() & game.heroes.keys():
        put(seen.heroes, key, guessed_hero(game.heroes[key], seen.save.strangers[key]))
    return copy(seen)


def _has_deeper_secrets(game: Game) -> bool:
    if not game.battle or (ground := game.maps[game.battle.map]).fog or ground.secret:
        return True
    tables = game.figures, game.heroes, game.squads
    return any(effect.secret for table in tables for each in table.values() for effect in each.effects)


def _zoomed_sheets(game: Game) -> set[str]:
    """Squads in a skirmish know each other in full."""
    zoom = game.battle.zoom if game.battle else None
    squads = [game.squads[key] for key in (zoom.attacker, zoom.defender) if key in game.squads] if zoom else []
    return {key for squad in squads for key in (*squad.troops, *squad.heroes)}
