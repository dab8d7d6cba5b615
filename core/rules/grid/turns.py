"""What happens as a figure's turn begins and ends, in whatever order the turns come (G1, C10)."""

from itertools import combinations

from core.model.game import Game, allied
from core.model.grid import Alert, Figure, Turn
from core.rules.abilities.effects import bearer_of
from core.rules.characters.character import Character, character
from core.rules.characters.incapacitation import roll_to_survive
from core.rules.characters.mending import regenerate
from core.rules.characters.perils import set_perils
from core.rules.characters.recovery import roll_to_recover
from core.rules.grid.care.shaken import roll_to_unshake
from core.rules.grid.field import map_of
from core.rules.grid.figures import able, nearest_free, put_at
from core.rules.grid.seeing.awareness import is_contact_lost, sides_in_the_fight
from core.rules.step import GM, Step


def make_closing_rolls(step: Step, figures: list[Figure]) -> None:
    with step.at_once():
        for figure in figures:
            figure.tricked = max(0, figure.tricked - 1)
            if bearer_of(step.game, figure).effects:
                roll_to_recover(step, character(step.game, figure), "end-roll")


def tell_if_decided(step: Step) -> bool:
    """Only the GM ends a battle, and only he is told that it is decided: silence would tell a side of an ambush."""
    game = step.game
    standing = {figure.side for figure in able(game)}
    if not standing:
        step.tell("grid.nobody-left", "G1", to=GM)
    elif _are_friends(game, standing):
        step.tell(
            "grid.one-side-left", "G1", to=GM, sides=[side for side in game.sides.values() if side.id in standing]
        )
    elif map_of(game).fog and _are_friends(game, sides_in_the_fight(game)):
        step.tell("roam.only-unaware", "X4", to=GM)
    else:
        return False
    return True


def _are_friends(game: Game, sides: set[str]) -> bool:
    return all(allied(game, *pair) for pair in combinations(sides, 2))


def begin_turn(step: Step, figures: list[Figure]) -> None:
    """An aim lasts through a hold."""
    game = step.game
    for figure in figures:  # All are reset before any roll, since a question shows the board as it is then.
        aimed = figure.turn.aiming or (figure.holding and figure.turn.aimed)
        figure.turn, figure.lean = Turn(aimed=aimed, alert=Alert(ready=True)), None
    with step.at_once():
        for figure in figures:
            _make_opening_rolls(step, figure)
    _record_positions(step.game)
    if not tell_if_decided(step) and is_contact_lost(game):
        step.tell("roam.no-contact", "X4", to=GM)


def _make_opening_rolls(step: Step, figure: Figure) -> None:
    """One who gets up only now stays Shaken for this turn."""
    fighter = character(step.game, figure)
    was_able = fighter.able
    regenerate(step, fighter)
    if not fighter.able:
        roll_to_survive(step, fighter)
        if fighter.able:
            _crawl_out(step, fighter, figure)
    elif was_able:
        roll_to_recover(step, fighter, "start-roll")
        if figure.shaken:
            roll_to_unshake(step, figure)


def _record_positions(game: Game) -> None:
    """Record enough to tell later who was in whose sight as this turn began (G17)."""
    for figure in game.figures.values():
        alert = figure.turn.alert
        alert.at, alert.posture, alert.doors = figure.at, figure.posture, []


def _crawl_out(step: Step, fighter: Character, figure: Figure) -> None:
    """One who comes round under another figure crawls out from under it, if there is anywhere to."""
    cell = nearest_free(step.game, figure)
    if cell is None and fighter.hero:
        set_perils(fighter.hero, ["knocked-out"])
        step.tell("grid.no-room", "G6", who=figure)
    elif cell is not None and cell != figure.cell:
        start = figure.cell
        put_at(figure, cell)
        step.tell("grid.crawls-out", "G6", who=figure, start=start, cell=cell)
