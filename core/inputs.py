"""What people give a step ahead of time: real dice, answers and standing answers."""

import re

from core.errors import NotUnderstood, hint
from core.model.base import Named
from core.model.game import Game
from core.model.grid import Figure
from core.model.phrase import Phrase, say
from core.model.save import Answer, TypedDice
from core.model.sheets import Hero
from core.model.war import Side, Squad
from core.step import ASK, Step
from core.words.synonyms import english

TRAIT_ROLLS = (
    *("battle", "morale", "notice", "stealth", "detect", "disarm", "bypass", "craft", "fight", "berserk"),
    *("attack", "healing", "contest", "defence", "spirit", "dive", "soak", "unshake", "survive", "aftermath"),
    "test",
)
SUMMED_ROLLS = ("trap", "reinforcements", "harm", "damage", "run", "injury", "injury-detail", "benny", "knockout")
ROLLS = (*TRAIT_ROLLS, *SUMMED_ROLLS, "recovery", "deviation")
QUESTIONS: dict[str, tuple[str, ...]] = {
    "clash": ("grid", "mass"),
    "split": (),  # `no`, or KIND=N…
    "advance": ("yes", "no"),
    "trap": ("disarm", "bypass", "back"),
    "fire": ("yes", "no"),
    "dive": ("yes", "no"),
    "soak": ("no", "yes"),
    "unshake": ("roll", "benny"),
    "reroll": ("no", "yes"),
}
MOST_QUEUED = 1000

_USUAL_ROLLS: dict[type, tuple[str, ...]] = {
    Side: ("reinforcements",),
    Squad: ("battle", "morale", "recovery", "notice"),
    Hero: ("fight", "harm", "soak"),
    Figure: ("attack", "damage", "soak", "unshake", "run"),
}
_WAR_ROLLS = ("battle", "morale", "recovery", "craft", "fight", "harm", "reinforcements", "detect", "bypass", "trap")
_ATTACK_SKILLS = ("fight", "shoot", "throw", "strik", "melee", "драк", "стрел", "метан", "удар", "ближн")
_SEVERAL_DICE = ("attack", "recovery")
_COUNT = re.compile(r"([^=]+)=([0-9]{1,9})")


def usual_rolls(game: Game, who: Named) -> list[str]:
    """Every kind, with those first that such a piece makes most."""
    return list(dict.fromkeys([*_USUAL_ROLLS.get(type(who), ()), *ROLLS]))


def figure_roll_hint(word: str, kinds: tuple[str, ...]) -> Phrase | str:
    """A figure makes none of the war's rolls, and whatever skill it attacks with, the roll is `attack`."""
    meant = "attack" if word.casefold().startswith(_ATTACK_SKILLS) else word
    return hint(meant, [kind for kind in kinds if kind not in _WAR_ROLLS])


def type_dice(step: Step, who: str, kind: str, numbers: list[int] | None = None) -> None:
    """With no numbers, it takes back those that wait: too many would refuse their roll for ever."""
    if not numbers:
        step.save.dice = [typed for typed in step.save.dice if (typed.who, typed.kind) != (who, kind)]
        step.tell("input.dice-dropped", who=who, kind=say(f"kind.{kind}"))
        return
    most = 1 if kind in SUMMED_ROLLS else len(numbers) if kind in _SEVERAL_DICE else 2
    if len(numbers) > most:
        raise NotUnderstood("refused.too-many-numbers", kind=kind, most=most)
    _make_room(len(step.save.dice))
    step.save.dice.append(TypedDice(who=who, kind=kind, numbers=numbers))
    step.tell("input.dice", who=who, kind=say(f"kind.{kind}"), numbers=numbers)


def queue_answer(step: Step, who: str, kind: str, choice: list[str]) -> None:
    """`ask` takes back those that wait: one that no longer fits would refuse its command for ever."""
    if english("choice", " ".join(choice), [ASK]) == ASK:
        step.save.answers = [each for each in step.save.answers if (each.who, each.kind) != (who, kind)]
        step.tell("fronts.answers-dropped", who=who, kind=say(f"question.{kind}"))
        return
    _make_room(len(step.save.answers))
    step.save.answers.append(Answer(who=who, kind=kind, choice=valid_answer(kind, choice)))
    step.tell("input.answer", who=who, kind=say(f"question.{kind}"), choice=step.save.answers[-1].choice)


def set_policy(step: Step, who: str, kind: str, choice: str) -> None:
    choice = ASK if english("choice", choice, [ASK]) == ASK else valid_answer(kind, choice.split()[:1])
    step.save.policies[f"{who} {kind}"] = choice
    step.tell("input.policy", who=who, kind=say(f"question.{kind}"), choice=say(f"choice.{choice}"))


def valid_answer(kind: str, words: list[str]) -> str:
    choice = " ".join(words).casefold()
    choice = {"y": "yes", "n": "no"}.get(choice) or english("choice", choice, QUESTIONS[kind] or ["no"])
    if kind == "fire":
        choice = " ".join(english("choice", word, ["only", "at"]) for word in choice.split())
    picks_shooters = kind == "fire" and choice.startswith(("only ", "at "))
    if QUESTIONS[kind] and choice not in QUESTIONS[kind] and not picks_shooters:
        raise NotUnderstood("refused.choice", word=choice, kind=kind, hint=hint(choice, QUESTIONS[kind]))
    if kind == "split" and choice != "no":
        counts_of(choice)
    return choice


def counts_of(answer: str) -> list[tuple[str, int]]:
    """An answer of the form KIND=N…, with the kinds as they were typed."""
    found = [_COUNT.fullmatch(word) for word in answer.replace(",", " ").split()]
    if not found or not all(found):
        raise NotUnderstood("fronts.not-counts", word=answer)
    return [(match[1], int(match[2])) for match in found if match]


def _make_room(queued: int) -> None:
    if queued >= MOST_QUEUED:
        raise NotUnderstood("refused.queue-full", most=MOST_QUEUED)
