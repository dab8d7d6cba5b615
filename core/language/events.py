"""Events as sentences, and as the objects of `run --json`."""

from typing import Any

from core.language.language import Language
from core.model.die import Damage
from core.model.events import Event, Modifier, Roll, total_of
from core.model.phrase import Phrase, say


def event_phrase(event: Event) -> Phrase:
    if event.roll:
        return roll_phrase(event.roll)
    assert event.says
    return event.says


def event_text(event: Event, lang: Language) -> str:
    text = lang.word(event_phrase(event))
    return f"{text} ({lang.rule_id(event.rule)})" if event.rule else text


def event_json(event: Event, lang: Language) -> dict[str, Any]:
    fields: dict[str, Any] = {"type": event.type, "text": event_text(event, lang)}
    if event.rule:
        fields["rule"] = event.rule
    if roll := event.roll:
        fields |= {
            "who": roll.who.id,
            "kind": roll.kind,
            "dice": [f"d{sides}" for sides in roll.dice],
            "wild": roll.wild,
            "faces": [sum(faces) for faces in roll.faces if faces],
            "modifier": total_of(roll.modifiers),
            "modifiers": [{"value": m.value, "why": lang.word(m.why), "rule": m.rule} for m in roll.modifiers],
            "total": roll.total,
        }
        if roll.target is not None:
            fields["target"] = roll.target
        if len(roll.totals) > 1 and not roll.botched:
            fields["totals"] = roll.totals
    return fields | event.facts


def roll_phrase(roll: Roll) -> Phrase:
    return say("roll.line", head=roll_head(roll), terms=roll_terms(roll), result=result_phrase(roll))


def roll_terms(roll: Roll) -> list[Phrase]:
    """Word the dice, and then each modifier."""
    modifiers = (say("roll.modifier", value=m.value, why=why_phrase(roll, m), rule=m.rule) for m in roll.modifiers)
    return [dice_phrase(roll), *modifiers]


def why_phrase(roll: Roll, modifier: Modifier) -> Phrase:
    return say("roll.to-each", why=modifier.why) if roll.each and len(roll.dice) > 1 else modifier.why


def roll_head(roll: Roll) -> Phrase:
    """Return who rolls, and what for."""
    what = say(f"kind.{roll.kind}")
    if roll.trait and roll.trait != roll.kind:
        trait = say(f"trait.{roll.trait}")
        what = trait if roll.kind == "attack" else say("roll.by-trait", kind=what, trait=trait)
    namesake = roll.by and (roll.by.words or roll.by.id) == (roll.who.words or roll.who.id)
    who = say("roll.for", who=roll.who, by=roll.by) if roll.by and not namesake else roll.who
    return say("roll.head-again" if roll.reroll else "roll.head", who=who, what=what)


def dice_phrase(roll: Roll) -> Phrase:
    own = [_faces(faces) for faces in roll.faces[: len(roll.dice)] if faces]
    shown = say("roll.dice", dice=str(Damage(False, tuple(roll.dice), 0)), faces=own)
    if roll.wild:
        shown = say("roll.with-wild", dice=shown, faces=_faces(roll.faces[-1]))
    return say("roll.typed", dice=shown) if roll.typed else shown


def result_phrase(roll: Roll) -> Phrase:
    if roll.kind == "deviation":
        return say("roll.bearing", n=roll.totals[0], hour=roll.totals[1])
    if roll.target is None:
        # Each die of a volley is a shot of its own, and nothing adds them up.
        return say("roll.total", total=roll.totals if len(roll.totals) > 1 and not roll.each else roll.total)
    if len(roll.totals) > 1:
        return say("roll.shots", total=roll.totals, target=roll.target, n=sum(map(bool, roll.degrees)))
    if roll.failed_critically:
        verdict = say("roll.critical")
    elif roll.raises:
        verdict = say("roll.raise" if roll.raises == 1 else "roll.raises", n=roll.raises)
    else:
        verdict = say("roll.success" if roll.succeeded else "roll.failure")
    return say("roll.against", total=roll.total, target=roll.target, verdict=verdict)


def _faces(faces: list[int]) -> Phrase:
    return say("roll.aced", ace=faces[:-1], face=faces[-1]) if len(faces) > 1 else say("roll.face", face=faces[0])
