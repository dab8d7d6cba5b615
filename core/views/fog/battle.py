"""The grid as a side knows it: everyone but those in ambush (G15), and nothing of a secret door or behind it."""

from msgspec.structs import replace

from core.model.cards import Deal
from core.model.cell import Cell, cell_named, cells_in
from core.model.game import Game
from core.model.grid import Map
from core.rules.characters.secrets import bearers
from core.rules.grid.field import hide_secret_doors, rows_of
from core.rules.grid.seeing.secret_rooms import unfound_floor
from core.rules.witnesses import at_the_battle
from core.views.fog.exploring import keep_to_sight
from core.views.fog.viewpoint import PUBLIC, Viewpoint


def add_battle(known: Game, viewpoint: Viewpoint) -> None:
    game = viewpoint.game
    if not game.battle or not all(at_the_battle(game, side) for side in viewpoint.sides):
        return
    known.battle, known.maps = game.battle, {game.battle.map: game.maps[game.battle.map]}
    rock = _unfound_cells(game, viewpoint.sides)
    hide_secret_doors(known.maps[game.battle.map])
    known.figures = {key: each for key, each in game.figures.items() if each.side in viewpoint.ours or not each.hidden}
    if rock:
        _wall_off(known.maps[game.battle.map], rock)
        known.figures = {key: each for key, each in known.figures.items() if each.cell not in rock}
    if viewpoint.sights:
        rock = keep_to_sight(known, viewpoint, viewpoint.sights)
    _hide_castings(known, viewpoint, rock)
    _hide_cards(known, game)
    if zoom := known.battle.zoom:
        zoom.soldiers = {key: each for key, each in zoom.soldiers.items() if key in known.figures}
        known.battle.zoom = zoom if {zoom.attacker, zoom.defender} <= known.squads.keys() else None
    for figure in known.figures.values():
        alert = figure.turn.alert
        for enemies in (alert.passed_up, alert.spared_by, alert.struck_by):
            enemies[:] = _seen(known, enemies)
        if openings := figure.openings:
            met, answered = _seen(known, openings.met), _seen(known, openings.answered)
            figure.openings = replace(openings, met=met, answered=answered) if met or answered else None
        figure.held_by = figure.held_by if figure.held_by in known.figures else None
        # Who else has seen a watch would tell who has the watcher in sight.
        is_seen = figure.side not in viewpoint.ours and {*viewpoint.sides} <= {*alert.watch_seen_by}
        alert.watch_seen_by = [*viewpoint.sides] if is_seen else []
        if figure.side not in viewpoint.ours:
            figure.lurking, alert.watching, alert.slips = False, [], None
            figure.follows, figure.aware = "", True  # What is in his mind does not show.
            alert.at, alert.posture, alert.doors = None, "standing", []  # it may have begun the turn in ambush


def _seen(known: Game, figures: list[str]) -> list[str]:
    return [key for key in figures if key in known.figures]


def _hide_cards(known: Game, game: Game) -> None:
    """The deck is left out, and so is every turn of those whom the side does not know, even whose side is up (B1)."""
    assert known.battle
    if not (deal := known.battle.deal):
        return
    known.battle.deal = Deal(
        up=_seen(known, deal.up),
        waiting=[seen for turn in deal.waiting if (seen := _seen(known, turn))],
        begun=_seen(known, deal.begun),
        ended=_seen(known, deal.ended),
        missed=_seen(known, deal.missed),
        doubled=_seen(known, deal.doubled),
    )
    for effect in (effect for bearer in bearers(game) for effect in bearer.effects):
        if effect.since in game.figures and effect.since not in known.figures:
            effect.since = ""
    if not known.battle.deal.up:
        known.battle.side = known.battle.first


def _hide_castings(known: Game, viewpoint: Viewpoint, rock: set[Cell]) -> None:
    """What a power does is plain to see. How long an enemy's will last, and what it has cost him, is not (X5)."""
    assert known.battle
    figures = known.figures
    closed = {key for key, each in figures.items() if not viewpoint.may_count(each)}
    for key in closed:
        figures[key].spent_points = 0
        if hero := viewpoint.game.heroes.get(figures[key].sheet_id):
            hero.spent_points = 0
    seen = []
    for each in known.battle.running:
        each.targets = _seen(known, each.targets)
        each.cells = [cell for cell in each.cells if cell_named(cell) not in rock]
        each.under = {cell: level for cell, level in each.under.items() if cell in each.cells}
        if each.caster in closed or each.caster not in figures:
            each = replace(each, rounds=0, upkeep=1, extends=1, maintained=False, carries=0, carried=0)
            each = replace(each, by_target=False, prevailed=False, centre=None, radius=0)
        if each.caster in figures or each.targets or each.cells:
            seen.append(each)
    known.battle.running = seen


def _unfound_cells(game: Game, sides: list[str]) -> set[Cell]:
    """Find the floor to show as solid rock.

    If that would hide every figure, spectators follow the sides with players.
    """
    rock = {cell for side in sides or [PUBLIC] for cell in unfound_floor(game, side)}
    if rock and game.figures and all(figure.cell in rock for figure in game.figures.values()):
        played = {game.table.solo, *(player.side for player in game.players.values())}
        return {
            cell for side in [each for each in sides if each in played] or sides for cell in unfound_floor(game, side)
        }
    return rock


def _wall_off(ground: Map, rock: set[Cell]) -> None:
    ground.heights = "".join(
        "".join("#" if (x, y) in rock else glyph for x, glyph in enumerate(row)) + "\n"
        for y, row in enumerate(rows_of(ground.heights))
    )
    for areas in (ground.rough, ground.light_cover, ground.medium_cover, ground.dim, ground.dark):
        areas[:] = map(str, sorted(cells_in(areas) - rock))
