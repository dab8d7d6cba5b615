"""The odds of a crowd's attack as a whole, in which each attacker finds the target as those before have left him."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from core.forecast.odds.areas import blast_odds
from core.forecast.odds.attack import rests_on_guess
from core.forecast.odds.wording import each_listed, figures, guessed, if_in_doubt, listed
from core.model.events import total_of
from core.model.game import Game
from core.model.grid import Figure
from core.model.phrase import name_of, say
from core.model.preview import Odds, Victim
from core.rules.characters.character import character
from core.rules.characters.harm import ladder_of, past_harm
from core.rules.characters.harm_odds import damage_reaches
from core.rules.characters.ladder import Ladder
from core.rules.grid.attacking.areas import AreaAttack
from core.rules.grid.attacking.blasts import caught_in_blast
from core.rules.grid.attacking.odds import Fall, disarm_chance, falls_at, target_name
from core.rules.grid.attacking.plans import Attack, Target
from core.rules.grid.attacking.weapons import with_raise

UNHARMED = -1


class _Result(NamedTuple):
    degree: int = 0  # the best so far: a miss, a hit or a raise
    harm: int = UNHARMED  # 0 is Shaken, and more is wounds
    strayed: bool = False


_STRAYED = _Result(strayed=True)
_Chances = dict[_Result, float]
_Die = tuple[_Chances, _Chances]
"""This is what one die does to a target who is as he was, and to one who has been Shaken since."""
_Roll = list[list[_Die]]
"""A roll is split into cases, in each of which its dice fall independently."""


class _Tally:
    """It follows every way in which the order may go for one target."""

    def __init__(self, game: Game, target: Target) -> None:
        self.fells, self.blasted = 1, False  # So many wounds put him out.
        self.victim = Victim(name_of(target) if isinstance(target, Figure) else str(target), {})
        if isinstance(target, Figure):
            victim = character(game, target)
            self.fells = max(1, victim.most_wounds + 1 - victim.wounds)
        self.told = set[str]()  # the names of the chances that the attacks on him have
        self.keeps_weapon = 1.0
        self._by_absent: list[_Chances] = [{_Result(): 1.0}]

    def add(self, rolls: Sequence[_Roll], made: float) -> None:
        """There is a roll for each number of earlier chargers who fail to get there, or one for any number."""
        after = [defaultdict[_Result, float](float) for _ in range(len(self._by_absent) + (made < 1))]
        for absent, before in enumerate(self._by_absent):
            standing = {result: chance for result, chance in before.items() if result.harm < self.fells}
            for result, chance in before.items():
                if result not in standing:
                    after[absent][result] += chance
                elif made < 1:
                    after[absent + 1][result] += chance * (1 - made)
            for case in rolls[min(absent, len(rolls) - 1)]:
                results = standing
                for die in case:
                    results = self._after(results, die)
                for result, chance in results.items():
                    after[absent][result] += chance * made
        self._by_absent = [*after]

    def _after(self, before: _Chances, die: _Die) -> _Chances:
        after, fells = defaultdict[tuple[int, int, bool], float](float), self.fells
        for (best, so_far, strayed), chance in before.items():
            for (degree, harm, strays), share in die[so_far != UNHARMED].items():
                total = min(fells, so_far + harm) if so_far > 0 and harm > 0 else max(so_far, harm)
                after[max(best, degree), total, strayed or strays] += chance * share
        return {_Result(*result): chance for result, chance in after.items()}

    def chances(self) -> dict[str, float]:
        def at_least(degree: int = 0, harm: int = UNHARMED) -> float:
            return min(1.0, sum((p for each, p in results if each.degree >= degree and each.harm >= harm), 0.0))

        results = [pair for each in self._by_absent for pair in each.items()]
        harms = {"shaken": at_least(harm=0), "wound": at_least(harm=1), "out": at_least(harm=self.fells)}
        mishaps = {"disarm": 1 - self.keeps_weapon, "stray": sum((p for each, p in results if each.strayed), 0.0)}
        return {"hit": at_least(1), "raise": at_least(2), **harms, **mishaps}


class CrowdOdds:
    """Add the attacks in the order in which they are made. The first one's target stands for the whole."""

    def __init__(self) -> None:
        self._tallies: dict[str, _Tally] = {}
        self._never: dict[str, float] = {}  # the chance that nobody attacks, or lands a blast
        self._guess = False

    def add_attack(self, game: Game, attack: Attack, made: float, unaided: Sequence[Attack] = ()) -> None:
        """`unaided` has the same blow if one of the earlier chargers fails to get there, if two do, and so on."""
        self._may_happen("made", made)
        self._guess |= rests_on_guess(game, attack, made)
        for name, at in {target_name(each): each for each in (attack, *attack.others)}.items():
            tally = self._tally(game, name, at.target)
            variants = [(each, each) for each in unaided if target_name(each) == name]
            harms = {doubled: _harms(game, at, tally.fells, doubled) for doubled in {False, bool(at.doubled_by)}}
            tally.add([_roll(*each, harms) for each in ((attack, at), *variants)], made)
            tally.told |= {"hit", "raise"}
            if at.tactics.disarm:
                tally.told.add("disarm")
                tally.keeps_weapon *= 1 - made * disarm_chance(game, attack, at)
            elif isinstance(at.target, Figure) and not at.only_touches:
                tally.told |= {"shaken", "wound", "out"} if tally.fells > 1 else {"shaken", "wound"}

    def add_blast(self, game: Game, planned: AreaAttack, made: float) -> None:
        """A blast's own odds stop at the first wound, so the crowd's do too."""
        odds = blast_odds(game, planned, caught_in_blast(game, planned, planned.cell), made)
        for name, chance in (odds.chances | {"made": made}).items():
            self._may_happen(name, chance)
        self._guess |= odds.is_guess
        for facts, victim in zip(odds.facts["targets"], odds.victims, strict=True):
            figure = game.figures[facts["target"]]
            tally, shaken, wound = self._tally(game, figure.id, figure), *victim.chances.values()
            twice = ladder_of(character(game, figure), 0, planned.weapon.types).second_shaken_wounds
            fresh, again = (_between([1.0, shaken, each]) for each in (wound, shaken if twice else wound))
            tally.add([[[(_weighed(1.0, (0, 1.0, fresh)), _weighed(1.0, (0, 1.0, again)))]]], 1.0)
            tally.victim, tally.blasted = victim, True
            tally.told |= {"shaken", "wound"}

    def told(self) -> Odds:
        whole = {name: 1 - never for name, never in self._never.items()}
        made, victims, targets = whole.pop("made"), list[Victim](), list[dict[str, object]]()
        for name, tally in self._tallies.items():
            chances = tally.chances()
            if stray := chances["stray"]:
                whole["stray"] = 1 - (1 - whole.get("stray", 0)) * (1 - stray)
            if tally.blasted and tally.fells > 1:
                del chances["out"]
            shown = {key: chance for key, chance in chances.items() if key in tally.told}
            victims.append(replace(tally.victim, chances=shown))
            harms = {key: chances[key] for key in ("shaken", "wound", "out") if key in chances}
            targets.append({"target": name, **figures(shown | harms)})
        if "hit" in whole and victims:  # Some throw blasts, and the rest may shoot.
            whole |= {key: 1 - (1 - whole[key]) * (1 - victims[0].chances.get(key, 0)) for key in ("hit", "raise")}
        lead = targets[0] if targets else {"shaken": 0.0, "wound": 0.0}
        facts = {**lead, **figures({"stray": 0.0} | whole | {"made": made}), "targets": targets}
        whole |= if_in_doubt(made)
        if len(victims) == 1 and "hit" not in whole:
            told = Odds([listed(victims[0].chances), *each_listed(whole)], facts, victims[0].chances | whole)
        else:
            says = [say("odds.at", target=each.who, odds=listed(each.chances)) for each in victims]
            told = Odds([listed(whole), *says] if "hit" in whole else says + each_listed(whole), facts, whole, victims)
        return guessed(told, [self._guess])

    def _may_happen(self, name: str, chance: float) -> None:
        self._never[name] = self._never.get(name, 1.0) * (1 - chance)

    def _tally(self, game: Game, name: str, target: Target) -> _Tally:
        if name not in self._tallies:
            self._tallies[name] = _Tally(game, target)
        return self._tallies[name]


