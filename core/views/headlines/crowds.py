"""One headline for all that a crowd did to no effect, or for all who met one fate. Whatever did harm keeps its own."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby

from core.language.catalogue import LANGUAGES
from core.language.language import Language
from core.model.event_kinds import Kind
from core.model.events import Event
from core.model.phrase import Name, Phrase, say
from core.views.actions import Action
from core.views.headlines.briefs import brief, is_routine, is_working, toned

_HARMLESS = (Kind.MOVE, Kind.ATTACK, Kind.MISS, Kind.UNHARMED)
_FOLLOWS = "roam.follows"
_FREE_MOVES = ("roam.steps", "roam.walks", _FOLLOWS)
_MOST_WALKS = 4
_NUMBERED = re.compile(r"(.+) ([0-9]{1,4})")
_PLURALS = {
    re.compile(r"([A-Za-z ]*[abcdegklmnprtw])(?<!man)"): "s",
    re.compile(r"([A-Za-z ]*[^aeiou ])y(?<!antry)(?<!alry)(?<!llery)"): "ies",
    re.compile(r"([А-ЯЁ][а-яё]*(?:ик|[лр]к|[аяу]к|аг|аж))"): "и",
    re.compile(r"([А-ЯЁ][а-яё]*(?:от|ет|ат|ит|нт|ст|лин|оин|рон|кон|ном|ир|ид|оп))"): "ы",
    re.compile(r"([А-ЯЁ][а-яё]*[аео])ец"): "йцы",
    re.compile(r"([А-ЯЁ][а-яё]+нос)ец"): "цы",
    re.compile(r"([А-ЯЁ][а-яё]+[ое]в)ой"): "ые",
    re.compile(r"([А-ЯЁ][а-яё]+(?:лл|тел))ь"): "и",
    re.compile(r"([А-ЯЁ][а-яё]{3,})ень"): "ни",
}
"""Each has the stem of a kind of name, and the ending of its plural."""


def is_uneventful(action: Action) -> bool:
    told = [event for event in action.events if not is_working(event)]
    is_plain = all((event.kind in _HARMLESS or is_routine(event)) and not event.facts.get("secret") for event in told)
    is_blast = action.attacker and not action.targets  # It concerns all under it, who may have been asked to dive.
    return bool(told) and is_plain and not is_blast


def crowd_headline(actions: list[Action]) -> Phrase:
    moves = [event for action in actions for event in action.of_kind(Kind.MOVE)]
    if ends := {event.who.id: (event.who, way[-1]) for event in moves if event.who and (way := event.zones)}:
        marches = [say("headline.march", squad=squad, zone=zone) for squad, zone in ends.values()]
        return say("headline.marches", marches=marches)
    if walks := _party_walk(moves):
        return walks
    attacks = [action for action in actions if action.attacker]
    rolls = (event.roll for action in attacks for event in action.events if event.roll)
    how = "fire" if all(roll.trait == "shooting" for roll in rolls if roll.kind == "attack") else "attack"
    movers, attackers = _doers(action for action in actions if action.of_kind(Kind.MOVE)), _doers(attacks)
    deeds = {f"move-{how}": movers} if movers.keys() == attackers.keys() else {"move": movers, how: attackers}
    deeds = {key: who for key, who in deeds.items() if who} or {"prepare": _doers(actions)}
    deed = say(
        "headline.clauses", clauses=[say(f"together.{key}", who=roll_call(deeds[key].values())) for key in deeds]
    )
    harmless = sum(action.is_on_target for action in attacks)
    counts = {"headline.misses": len(attacks) - harmless, "headline.harmless-hits": harmless}
    tally = say("headline.list", items=[say(key, n=n) for key, n in counts.items() if n])
    return say("headline.outcome", deed=deed, outcomes=toned("muted", tally)) if attacks else deed


def fate_in(action: Action) -> Phrase | None:
    """Find what became of an Extra after the battle, if the action tells nothing else."""
    told = [event for event in action.events if not is_working(event)]
    fate = told[0].details.get("fate") if len(told) == 1 and told[0].kind in (Kind.DEAD, Kind.SURVIVED) else None
    return fate if isinstance(fate, Phrase) else None


def fate_headline(fate: Phrase, actions: list[Action]) -> Phrase:
    who = roll_call(_doers(actions).values())
    told = say("care.fate", who=who, fate=say(fate.key, who=who))
    return toned("bad", told) if actions[0].of_kind(Kind.DEAD) else told


def _doers(actions: Iterable[Action]) -> dict[str, Name]:
    """Map the id of each piece that acts to its latest name, which changes when it leaves an ambush."""
    return {who.id: who for action in actions if (who := action.subject)}


def _party_walk(moves: list[Event]) -> Phrase | None:
    """Say where a few went in free time, and who came after them."""
    free = [(event.who, event.says) for event in moves if event.who and event.says and event.says.key in _FREE_MOVES]
    clauses = [brief(says) for _, says in free if says.key != _FOLLOWS]
    if len(free) < len(moves) or not 0 < len(clauses) <= _MOST_WALKS:
        return None
    if behind := [who for who, says in free if says.key == _FOLLOWS]:
        clauses.append(say("together.follow", who=roll_call(behind), n=len(behind)))
    return say("headline.clauses", clauses=clauses)


def roll_call(names: Iterable[Name]) -> list[Name]:
    """Name each piece once, and those that differ only by a number together, as in "Robots 4, 6-9"."""
    alike = defaultdict[tuple[str, ...], dict[int, Name]](dict)
    for name in names:
        found = [_NUMBERED.fullmatch(Language(code).pick(name.words)) for code in LANGUAGES]
        if len(numbered := [*filter(None, found)]) == len(found):
            alike[name.side, *(each[1] for each in numbered)][int(numbered[0][2])] = name
        else:
            alike[name.side, name.id][0] = name
    called: list[Name] = []
    for (side, *stems), members in alike.items():
        if len(members) == 1:
            called += members.values()
        else:
            words = {code: f"{plural(stem)} {runs(members)}" for code, stem in zip(LANGUAGES, stems, strict=True)}
            called.append(Name("", words, side, plural=True))
    return called


def plural(stem: str) -> str:
    """A name is the user's own, so it is changed only where its language leaves little doubt."""
    return next((found[1] + ending for kind, ending in _PLURALS.items() if (found := kind.fullmatch(stem))), stem)


def runs(numbers: Iterable[int]) -> str:
    """Write the numbers as an order takes them, such as `4, 6, 8-10`."""
    spans = ([n for _, n in run] for _, run in groupby(enumerate(sorted(numbers)), lambda each: each[1] - each[0]))
    return ", ".join(f"{span[0]}-{span[-1]}" if len(span) > 1 else str(span[0]) for span in spans)
