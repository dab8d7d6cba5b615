"""Who has a free blow by an edge: at a foe who comes close, or at one who misses him (C6)."""

from collections.abc import Iterator
from contextlib import contextmanager

from core.model.cell import Cell
from core.model.game import Game, allied
from core.model.grid import Figure, Openings
from core.rules.abilities.sources import sheets_with
from core.rules.characters.character import Character, character
from core.rules.grid.attacking.weapons import BARE_HANDS, melee_weapons, reach_of
from core.rules.grid.field import battle_of, field_of
from core.rules.grid.figures import reaches, within_reach
from core.rules.grid.footprints import footprint

_FIRST_STRIKES = ("first-strikes", "strikes-all-first")


def can_react(game: Game, figure: Figure) -> bool:
    fighter = character(game, figure)
    return not figure.shaken and fighter.able and not fighter.barred_from("act")


def openings_of(game: Game, figure: Figure) -> Openings:
    """Give those that it has used in this round. A record of an earlier round counts for nothing."""
    now = battle_of(game).round
    return figure.openings if figure.openings and figure.openings.round == now else Openings(round=now)


def on_guard_against(game: Game, mover: Figure) -> list[Figure]:
    """List the mover's enemies who have first strikes at all. Every move asks, so each sheet is read only once."""
    affected = [key for key, hero in game.heroes.items() if hero.effects or game.squads]
    gifted = sheets_with(game, *_FIRST_STRIKES).union(affected)
    likely = [each for each in game.figures.values() if each.effects or (gifted and each.sheet_id in gifted)]
    return likely and [each for each in likely if not allied(game, mover.side, each.side)]


def strikes_first(game: Game, guard: Figure, mover: Figure, here: Cell, there: Cell) -> bool:
    """Tell whether this step brings the mover under a first strike. Nobody takes two from one enemy in a round."""
    fighter, met = character(game, guard), openings_of(game, guard).met
    if mover.hidden or mover.id in met or not can_react(game, guard):
        return False
    if len(met) >= fighter.own_bonus("first-strikes") and not fighter.has("strikes-all-first"):
        return False
    field, own = field_of(game), footprint(game, guard)
    reach = _longest_reach(fighter, guard) if fighter.has("guards-reach") else 0
    was_near, is_near = (reaches(field, own, footprint(game, mover, cell), reach) for cell in (here, there))
    return is_near and not was_near


def may_counter(game: Game, defender: Figure, attacker: Figure) -> bool:
    fighter = character(game, defender)
    most = fighter.own_bonus("counterattacks")
    if most <= 0 or len(openings_of(game, defender).answered) >= most or allied(game, defender.side, attacker.side):
        return False
    near = within_reach(game, defender, attacker, _longest_reach(fighter, defender))
    return near and can_react(game, defender) and character(game, attacker).able


@contextmanager
def apart_from_the_turn(figure: Figure) -> Iterator[None]:
    """A free blow may come in the figure's own turn, but it neither suffers from its actions nor uses up a weapon."""
    turn = figure.turn
    kept = turn.declared, turn.running, turn.used, turn.hands
    turn.declared, turn.running, turn.used, turn.hands = 1, False, [], []
    try:
        yield
    finally:
        turn.declared, turn.running, turn.used, turn.hands = kept


def _longest_reach(fighter: Character, figure: Figure) -> int:
    return max(reach_of(fighter, each) for each in (BARE_HANDS, *melee_weapons(fighter.game, figure)))
