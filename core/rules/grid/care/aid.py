"""First aid (G35)."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from core.language.catalogue import LANGUAGES, sentences
from core.language.words import fold
from core.model.base import put
from core.model.errors import AgainstRules, forbid
from core.model.events import Modifier, modifier
from core.model.game import Game
from core.model.grid import Figure
from core.model.phrase import Phrase, say
from core.model.sheets import Hero
from core.rules.characters.character import Character, character
from core.rules.characters.defences import in_words_for, status_word
from core.rules.characters.perils import PERILS, perils_of, set_perils
from core.rules.dice.checks import Check, check
from core.rules.dice.rolls import roll
from core.rules.grid.actions import action_modifiers, battle_under_way, require_action, take_action
from core.rules.grid.footprints import distance_between
from core.rules.step import Step

AID_KIT, MEDIC_KIT = "aid-kit", "medic-kit"
MEDIC_KIT_BONUS = 2
ROUNDS_TO_AID = 5
FAILING = ("bleeding", "dying")


def carries(who: Character, kit: str) -> bool:
    """A kit counts under its id, or under the name that a sheet shows in either language."""
    return bool(who.sheet.gear) and _is_among(kit, *who.sheet.gear)


@lru_cache(maxsize=256)
def _is_among(kit: str, *gear: str) -> bool:
    names = {kit, *(fold(sentences(code, "gear")[kit]) for code in LANGUAGES)}
    return not names.isdisjoint(map(fold, gear))


def has_kit(medic: Character) -> bool:
    return carries(medic, AID_KIT) or carries(medic, MEDIC_KIT)


def aid_check(medic: Character, patient: Character, modifiers: Iterable[Modifier] = ()) -> Check:
    equipped = patient.status in FAILING and carries(medic, MEDIC_KIT)
    kit = modifier(MEDIC_KIT_BONUS if equipped else 0, "care.why-kit", "G35")
    return check(medic, "healing", "healing", [*modifiers, kit])


def give_aid(step: Step, planned: Check, patient: Character) -> None:
    step.tell("care.aids", "G35", who=planned.who, patient=patient.piece)
    if not roll(step, planned, "G35").succeeded:
        step.tell("care.no-help", "G35", who=patient.piece)
    elif patient.hero:
        stabilise(patient.hero)
        key = "care.still-failing" if patient.status in FAILING else "care.stable"
        step.tell(in_words_for(patient, key), "G35", who=patient.piece, status=status_word(patient))
    elif patient.figure:
        patient.figure.care.aided = True
        step.tell(in_words_for(patient, "care.bandaged"), "G35", who=patient.piece)


def stabilise(hero: Hero) -> None:
    """Replace the hero's worst peril, and only that one, with unconsciousness."""
    set_perils(hero, [*sorted(perils_of(hero), key=PERILS.index)[:-1], "unconscious"])


def aid(step: Step, figure: Figure, patient: Figure, mod: int = 0) -> None:
    planned = plan_aid(step.game, figure, patient, mod)
    figure.turn.declared = _declared(figure)
    if not figure.care.kit_out:
        get_kit_out(step, figure)
    take_action(figure)
    give_aid(step, planned, character(step.game, patient))


def require_kit_stowed(game: Game, figure: Figure) -> None:
    require_kit(game, figure)
    if figure.care.kit_out:
        raise AgainstRules("care.kit-is-out", "G35", who=figure)


def get_kit_out(step: Step, figure: Figure) -> None:
    require_kit_stowed(step.game, figure)
    take_action(figure)
    figure.care.kit_out = True
    step.tell("care.kit-out", "G35", who=figure)


def healing_roll_phrase(planned: Check) -> Phrase:
    die, bonus = f"d{planned.sides}", sum(each.value for each in planned.modifiers)
    return say("care.roll", die=die, bonus=bonus) if bonus else say("aftermath.roll", die=die)


def plan_aid(game: Game, figure: Figure, patient: Figure, mod: int) -> Check:
    require_kit(game, figure)
    require_patient(game, figure, patient)
    # The penalties are those of the turn as it will be once both actions are declared.
    busy = put({}, figure.id, replace(figure, turn=replace(figure.turn, declared=_declared(figure))))
    modifiers = action_modifiers(game, busy, mod)
    return aid_check(character(game, figure), character(game, patient), modifiers)


def _declared(figure: Figure) -> int:
    """One who has not acted yet declares the second action by giving aid."""
    turn = figure.turn
    needed = turn.actions + (1 if figure.care.kit_out else 2)
    if turn.actions and needed > turn.declared:
        forbid("care.needs-two", "G35", who=figure)
    return max(turn.declared, needed)


def require_kit(game: Game, figure: Figure) -> None:
    require_action(game, figure)
    if not has_kit(character(game, figure)):
        forbid("care.no-kit", "G35", who=figure)


def require_patient(game: Game, figure: Figure, patient: Figure) -> None:
    hurt, now = character(game, patient), battle_under_way(game).round
    if hurt.status not in (FAILING if hurt.hero else ("down",)):
        raise AgainstRules("care.needs-no-aid", "G35", who=patient, status=status_word(hurt))
    if distance_between(game, figure, patient) > 1:
        forbid("care.too-far", "G35", who=figure, patient=patient)
    if not hurt.hero and patient.care.aided:
        forbid("care.aided-already", "G35", who=patient)
    if not hurt.hero and patient.care.fell_in is not None and now - patient.care.fell_in > ROUNDS_TO_AID:
        forbid("care.too-late", "G35", who=patient, n=now - patient.care.fell_in, most=ROUNDS_TO_AID)