_Harms = dict[int, float]
"""This is the chance of each amount of harm."""
_HARMLESS = [({UNHARMED: 1.0}, {UNHARMED: 1.0})] * 2


def _harms(game: Game, at: Attack, fells: int, doubled: bool) -> list[tuple[_Harms, _Harms]]:
    """Give the harm of a hit and of a raise: to the target as he is, and then once he is Shaken."""
    if not isinstance(at.target, Figure) or at.only_touches or at.tactics.disarm:
        return _HARMLESS
    if past_harm(victim := character(game, at.target)):
        return _HARMLESS
    ladder, bonus = ladder_of(victim, at.armor, at.weapon.types), total_of(at.damage_modifiers)

    def harm(rungs: Ladder, raised: bool) -> _Harms:
        dice = (*with_raise(at.damage, raised, at.raise_die),)
        needed = [rungs.shakes_at, *map(rungs.wounds_from, range(1, fells + 1))]
        return _between([1.0, *(damage_reaches(dice, bonus, least, doubled) for least in needed)])

    return [(harm(each, False), harm(each, True)) for each in (ladder, replace(ladder, shaken=True))]


def _between(at_least: list[float]) -> _Harms:
    """Turn the chances of at least each harm, from none up, into those of just that harm."""
    return {harm: p - more for harm, (p, more) in enumerate(pairwise([*at_least, 0.0]), UNHARMED) if p > more}


def _roll(attack: Attack, at: Attack, harms: dict[bool, list[tuple[_Harms, _Harms]]]) -> _Roll:
    def die(fall: Fall, doubled: bool) -> _Die:
        at_all, hit, raise_, stray = fall
        stray *= target_name(at) == target_name(attack)  # It is counted once, with the first target.
        hits = [((1, hit - raise_, plain), (2, raise_, raised)) for plain, raised in harms[doubled]]
        fresh, shaken = (_weighed(at_all - stray, *each) | ({_STRAYED: stray} if stray else {}) for each in hits)
        return fresh, shaken

    return [[die(*each) for each in case] for case in falls_at(attack, at)]


def _weighed(at_all: float, *hits: tuple[int, float, _Harms]) -> _Chances:
    """Each way to hit has its degree, its chance and its harm. What is left of `at_all` is a miss."""
    found = {_Result(degree, harm): chance * share for degree, chance, harms in hits for harm, share in harms.items()}
    found[_Result()] = found.get(_Result(), 0.0) + at_all - sum(chance for _, chance, _ in hits)
    return found
