"""The Support that a character has been given, which waits for his next roll of one trait (S8)."""

from core.model.events import Modifier, modifier
from core.model.sheets import TimedEffect
from core.rules.abilities.sources import bonus_of
from core.rules.characters.character import Character

LABEL = "support"
MOST_SUPPORT = 4


def support_for(who: Character, trait: str) -> list[Modifier]:
    """What was given in secret is listed apart, so that the sides can be shown the rest."""
    if not (who.lasting and (given := [each for each in who.lasting if trait in each.supports])):
        return []
    seen = _total([each for each in given if not each.secret], trait)
    return [modifier(seen, "support.why", "S8"), bonus_of(LABEL, _total(given, trait) - seen, "GM")]


def add_support(who: Character, trait: str, n: int, own_turns: int, *, secret: bool) -> None:
    """It joins any that will lapse at the same time, so that the card shows one sum."""
    given, others = TimedEffect(label=LABEL, supports={trait: n}, own_turns=own_turns, secret=secret), []
    for each in who.effects:
        if trait in each.supports and (each.own_turns, each.secret) == (own_turns, secret):
            given.supports[trait] += each.supports[trait]
        else:
            others.append(each)
    who.bear([*others, given] if given.supports[trait] else others)


def use_support(who: Character, trait: str) -> None:
    if who.effects and any(trait in each.supports for each in who.effects):
        who.bear([each for each in who.effects if trait not in each.supports])


def _total(given: list[TimedEffect], trait: str) -> int:
    return min(MOST_SUPPORT, sum(each.supports[trait] for each in given))
