"""Damage whose total is doubled, as some edges' is on a Joker (B4)."""

from core.model.grid import Figure
from core.rules.abilities.situation import Situation
from core.rules.abilities.sources import Grant
from core.rules.step import Step

FIRST_HIT = "first-hit"


def doubler(situation: Situation) -> Grant | None:
    """Of several rules that double this attack's damage, one that does so for every hit comes first."""
    return min(found, key=is_once) if (found := situation.ask("doubled").unused) else None


def is_once(grant: Grant) -> bool:
    return FIRST_HIT in grant.rule.when


def doubled(step: Step, figure: Figure, grant: Grant | None, total: int, *, at_once: bool = False) -> int:
    """All whom a template hits `at_once` take its first hit."""
    deal = step.game.battle and step.game.battle.deal
    if not grant or (deal and figure.id in deal.doubled and is_once(grant) and not at_once):
        return total
    if deal and figure.id not in deal.doubled:
        deal.doubled.append(figure.id)
    step.tell("deal.doubled", "B4", who=figure, edge=grant.ability, n=2 * total)
    return 2 * total
