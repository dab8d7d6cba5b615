"""Whose turn it is. The rules ask here, so only this module and `initiative` know how the turns are ordered."""

from core.model.game import Game
from core.model.grid import Figure


def acting_side(game: Game) -> str | None:
    """Return the id of the side whose turn it is, or None until a battle starts. The last turn outlasts the battle."""
    return game.battle.side if game.battle else None


def is_free_time(game: Game) -> bool:
    """Tell whether there is a map, and the battle on it is yet to start or is over (X1)."""
    return game.battle is not None and (game.battle.over or not game.battle.side)


def has_turn(game: Game, figure: Figure) -> bool:
    if not (battle := game.battle):
        return False
    return figure.id in battle.deal.up if battle.deal else battle.side == figure.side


def is_mid_turn(game: Game, figure: Figure) -> bool:
    """Tell whether the figure's turn is under way, though a holder may have interrupted it (B3)."""
    deal = game.battle and game.battle.deal
    is_waiting = bool(deal and not figure.holding and any(figure.id in turn for turn in deal.waiting))
    return is_waiting or has_turn(game, figure)


def is_out_of_turn(game: Game, figure: Figure) -> bool:
    """Tell whether the turn is another's. Before the battle starts it is nobody's."""
    return not has_turn(game, figure) and acting_side(game) is not None


def turn_owner(game: Game) -> str:
    """Return the id of the side or the figure whose turn it is, by which an effect counts its rounds."""
    if game.battle and game.battle.deal:
        return next(iter(game.battle.deal.up), "")
    return acting_side(game) or ""


def stays_out(game: Game, figure: Figure) -> bool:
    """The unaware are dealt no card (X4). A party may always explore, so its figures are."""
    if figure.aware or not (game.battle and game.maps[game.battle.map].fog):
        return False
    seated = figure.side in (game.table.solo, *(each.side for each in game.players.values()))
    return game.sides[figure.side].gm or not (seated or any(each.gm for each in game.sides.values()))
