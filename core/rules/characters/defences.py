"""What a character's abilities make of damage of some type, and of the words for it (M2, M6, M7)."""

from collections.abc import Iterable

from core.language.catalogue import sentences
from core.model.events import Modifier
from core.model.phrase import Phrase, say
from core.rules.abilities.situation import Answer, Situation, of_types
from core.rules.abilities.sources import Grant
from core.rules.abilities.vocabulary import HARM
from core.rules.characters.character import Character


def defences(target: Character, types: Iterable[str]) -> Answer:
    """List his rules on harm that hold against these types."""
    situation = Situation(target, of_types(types))
    plain = situation.ask(HARM)
    return situation.given("weakness").ask(HARM) if any(each.rule.add > 0 for each in plain.unused) else plain


def is_immune(target: Character, types: Iterable[str]) -> bool:
    return bool(defences(target, types).waiver("all-harm"))


def changes_to_damage(answer: Answer) -> list[Modifier]:
    """An ability counts once, however many of a blow's types it names."""
    changes = [each.modifier for each in answer.unused if each.rule.add]
    return [each for n, each in enumerate(changes) if each not in changes[:n]]


def regeneration_of(target: Character, types: Iterable[str] = ()) -> Grant | None:
    """Find the rule by which he heals wounds of these types, if he does (M6)."""
    found = Situation(target, of_types(types)).ask("regenerates").unused
    return max(found, key=lambda each: each.rule.add) if found else None


def in_words_for(victim: Character, key: str) -> str:
    """A machine neither bleeds nor dies, so `wrecked.harm-dies` is told of it in place of `harm.dies` (M2)."""
    name = key.replace(".", "-")
    return f"wrecked.{name}" if name in sentences("en", "wrecked") and victim.grants("machine") else key


def status_word(victim: Character, status: str = "") -> Phrase:
    return say(in_words_for(victim, f"status.{status or victim.status}"))
