"""Noticing the enemy on a map with fog: who is unaware of him (X4), and the sight that stops a free move (X1)."""

from core.model.errors import AgainstRules
from core.model.game import Game
from core.model.grid import Figure
from core.rules.characters.character import character, status_of
from core.rules.characters.perils import PERILS
from core.rules.grid.field import map_of
from core.rules.grid.figures import able
from core.rules.grid.seeing.in_sight import enemies_in_sight, has_fog, sights
from core.rules.grid.seeing.memory import look_around
from core.rules.step import GM, Step


def is_unaware(game: Game, figure: Figure) -> bool:
    return not figure.aware and map_of(game).fog


def sits_out(game: Game, side: str) -> bool:
    """In fog, the GM's own side has no turn until one of it is in the fight. A side with a seat may always explore."""
    if not (game.sides[side].gm and map_of(game).fog):
        return False
    aware = (character(game, each) for each in game.figures.values() if each.side == side and each.aware)
    return not any(
        each.status in ("ok", *PERILS) or (each.status == "down" and each.grants("regenerates")) for each in aware
    )


def sides_in_the_fight(game: Game) -> set[str]:
    """The unaware do not keep a fight going, unless they are a party that has yet to meet anybody."""
    met = {each.side for each in game.figures.values() if each.aware or game.sides[each.side].gm}
    return {each.side for each in able(game) if not (is_unaware(game, each) and each.side in met)}


def is_contact_lost(game: Game) -> bool:
    """Tell whether fog hides all who are on their feet from their enemies."""
    seen = (enemy for side in game.sides for enemy in enemies_in_sight(game, side))
    return has_fog(game) and not any(status_of(game, enemy) == "ok" for enemy in seen)


def require_unaware(game: Game, figure: Figure) -> None:
    if not is_unaware(game, figure):
        raise AgainstRules("roam.aware-already", "X4", who=figure)


def alert(step: Step, figure: Figure) -> None:
    """A list may hold some who are aware already, so that is no refusal."""
    make_aware(step.game, figure)
    step.tell("roam.alerted", "X4", to=GM, who=figure)


def make_aware(game: Game, figure: Figure) -> None:
    figure.aware |= map_of(game).fog


def notice_enemies(game: Game) -> None:
    """Make aware all who see an enemy now, or have obeyed an order in the battle."""
    if not has_fog(game):
        return
    for key, seen in sights(game).by_figure.items():
        figure = game.figures[key]
        figure.aware |= bool(figure.turn.spent or figure.turn.actions)
        figure.aware |= any(status_of(game, game.figures[enemy]) == "ok" for enemy in seen)


class Lookout:
    """This watches a free move for enemies whom the mover's side did not have in sight when it began."""

    def __init__(self, step: Step, mover: Figure) -> None:
        self._step, self._mover = step, mover
        self.found: list[Figure] = []
        self._before = self._in_sight()

    def sees_more(self, figure: Figure) -> bool:
        """Look around after a step of the figure's."""
        look_around(self._step.game)
        notice_enemies(self._step.game)
        new = [each for each in self._in_sight() if each not in self._before and each not in self.found]
        self.found += new
        return bool(new)

    def report(self) -> None:
        if seen := [each for each in self._in_sight() if each in self.found] if self.found else []:
            self._step.tell("roam.sees", "X1", to=self._mover.side, figures=seen)

    def _in_sight(self) -> list[Figure]:
        game = self._step.game
        seen = enemies_in_sight(game, self._mover.side) if has_fog(game) else []
        return [enemy for enemy in seen if status_of(game, enemy) == "ok"]
