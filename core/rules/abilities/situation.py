"""How a rule of the game consults the abilities: it describes the situation, and asks once for what applies."""

from collections.abc import Iterable, Set

from msgspec import Struct

from core.model.cards import JOKER, rank_of
from core.model.events import Modifier
from core.model.sheets import Weapon
from core.rules.abilities.arguments import OR
from core.rules.abilities.sources import Grant, own_grants, weapon_sources
from core.rules.abilities.vocabulary import EVERY_ROLL, NOT
from core.rules.characters.character import Character

LOW_CARD = 5


class Situation(Struct):
    """Who acts, on whom, with what, and what else is true. It reads only its characters' game, so it cannot leak."""

    actor: Character
    facts: Set[str] = frozenset()
    target: Character | None = None
    weapon: Weapon | None = None

    def given(self, *facts: str) -> "Situation":
        return Situation(self.actor, {*self.facts, *facts}, self.target, self.weapon)

    def against(self, target: Character | None) -> "Situation":
        return Situation(self.actor, self.facts, target, self.weapon)

    def holds(self, fact: str) -> bool:
        if fact.startswith(NOT):
            return not self.holds(fact.removeprefix(NOT))
        match fact.partition(":"):
            case "target", ":", words:
                return self.target is not None and not self.target.marks.isdisjoint(words.split(OR))
            case "weapon", ":", words:
                return self.weapon is not None and self.weapon.id.casefold() in words.split(OR)
            case "type", ":", words:
                types = self.weapon.types if self.weapon else []
                return any(word in types or f"type:{word}" in self.facts for word in words.split(OR))
            case "joker" | "low-card" | "first-hit", "", "":
                return fact in _card_facts(self.actor)
        return fact in self.facts

    def ask(self, *subjects: str) -> "Answer":
        """Find the rules of the actor and his weapon on these subjects, whose conditions hold."""
        grants = self.actor.grants(*subjects)
        if self.weapon and self.weapon.abilities:
            grants = grants + self.weapon_grants(*subjects)
        return self._holding(grants) if grants else Answer(self, [])

    def weapon_grants(self, *subjects: str) -> list[Grant]:
        sources = weapon_sources(self.actor.game, self.weapon) if self.weapon else []
        return own_grants(sources, subjects)

    def _holding(self, grants: list[Grant]) -> "Answer":
        return Answer(self, [each for each in grants if all(map(self.holds, each.rule.when))])

    def ask_roll(self, trait: str, kind: str) -> "Answer":
        """A rule reaches a trait roll by its trait, by its kind, or as one of all rolls."""
        return self.ask(trait, EVERY_ROLL) if trait == kind else self.ask(trait, kind, EVERY_ROLL)

    def ask_target(self, subject: str) -> "Answer":
        """Find the target's rules, for which `target:` means the actor."""
        if not self.target:
            return Answer(self, [])
        theirs, grants = Situation(self.target, self.facts, self.actor, self.weapon), self.target.grants(subject)
        return theirs._holding(grants) if grants else Answer(theirs, [])


def _card_facts(who: Character) -> list[str]:
    figure, deal = who.figure, who.game.battle and who.game.battle.deal
    if not (figure and figure.card and deal):
        return []
    facts = {
        "joker": figure.card == JOKER,
        "low-card": rank_of(figure.card) <= LOW_CARD,
        "first-hit": figure.id not in deal.doubled,
    }
    return [fact for fact, holds in facts.items() if holds]


def of_types(types: Iterable[str]) -> frozenset[str]:
    """The facts that say what types of damage are at work, where no weapon does (M7)."""
    return frozenset(f"type:{each}" for each in types)


class Answer(Struct):
    """The rules that apply. Each bonus is handed out once, so that the log can list it beside its reason."""

    situation: Situation
    unused: list[Grant]
    used: list[Grant] = []

    def take(self, *facts: str) -> list[Modifier]:
        """Return the bonuses that rest on one of these facts."""
        if not self.unused:
            return []
        return self._use([each for each in self.unused if each.rule.add and any(f in each.rule.when for f in facts)])

    def rest(self) -> list[Modifier]:
        """Return the bonuses that have not been taken yet."""
        return self._use([each for each in self.unused if each.rule.add]) if self.unused else []

    def waiver(self, penalty: str) -> Grant | None:
        """The rule that ignores this penalty, if there is one. Ask only about a penalty that is due."""
        waivers = [each for each in self.unused if each.rule.ignore == penalty]
        found = min(waivers, key=lambda each: len(each.rule.when), default=None)
        self.used += [found] if found else []
        return found

    def relying_on(self, fact: str) -> list[Grant]:
        """List the rules that have been used, and that would not apply without this fact."""
        return [each for each in self.used if fact in each.rule.when]

    def _use(self, grants: list[Grant]) -> list[Modifier]:
        self.used += grants
        self.unused = [each for each in self.unused if each not in grants]
        return [each.modifier for each in grants]
