"""The first sight of a fearsome creature (M5)."""

from core.model.game import Game
from core.model.grid import Figure
from core.rules.abilities.sources import sheets_with
from core.rules.characters.character import character
from core.rules.characters.inflictions import SEEN, inflict, is_proof_against
from core.rules.grid.figures import enemies
from core.rules.grid.seeing.sight import can_make_out, sight_of
from core.rules.grid.whose_turn import acting_side
from core.rules.step import Step


def face_fears(step: Step) -> None:
    """Each enemy who now sees such a creature rolls, once in a battle for all of its kind."""
    game = step.game
    if not acting_side(game) or not game.battle or game.battle.over:
        return
    for horror in _fearsome(game):
        fresh = [each for each in enemies(game, horror) if horror.sheet_id not in each.faced]
        with step.at_once():
            for figure in [each for each in fresh if _sees(game, each, horror)]:
                _face(step, figure, horror)


def _fearsome(game: Game) -> list[Figure]:
    """The sheets are asked first, so that a crowd with no such creature costs nothing."""
    if not (kinds := sheets_with(game, SEEN)):
        return []
    found = [each for each in game.figures.values() if each.sheet_id in kinds]
    return [each for each in found if not each.hidden and character(game, each).able]


def _sees(game: Game, figure: Figure, horror: Figure) -> bool:
    seen = sight_of(game, figure, horror)
    return seen.visible and not seen.needs_lean and can_make_out(game, figure, seen.mark.cell)


def _face(step: Step, figure: Figure, horror: Figure) -> None:
    figure.faced.append(horror.sheet_id)
    victim = character(step.game, figure)
    for grant in character(step.game, horror).grants(SEEN):
        if not is_proof_against(victim, grant):
            step.tell("creature.sees", "M5", who=figure, horror=horror)
            inflict(step, victim, grant, "M5")
