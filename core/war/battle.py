"""A round of a skirmish: the Battle rolls and the damage that they deal (W7-W9)."""

from typing import Literal

from core.character import UNTRAINED
from core.dice.rolls import Check, by_the_gm, check, counted, roll
from core.model.events import RAISE, Modifier, modifier
from core.model.phrase import Phrase, say
from core.model.war import Squad
from core.step import Step
from core.war.ending import end_if_beaten
from core.war.fight import Fight, require_fight
from core.war.losses import take_losses
from core.war.morale import roll_morale
from core.war.squads import commander, standing
from core.war.strength import share, strength, tokens_lost

MOST_NUMBERS = 10

Outcome = Literal["raise", "win", "no-win"]


def numbers_bonus(fight: Fight, squad: Squad) -> Modifier:
    """Nothing for the weaker side."""
    own, other = fight.fighting_strength(squad), fight.fighting_strength(fight.opponent(squad))
    bonus = MOST_NUMBERS * (own - other) // own if own > other else 0
    cap = fight.numbers_cap if fight.storms_border(squad) else None
    if cap is not None and bonus > cap:
        return modifier(cap, "why.numbers-capped", "W9", own=own, other=other, full=bonus)
    return modifier(bonus, "why.numbers", "W7", own=own, other=other)


def battle_check(fight: Fight, squad: Squad, mod: int = 0) -> Check:
    game = fight.game
    modifiers = [
        numbers_bonus(fight, squad),
        modifier(fight.defence if fight.holds_border(squad) else 0, "why.defence", "W9", zone=fight.zone),
        *(modifier(kind.battle_bonus, "why.troop", "W9", kind=kind) for kind in standing(game, squad)),
        by_the_gm(mod),
    ]
    if leader := commander(game, squad):
        return check(leader, "battle", "battle", modifiers, target=None, who=squad, untrained=False)
    return Check(squad, "battle", "battle", UNTRAINED.sides, counted(modifiers), target=None)


def damage_dealt(fight: Fight, squad: Squad, outcome: Outcome) -> tuple[int, Phrase]:
    """The damage, and its sum."""
    rules, own = fight.game.rules, fight.fighting_strength(squad)
    parts = {"raise": rules.raise_share, "win": rules.winner_share, "no-win": rules.loser_share}[outcome]
    if outcome != "no-win" and share(own, parts) < rules.least_damage:
        return rules.least_damage, say("war.least-damage")
    return share(own, parts), say("war.share", parts=parts, strength=own)


def play_round(step: Step, squad: Squad, mod: int = 0) -> None:
    """The GM's modifier is to the named squad's Battle roll."""
    fight = require_fight(step.game, squad)
    _announce(step, fight)
    if end_if_beaten(step, fight):
        return
    attack, defence = (
        roll(step, battle_check(fight, each, mod if each is squad else 0), "W8").total for each in fight.squads
    )
    winner, loser = fight.squads if attack >= defence else reversed(fight.squads)
    margin = abs(attack - defence)
    outcome: Outcome = "raise" if margin >= RAISE else "win" if margin else "no-win"
    key = {"raise": "war.wins-with-raise", "win": "war.wins", "no-win": "war.tie"}[outcome]
    step.tell(key, "W8", squad=winner, high=max(attack, defence), low=min(attack, defence))

    # Both are worked out before either lands.
    blows = [(winner, *damage_dealt(fight, winner, outcome)), (loser, *damage_dealt(fight, loser, "no-win"))]
    for dealer, damage, why in blows:
        step.tell("war.deals", "W8", squad=dealer, n=damage, why=why)
        take_losses(step, fight.opponent(dealer), damage, inside=fight.inside)
    if not end_if_beaten(step, fight) and margin:
        roll_morale(step, fight, loser)


def _announce(step: Step, fight: Fight) -> None:
    attacker, defender = fight.squads
    step.tell("war.round", "W6", facts={"squads": [attacker.id, defender.id]}, attacker=attacker, defender=defender)
    for squad in fight.squads:
        full, left = strength(step.game, squad), fight.fighting_strength(squad)
        if left < full:
            lost = tokens_lost(step.game, squad)
            step.tell("war.worn", "W4", squad=squad, n=lost, token=fight.token, full=full, left=left)
