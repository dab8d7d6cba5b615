"""The odds of a round (W6): over every roll of the heroes, then the Battle rolls, harm to commanders, and morale."""

from collections import defaultdict
from copy import copy
from dataclasses import dataclass
from math import inf
from typing import get_args

from msgspec.structs import replace

from core.model.base import put
from core.model.game import Game
from core.model.war import Squad
from core.odds.war_dice import Roller, battle_chances
from core.odds.war_hero import swings
from core.odds.war_ranks import Blows, Ranks, then
from core.war.battle import Outcome, blow
from core.war.fight import Fight, require_fight
from core.war.numbers import cap_on, outnumbering
from core.war.refuge import cornered
from core.war.roles import champions
from core.war.stakes import staked
from core.war.strikes import fight_check

Onset = dict[tuple[Blows, int], float]
"""What a squad's heroes do to the enemy, with the dice of harm that its commander then has coming."""

Ends = defaultdict[tuple[Blows, int, int | None], float]
"""What a squad takes from heroes, and from the Battle roll; and, if it lost that, its commander's dice of harm."""

NEGLIGIBLE = 1e-9


@dataclass
class Prospect:
    """One squad's."""

    squad: Squad
    cornered: bool  # so that a failure of morale is a last stand (W19)
    wins: float = 0
    loses: float = 0  # goblins on average, before recovery and any last stand
    retreats: float = 0
    routs: float = 0
    falls: float = 0  # nobody is left standing


@dataclass
class RoundOdds:
    ours: Prospect
    theirs: Prospect
    tie: float = 0


def round_odds(game: Game, squad: Squad, mod: int = 0) -> RoundOdds:
    """Where the heroes leave nobody to roll Battle against, the squad that stands wins, and it is a tie if none does."""
    trial = _trial(require_fight(game, squad))
    own = trial.game.squads[squad.id]
    us, them = Ranks(trial, own, mod), Ranks(trial, trial.opponent(own))
    odds = RoundOdds(*(Prospect(game.squads[each.squad.id], cornered(trial, each.squad)) for each in (us, them)))
    our_cap, their_cap = cap_on(trial, us.squad), cap_on(trial, them.squad)
    our_ends, their_ends = Ends(float), Ends(float)
    their_onset = [(*case, p, *_form(us, case[0])) for case, p in _onset(them, us).items()]
    for (on_them, our_harm), p in _onset(us, them).items():
        other, their_roll, their_damage = _form(them, on_them)
        for on_us, their_harm, q, own_strength, our_roll, our_damage in their_onset:
            if (weight := p * q) < NEGLIGIBLE:
                continue
            if not (our_roll and their_roll):
                odds.ours.wins += weight * bool(our_roll)
                odds.theirs.wins += weight * bool(their_roll)
                odds.tie += weight * (not our_roll and not their_roll)
                our_ends[on_us, 0, None] += weight
                their_ends[on_them, 0, None] += weight
                continue
            lead = min(our_cap, outnumbering(own_strength, other)) - min(their_cap, outnumbering(other, own_strength))
            raises, wins, ties, loses, crushed = battle_chances(our_roll.plus(lead), their_roll)
            odds.ours.wins += weight * (raises + wins)
            odds.theirs.wins += weight * (loses + crushed)
            odds.tie += weight * ties
            our_ends[on_us, their_damage[0], our_harm] += weight * crushed
            our_ends[on_us, their_damage[1], our_harm] += weight * loses
            our_ends[on_us, their_damage[2], None] += weight * (raises + wins + ties)
            their_ends[on_them, our_damage[0], their_harm] += weight * raises
            their_ends[on_them, our_damage[1], their_harm] += weight * wins
            their_ends[on_them, our_damage[2], None] += weight * (crushed + loses + ties)
    _reckon(odds.ours, us, our_ends)
    _reckon(odds.theirs, them, their_ends)
    return odds


def _trial(fight: Fight) -> Fight:
    """In which the two squads and the heroes may be changed. The rest is shared, since a war can be large."""
    game = fight.game
    trial = copy(game)
    trial.squads, trial.heroes = dict(game.squads), {}
    for squad in fight.squads:
        put(trial.squads, squad.id, replace(squad))
    for key, hero in game.heroes.items():
        put(trial.heroes, key, replace(hero))
    return Fight(trial, fight.skirmish)


def _onset(ranks: Ranks, enemy: Ranks) -> Onset:
    game, leader = ranks.fight.game, ranks.leader
    onset: Onset = {((), len(staked(leader)) if leader and not leader.fights else 0): 1.0}
    for hero in champions(game, ranks.squad) if ranks.strength and enemy.strength else ():
        if not hero.fights:
            continue
        rolls, quarry = swings(Roller.of(fight_check(hero)), len(staked(hero))), hero.sheet.target
        leads, earlier, onset = leader and leader.sheet is hero.sheet, onset, defaultdict(float)
        for (blows, harm), p in earlier.items():
            kills_at = game.troops[quarry].goblins if quarry and quarry in enemy.after(blows).kinds else inf
            for total, dice, q in rolls:
                hit = quarry if quarry and total >= kills_at else max(0, total)
                onset[then(blows, hit), dice if leads else harm] += p * q
    return onset


def _form(ranks: Ranks, blows: Blows) -> tuple[int, Roller | None, list[int]]:
    """Its fighting strength, its Battle roll if anyone stands, and its damage on a raise, on a win and otherwise."""
    left = ranks.after(blows).fighting
    damage = [blow(ranks.fight.game.rules, left, outcome) for outcome in get_args(Outcome)]
    return left, ranks.battle(blows) if left else None, damage


def _reckon(prospect: Prospect, ranks: Ranks, ends: Ends) -> None:
    for (struck, damage, harm), p in ends.items():
        left = ranks.after(blows := then(struck, damage)).strength
        prospect.loses += p * (ranks.strength - left)
        if not left:
            prospect.falls += p
        elif harm is not None:
            fails, routs = ranks.breaks(blows, harm)
            prospect.retreats += p * (fails - routs)
            prospect.routs += p * routs
