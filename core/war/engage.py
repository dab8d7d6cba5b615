"""Opening a skirmish, at the border or inside (W5, W6)."""

from core.errors import AgainstRules
from core.model.game import Game
from core.model.war import Skirmish, Squad
from core.sides import allied
from core.step import Step
from core.war.ending import end_if_beaten, retreat
from core.war.fight import Fight, fight_of, require_fight, require_free
from core.war.passages import exits
from core.war.squads import enter, in_play, require_in_play, standing
from core.war.strength import share, strength, token_worth


def require_fit_to_engage(game: Game, squad: Squad) -> None:
    require_free(game, squad, "W5")
    if squad.withdrew:
        raise AgainstRules("cannot.withdrew", "W18", squad=squad)
    if not standing(game, squad):
        raise AgainstRules("cannot.no-troops", "W5", squad=squad)


def require_target(game: Game, squad: Squad, enemy: Squad) -> None:
    if allied(game, squad.side, enemy.side):
        raise AgainstRules("cannot.not-enemy", "W1", squad=squad, enemy=enemy)
    require_in_play(enemy)
    if enemy.zone != squad.zone and enemy.zone not in exits(game, squad.side)[squad.zone]:
        raise AgainstRules("cannot.not-near", "W5", squad=squad, enemy=enemy, zone=game.zones[enemy.zone])
    busy = fight_of(game, enemy)
    if busy and not busy.storms_border(enemy):
        raise AgainstRules("cannot.taken", "W5", enemy=enemy, other=busy.opponent(enemy))


def opening(game: Game, squad: Squad, enemy: Squad) -> Fight:
    """The fight as it would begin. It is not in the game yet."""
    inside = enemy.zone == squad.zone or enemy.status == "asleep"
    worth = token_worth(game, squad, enemy)
    return Fight(game, Skirmish(attacker=squad.id, defender=enemy.id, token_worth=worth, inside=inside))


def engage(step: Step, squad: Squad, enemy: Squad) -> None:
    game = step.game
    require_fit_to_engage(game, squad)
    require_target(game, squad, enemy)
    squad.engaged = True
    if fight_of(game, enemy):
        step.tell("war.turns-to-defend", "W5", squad=enemy, enemy=squad)
        retreat(step, enemy)
        if not in_play(enemy):  # its last fighter has gone to the rear
            return

    fight = opening(game, squad, enemy)
    game.skirmishes.append(fight.skirmish)
    squad.lost = enemy.lost = 0
    step.tell("war.engages-inside" if fight.inside else "war.engages", "W5", squad=squad, enemy=enemy, zone=fight.zone)
    if enemy.status == "asleep":
        enemy.status, enemy.slept = "ready", 0
        step.tell("war.surprised", "W29", squad=enemy)
    if fight.inside and squad.zone != enemy.zone:
        enter(step, squad, enemy.zone)
    if not end_if_beaten(step, fight):
        count_tokens(step, fight, "W3")


def require_border(game: Game, squad: Squad) -> Fight:
    fight = require_fight(game, squad)
    if fight.inside:
        raise AgainstRules("cannot.inside", "W6", zone=fight.zone)
    return fight


def breach(step: Step, squad: Squad) -> None:
    """Either squad of the skirmish may be named."""
    fight = require_border(step.game, squad)
    fight.skirmish.inside = True
    step.tell("war.breach", "W6", squad=fight.attacker, zone=fight.zone)
    enter(step, fight.attacker, fight.zone.id)


def count_tokens(step: Step, fight: Fight, rule: str) -> None:
    """Fix the token's worth from those who stand."""
    fight.skirmish.token_worth = token_worth(step.game, *fight.squads)
    attacker, defender = fight.squads
    attacking, defending = (share(strength(step.game, squad), fight.token) for squad in fight.squads)
    step.tell("war.tokens", rule, token=fight.token, attacker=attacker, a=attacking, defender=defender, d=defending)
