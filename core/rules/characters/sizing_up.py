"""Learning an enemy figure's numbers and weapons by seeing them used (X5).

Each function follows the event that gives the thing away, and teaches the sides that saw that event.
"""

from collections.abc import Iterator

from core.model.events import total_of
from core.model.game import allied
from core.model.grid import Figure
from core.model.knowledge import Learnt
from core.model.sheets import Weapon
from core.rules.abilities.vocabulary import plain_bonus
from core.rules.characters.character import Character, character
from core.rules.step import Step


def learn_parry(step: Step, figure: Figure) -> None:
    who = character(step.game, figure)
    for learnt in () if who.barred_from("parry") else _lessons(step, figure):
        learnt.parry = _sheet_value(who, "parry", who.parry)


def learn_toughness(step: Step, figure: Figure) -> None:
    who = character(step.game, figure)
    for learnt in _lessons(step, figure):
        learnt.toughness = _sheet_value(who, "toughness", who.toughness)
        learnt.armor = _sheet_value(who, "armor", who.armor)


def learn_weapon(step: Step, figure: Figure, weapon: Weapon) -> None:
    for learnt in _lessons(step, figure):
        if weapon.id not in (seen := learnt.weapons.setdefault(figure.id, [])):
            seen.append(weapon.id)


def _lessons(step: Step, figure: Figure) -> Iterator[Learnt]:
    game = step.game
    for side in () if step.secret else game.sides if step.headless else step.onlookers():
        if not allied(game, side, figure.side):
            yield game.sides[side].knowledge.sheets.setdefault(figure.sheet_id, Learnt())


def _sheet_value(who: Character, key: str, value: int) -> int:
    """What an effect or a leader gives to one figure is not true of the others with its sheet."""
    if lasting := who.lasting:
        value -= sum(plain_bonus(each, key) for each in lasting)
        value -= sum(plain_bonus(each, key) * effect.level for each, effect in who.conditions)
    return max(0, value - total_of(who.led(key)))
