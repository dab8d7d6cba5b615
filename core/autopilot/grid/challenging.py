"""What a Test is worth to a figure whose own attacks would do little (S8)."""

from collections.abc import Iterator

from core.autopilot.grid.attack_modes import SHAKEN_WORTH
from core.autopilot.grid.fighter import Fighter
from core.autopilot.grid.survey import Choice, Survey
from core.model.errors import AgainstRules
from core.rules.characters.conditions import level_of
from core.rules.dice.checks import success_and_raise
from core.rules.grid.field import distance
from core.rules.grid.manoeuvres.challenges import plan_challenge

BY_VOICE, BY_HAND = ("taunt", "intimidation"), ("fighting", "athletics")
"""The rules allow any skill, but these need no story from the GM."""
EARSHOT = 12
OPENING = 0.06
"""Making an enemy Vulnerable is worth this much for each friend who is near enough to use it."""
MOST_FRIENDS = 3
TARGETS_TRIED = 2
_SHAKES = SHAKEN_WORTH / 2
"""A Test's Shaken counts for less than a blow's, since it can never be a wound."""


def challenges(survey: Survey, me: Fighter, foes: list[Fighter], to_beat: float) -> Iterator[Choice]:
    """A Test puts nobody down, so one who has no friend to follow it up makes none."""
    for foe in foes[:TARGETS_TRIED]:
        away = me.away_from(foe)
        skills = [each for each in (*BY_VOICE, *BY_HAND * (away == 1)) if each in me.who.sheet.skills]
        if away > EARSHOT or not skills or level_of(foe.who, "vulnerable"):
            continue
        near = (each for each in survey.ours if each is not me.figure and distance(each.cell, foe.cell) <= EARSHOT)
        opening = OPENING * min(MOST_FRIENDS, sum(not each.shaken for each in near))
        shakes = 0 if foe.figure.shaken else _SHAKES
        for skill in skills if opening and opening + shakes > to_beat else ():
            try:
                contest = plan_challenge(survey.game, me.figure, foe.figure, skill)
            except AgainstRules:
                break
            success, raised = success_and_raise(contest.acting, contest.resisting)
            line = f"challenge {me.figure.id} {foe.figure.id} {skill} vulnerable"
            yield Choice(success * opening + raised * shakes, line)
