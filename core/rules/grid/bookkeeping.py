"""Bookkeeping after every command, the GM's too: holds, ambushes, watches, and what outlives a hero's figure."""

from core.model.game import Game
from core.model.grid import Battle, Figure
from core.rules.characters.character import character
from core.rules.characters.conditions import lift_all
from core.rules.grid.initiative.upkeep import keep_up_deal
from core.rules.grid.manoeuvres.holds import check_holds
from core.rules.grid.reactions.watch import drop_watches
from core.rules.grid.seeing.ambush import reveal_adjacent_ambushes
from core.rules.grid.seeing.awareness import notice_enemies
from core.rules.grid.seeing.fear import face_fears
from core.rules.powers.running import settle_powers
from core.rules.step import Step
from core.rules.zoom.results import recount_after_battle


def hero_figures(game: Game, figures: dict[str, Figure]) -> dict[str, Figure]:
    """Map each hero's id to his figure among these."""
    return {hero: each for key, each in figures.items() if (hero := each.sheet or key) in game.heroes}


def carry_over(game: Game, figures: dict[str, Figure]) -> None:
    """Keep a hero's ammunition and side when his figure leaves the board, and restore them when it comes back.

    `figures` are those that the command found on the board.
    """
    before, now = hero_figures(game, figures), hero_figures(game, game.figures)
    for key in before.keys() - now.keys():
        hero, side = game.heroes[key], before[key].side
        hero.shots, hero.fought_for = _loaded(game, before[key].shots), side if side in game.sides else None
    for key in now.keys() - before.keys():
        hero = game.heroes[key]
        now[key].shots = now[key].shots | _loaded(game, hero.shots)
        hero.shots, hero.fought_for = {}, None


def _loaded(game: Game, shots: dict[str, int]) -> dict[str, int]:
    """Drop the counts that no longer fit a magazine, since the GM may have changed a weapon in between."""
    magazines = {key: weapon.shots for key, weapon in game.weapons.items() if weapon.shots}
    return {key: left for key, left in shots.items() if left < magazines.get(key, 0)}


def after_step(step: Step, *, calm: bool = False) -> None:
    """After a `calm` order one figure has moved and nobody is the worse, so the field need not be gone through."""
    game = step.game
    if not game.battle:
        settle_powers(step)
        return
    if not calm:
        _keep_up_figures(step, game.battle)
        check_holds(step)
        reveal_adjacent_ambushes(step)
    notice_enemies(game)
    rolls = len(step.tape.dice)
    face_fears(step)
    if calm and len(step.tape.dice) == rolls and not game.battle.deal:
        return
    settle_powers(step)
    keep_up_deal(step)
    drop_watches(step)
    recount_after_battle(step)


def _keep_up_figures(step: Step, battle: Battle) -> None:
    game = step.game
    for key, figure in game.figures.items():
        if figure.turn.alert.pouncing:  # To read a field takes a tenth of the time that it does to write one.
            figure.turn.alert.pouncing = False
        if figure.openings and (battle.over or figure.openings.round != battle.round):
            figure.openings = None
        care, holder = figure.care, game.heroes.get(figure.sheet or key) or figure
        if holder.status == "down" and care.fell_in is None:
            care.fell_in = battle.round
        elif holder.status == "ok" and (care.fell_in is not None or care.aided or care.treated or care.out_for):
            care.fell_in, care.aided, care.treated, care.out_for = None, False, False, 0
        if holder.effects and not figure.shaken:
            lift_all(step, character(game, figure), "unshaken")
