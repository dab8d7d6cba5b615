"""Whom a figure with a kit could give first aid, and what that is worth (G35)."""

from collections.abc import Iterator

from msgspec.structs import replace

from core.autopilot.grid.survey import Errand, Survey
from core.model.base import put
from core.model.errors import AgainstRules
from core.model.grid import Figure
from core.rules.characters.character import character
from core.rules.dice.checks import throw_of
from core.rules.grid.care.aid import has_kit, plan_aid

HERO_SAVED = 1.5
EXTRA_BANDAGED = 0.2
"""A bandage only betters an Extra's chances after the battle, so almost any attack comes first."""


def aid_errands(survey: Survey, medic: Figure) -> Iterator[Errand]:
    game = survey.game
    if not has_kit(survey.fighter(medic).who):
        return
    for patient in survey.our_fallen:
        try:
            planned = plan_aid(game, put({}, medic.id, replace(medic, at=patient.at)), patient, 0)
        except AgainstRules:
            continue
        stake = HERO_SAVED if character(game, patient).hero else EXTRA_BANDAGED
        yield Errand(stake * throw_of(planned).reaches(), f"aid {medic.id} {patient.id}", patient)
