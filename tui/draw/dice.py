"""A roll at three lengths: its total, its dice on one line, and its sum term by term."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from core.language.events import result_phrase, why_phrase
from core.model.die import Damage
from core.model.events import Event, Modifier, Roll, total_of
from core.model.phrase import Atom, Phrase, say
from core.views.headlines.harm import number
from core.views.view_types import View
from tui.draw.lines import blank, joined, phrase_line, words
from tui.draw.picture import Appearance, Line


class Throw(NamedTuple):
    """A throw is a roll as it is told under a headline."""

    roll: Roll
    what: Phrase  # it names the roller too, if several made such a roll
    target: int | None  # for damage, the Toughness and armour that it met


def throws_in(events: list[Event]) -> list[Throw]:
    rollers = {(roll.kind, roll.who.id) for event in events if (roll := event.roll)}
    throws = []
    for event, after in zip(events, [*events[1:], None], strict=False):
        if roll := event.roll:
            what, blow = say(f"kind.{roll.kind}"), after.details.get("blow") if after else None
            if roll.kind == "contest" and roll.trait:
                what = say(f"trait.{roll.trait}")
            if any(kind == roll.kind and who != roll.who.id for kind, who in rollers):
                what = say("dice.whose", who=roll.who, what=what)
            roll, blow = _as_it_lands(roll, blow)
            met = number(blow, "toughness") + number(blow, "armor") if isinstance(blow, Phrase) else None
            throws.append(Throw(roll, what, roll.target if met is None else met))
    return throws


def _as_it_lands(roll: Roll, blow: Atom | list[Atom] | None) -> tuple[Roll, Atom | list[Atom] | None]:
    """What a weakness or a resistance does to the damage is shown as a modifier, against the true Toughness."""
    changes = list[Modifier]()
    while isinstance(blow, Phrase) and isinstance(why := blow.args.get("why"), Phrase):
        changes.insert(0, Modifier(number(blow, "n"), why, ""))
        blow = blow.args["blow"]
    return replace(roll, modifiers=roll.modifiers + changes) if changes else roll, blow


def total_line(throw: Throw, look: Appearance) -> Line:
    if throw.roll.kind == "deviation":
        far, hour = throw.roll.totals
        return words(look.lang("dice.bearing", what=throw.what, n=far, hour=hour), look, "muted")
    key = "dice.total" if throw.target is None else "dice.against"
    return words(look.lang(key, what=throw.what, total=_shown(throw.roll), target=throw.target or 0), look, "muted")


def dice_parts(throw: Throw, view: View, look: Appearance, *, reasons: bool) -> list[Line]:
    """Give the dice, the modifiers and the result. Without their `reasons`, the modifiers are added up."""
    roll = throw.roll
    name = look.lang("dice.thrown", what=throw.what, dice=str(Damage(False, tuple(roll.dice), 0)))
    dice = [words(name, look, "muted"), *(_face(faces, look) for faces in roll.faces[: len(roll.dice)] if faces)]
    if roll.wild:
        dice += [words(look.lang("dice.wild"), look, "muted"), _face(roll.faces[-1], look)]
    if reasons:
        terms = [f"{_signed(each.value)} {look.lang.word(why_phrase(roll, each))}" for each in roll.modifiers]
    else:
        terms = [_signed(bonus)] if (bonus := total_of(roll.modifiers)) else []
        if roll.each and len(roll.dice) > 1:
            terms = [look.lang("dice.to-each", n=term) for term in terms]
    if roll.kind == "deviation" or (reasons and roll.target is not None):
        result = result_phrase(roll)
    else:
        key = "dice.sum" if throw.target is None else "dice.sum-against"
        result = say(key, total=_shown(roll), target=throw.target or 0)
    return [joined(dice, blank(1)), *(words(term, look, "muted") for term in terms), phrase_line(result, view, look)]


def terms_of(roll: Roll, look: Appearance) -> Iterator[tuple[Line, Phrase, str]]:
    """Yield each term of a roll's sum: its value, what it is, and its rule."""
    names = [say("draw.die", dice=f"d{sides}") for sides in roll.dice] + [say("draw.wild-die")] * roll.wild
    if not all(roll.faces):  # a typed sum stands for all the dice
        names[0] = say("draw.die", dice=str(Damage(False, tuple(roll.dice), 0)))
    for faces, name in zip(roll.faces, names, strict=True):
        if faces:
            what = say("draw.aced", die=name, ace=faces[:-1], face=faces[-1]) if len(faces) > 1 else name
            yield words(str(sum(faces)), look, "total"), what, ""
    if roll.wild:
        yield [], say("draw.best" if len(roll.dice) == 1 else "draw.best-shots"), "C1"
    for each in roll.modifiers:
        yield words(_signed(each.value), look, "good" if each.value > 0 else "bad"), why_phrase(roll, each), each.rule


def _face(faces: list[int], look: Appearance) -> Line:
    return words(f"[{'!+'.join(map(str, faces))}]", look, "ace" if len(faces) > 1 else "total")


def _shown(roll: Roll) -> int | list[int]:
    """Each die of a volley is a shot of its own, and nothing adds them up."""
    return roll.totals if len(roll.totals) > 1 and not roll.each else roll.total


def _signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")
