"""A trait roll before the dice fall: its die, all that is added to it, and its chances (C1-C3)."""

from collections.abc import Iterable

from msgspec import Struct

from core.model.base import Named
from core.model.die import Die
from core.model.events import SUCCESS, Modifier, modifier, total_of
from core.model.options import CriticalFailure
from core.rules.abilities.situation import Answer, Situation
from core.rules.abilities.sources import Grant, bonus_of
from core.rules.characters.character import Character
from core.rules.characters.support import support_for
from core.rules.dice.odds import Throw, opposed_chance
from core.rules.grid.whose_turn import has_turn

UNTRAINED_PENALTY = -2
ACTIONS = ("attack", "cast", "contest", "healing", "support", "test")
MOST_WEARINESS = 2
CONFIRMED = ("cast", "support")
"""A critical failure of these kinds costs more than the roll, so an Extra's 1 is checked with a d6 (S1)."""


class Check(Struct):
    """A check is a trait roll that is yet to be made. The same one feeds the preview and the dice."""

    who: Named  # This is the squad, when one member rolls for all.
    kind: str
    trait: str
    sides: int
    modifiers: list[Modifier] = []
    target: int | None = SUCCESS  # An opposed roll has no target number.
    actor: Character | None = None
    shots: int = 1
    paid: bool = False  # A benny has paid for the roll, as it does for a soak.
    situation: Situation | None = None
    known_target: int | None = None  # The sides take this for the target, which a secret effect has changed.

    @property
    def wild(self) -> bool:
        return bool(self.actor and self.actor.hero)

    @property
    def promise(self) -> float:
        """Estimate the roll's average, for choosing who should make it."""
        return self.sides / 2 + self.wild + total_of(self.modifiers)

    @property
    def critical_failure(self) -> CriticalFailure:
        actor = self.actor
        return actor.game.options.critical_failure if actor and not actor.in_war else "natural-one"

    @property
    def critical(self) -> bool:
        """Tell whether a result of 1 fails by itself. In the war it does so only for morale (C3, B9)."""
        if self.critical_failure == "natural-one":
            return bool(self.actor and self.actor.figure) or self.kind == "morale"
        return self.wild and self.shots == 1

    @property
    def fatal_ones(self) -> int:
        """Return how many of the trait's dice must show 1, beside the Wild Die or an Extra's d6, to fail them all."""
        match self.critical_failure:
            case "both-dice" if self.wild and self.shots > 1:
                return self.shots
            case "most-dice" if self.wild and self.shots > 1:
                return (self.shots + 1) // 2
            case "most-dice" if not self.wild and self.kind in CONFIRMED:
                return self.shots // 2 + 1
        return 0

    @property
    def free_reroll(self) -> Grant | None:
        """Find the rule that gives the roll a second try. Attacks and castings get none."""
        if not (self.situation and self.situation.actor.sources) or self.kind in ("attack", "cast"):
            return None
        return next((each for each in self.situation.ask_roll(self.trait, self.kind).unused if each.rule.reroll), None)

    @property
    def rerolls_one(self) -> bool:
        is_opposed = self.target is None and self.kind not in ("attack", "defence")
        return bool(is_opposed and self.actor and self.actor.has("rerolls-ones"))

    @property
    def wins_ties(self) -> bool:
        return bool(self.kind != "attack" and self.actor and self.actor.has("wins-ties"))

    def counting(self, reroll: bool) -> list[Modifier]:
        """List the modifiers, with what an edge adds to a roll that a benny has paid for."""
        if not (self.situation and (reroll or self.paid)):
            return counted(self.modifiers)
        paid_for = self.situation.given("benny", *["reroll"] * reroll)
        return counted(self.modifiers + paid_for.ask_roll(self.trait, self.kind).take("benny"))


def check(
    actor: Character,
    trait: str,
    kind: str,
    modifiers: Iterable[Modifier] = (),
    *,
    target: int | None = SUCCESS,
    who: Named | None = None,
    facts: Iterable[str] = (),
    answer: Answer | None = None,
    untrained: bool = True,
    wounded: bool = True,
) -> Check:
    """Build the actor's roll with all that his sheet adds.

    A caller who has asked his abilities already passes their `answer` in place of the `facts`.
    """
    answer = answer or Situation(actor, frozenset(facts)).ask_roll(trait, kind)
    die = actor.die(trait)
    own = [die_modifier(die)] if die.plus else []
    if untrained and not actor.knows(trait):
        own.append(modifier(UNTRAINED_PENALTY, "why.untrained", "C1"))
    if hurt := actor.wound_penalty * wounded:
        own.append(modifier(-hurt, "why.wounds", "C10"))
    if actor.figure and actor.figure.weary:
        own.append(modifier(-min(actor.figure.weary, MOST_WEARINESS), "care.why-weary", "G41"))
    own += answer.rest() + support_for(actor, trait)
    if (hurt or actor.lasting) and (numb := actor.bonus("numb")):
        own.append(modifier(min(numb, hurt + _fatigue(actor)), "powers.why-numb", "P7"))
    added = counted([*modifiers, *own])
    if actor.figure and actor.figure.card and kind in ACTIONS:
        added += _eased(actor, added)
    return Check(who or actor.piece, kind, trait, die.sides, added, target, actor, situation=answer.situation)


def highest(checks: Iterable[Check]) -> Check:
    """Of several traits he rolls the one with the highest die plus modifier, and the first of equals (S10)."""
    return max(checks, key=lambda each: each.sides + total_of(each.modifiers))


def _fatigue(actor: Character) -> int:
    return sum(effect.level for condition, effect in actor.conditions if condition.levels)


def _eased(actor: Character, modifiers: list[Modifier]) -> list[Modifier]:
    """It is the turn's first action that ignores penalties, since all of several have one for being several (B4)."""
    if not actor.figure or actor.figure.turn.actions or not has_turn(actor.game, actor.figure):
        return []
    penalties, grants = -sum(min(0, each.value) for each in modifiers), Situation(actor).ask("eased").unused
    return counted(bonus_of(each.ability, min(each.rule.add, penalties), "B4") for each in grants[:1])


def counted(modifiers: Iterable[Modifier]) -> list[Modifier]:
    return [each for each in modifiers if each.value]


def die_modifier(die: Die, rule: str = "C1") -> Modifier:
    """Return what a die above d12 adds."""
    return modifier(die.plus, "why.die", rule, die=str(die))


def by_the_gm(mod: int) -> Modifier:
    return modifier(mod, "why.gm", "GM")


def throw_of(check: Check, *, reroll: bool = False) -> Throw:
    target = SUCCESS if check.target is None else check.target
    bonus = total_of(check.counting(reroll))
    throw = Throw(check.sides, check.wild, bonus, target, check.critical, check.shots, check.fatal_ones)
    if check.kind == "attack" or not (check.actor and check.actor.sources):
        return throw
    if not reroll and check.free_reroll:
        throw = throw._replace(again="always" if check.target is None else "if-failed")
    return throw._replace(rerolls_one=check.rerolls_one, wins_ties=check.wins_ties)


def success_and_raise(acting: Check, resisting: Check | None = None) -> tuple[float, float]:
    throw = throw_of(acting)
    if resisting is None:
        return throw.reaches(1), throw.reaches(2)
    return opposed_chance(throw, throw_of(resisting), 1), opposed_chance(throw, throw_of(resisting), 2)
