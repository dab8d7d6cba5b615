"""How much of each sentence of the log goes into a headline, and how loudly.

A sentence goes in as it is, unless the catalogue has a shorter one for it: `brief.move-moved` stands for `move.moved`.
"""

from typing import Literal

from core.language.catalogue import sentences
from core.model.events import Event
from core.model.phrase import Atom, Phrase, say

Tone = Literal["good", "warning", "bad", "muted"]

_WORKINGS = {
    *("auto.order", "auto.toll", "auto.squad-lost", "crowd.summed-up", "input.default"),
    *("harm.stands", "harm.soaks", "stranger.soaks", "roll.counts-nothing", "roll.fails-anyway"),
    *("attack.die", "attack.strays", "attack.pistol-in-melee", "attack.long-gun-in-melee", "move.climbed"),
    *("blast.falls", "blast.caught", "blast.caught-in-cover", "blast.no-refuge", "suppress.hit"),
    *("react.fires", "react.free-attack", "watch.interrupts", "watch.appears", "watch.opens"),
    *("feat.first-strike", "feat.counterattack", "feat.rerolls-one"),
    *("war.tokens", "war.worn", "war.deals", "war.wins", "war.wins-with-raise", "war.tie", "war.losses", "war.upshot"),
    *("war.wavers", "war.routed", "war.no-recovery", "war.dead", "war.wounded", "war.treated", "war.musters"),
    *("hero.strikes", "hero.misses", "hero.falls-short", "hero.in-danger", "hero.untouched", "hero.keeps-head"),
    *("war.weakened", "powers.pays", "critical.stands", "harm.past-harm"),
    *("react.stops", "attack.thin-air", "march.took-lift", "move.by-gait", "creature.only-shaken"),
}
_ROUTINE = {
    *("move.standing", "move.got-up", "move.crouching", "move.prone", "move.fell-short", "move.climbing"),
    *("sight.leans-over", "sight.leans-round", "tactics.aims", "attack.last-shot", "attack.reloaded"),
    *("stranger.reloaded", "war.stops-short", "grid.declared", "grid.declared-run"),
}
_MORE_THAN_HARM = {
    *("trick.tricked-shaken", "stranger.tricked-shaken", "hold.held-shaken", "creature.immune", "afflicted.collapses"),
}
_TAKES_HOLD = {"powers.works-on": "headline.takes-hold", "powers.works-better": "headline.takes-hold-well"}
_TONES: dict[str, Tone] = {
    **dict.fromkeys(("war.holds", "care.healed", "care.stable", "trap.disarmed", "goal.met", "goal.victory"), "good"),
    **dict.fromkeys(("grid.recovered", "grid.recovering", "grid.unshakes", "stranger.unshakes"), "good"),
    **dict.fromkeys(("war.retreats", "war.breaks-off", "fog.retreats", "digest.cut-off", "digest.tired"), "warning"),
    **dict.fromkeys(("grid.still-shaken", "ambush.sprung", "fog.sighted", "war.surprised", "war.breach"), "warning"),
    **dict.fromkeys(("trick.tricked", "stranger.tricked", "hold.held", "disarm.dropped", "shove.floored"), "warning"),
    **dict.fromkeys(("afflicted.laid", "afflicted.deepens", "afflicted.stays", "creature.rises"), "warning"),
    **dict.fromkeys(("afflicted.ended", "afflicted.gone", "creature.resists", "creature.regenerates"), "good"),
    **dict.fromkeys(("powers.works-on", "powers.works-better", "powers.relieved", "powers.keeps-hold"), "good"),
    **dict.fromkeys(
        ("powers.backlash", "powers.backfires", "powers.flung", "powers.disrupted", "powers.thrown"), "warning"
    ),
    **dict.fromkeys(("powers.fails", "powers.misses", "powers.resists"), "muted"),
    **dict.fromkeys(("support.helps", "grip.escapes"), "good"),
    **dict.fromkeys(("support.hinders", "reeling.still-shaken"), "warning"),
    **dict.fromkeys(("felled.injured", "critical.botched"), "bad"),
    "felled.mended": "good",
    "digest.control-lost": "bad",
    **dict.fromkeys(_MORE_THAN_HARM, "warning"),
    **dict.fromkeys(("war.flees", "war.captured", "war.destroyed", "war.struck", "harm.bleeds", "harm.injured"), "bad"),
}


def toned(tone: Tone, words: Atom) -> Phrase:
    return say(f"tone.{tone}", words=words)


def brief(says: Phrase) -> Phrase:
    name = says.key.replace(".", "-")
    short = Phrase(f"brief.{name}", _brief_squads(says).args) if name in sentences("en", "brief") else says
    return toned(_TONES[says.key], short) if says.key in _TONES else short


def after(events: list[Event], says: Phrase) -> Phrase | None:
    """Leave out of a sentence what the others of its headline have said. Nothing may be left."""
    others = {event.says.key: event.says.args for event in events if event.says}
    if says.key == "scout.scouts" and others.keys() & {"scout.counts", "scout.finds-nobody"}:
        return None
    if says.key == "war.recovers" and not says.args["n"]:
        return None
    cast = others.get("powers.casts") or others.get("powers.casts-on")
    if cast and says.key in _TAKES_HOLD and cast.get("target", cast["who"]) in (says.args["who"], [says.args["who"]]):
        return toned("good", say(_TAKES_HOLD[says.key]))
    return _in_all(says) if says.key == "scout.counts" else says


def _in_all(report: Phrase) -> Phrase:
    """A scout's report has a count for each kind of troop, and a headline only their sum."""
    troops = report.args["troops"]
    rows = [each for each in troops if isinstance(each, Phrase)] if isinstance(troops, list) else []
    counts = (each.args.get("count", each) for each in rows)
    heads = sum(n for each in counts if isinstance(each, Phrase) and isinstance(n := each.args.get("n"), int))
    heroes = [each for each in rows if each.key == "scout.hero"]
    return Phrase(report.key, report.args | {"troops": [say("headline.fighters", n=heads), *heroes]})


def _brief_squads(says: Phrase) -> Phrase:
    """A side's digest has a clause for each of its squads, and those are made brief too."""
    if not isinstance(squads := says.args.get("squads"), list):
        return says
    return Phrase(
        says.key, says.args | {"squads": [brief(each) if isinstance(each, Phrase) else each for each in squads]}
    )


def is_working(event: Event) -> bool:
    """A roll, or a sentence that only explains how the outcome came about, is left out of a headline."""
    return not event.says or event.says.key in _WORKINGS


def is_routine(event: Event) -> bool:
    """What is routine is not worth a line of its own in a crowd's turn."""
    return bool(event.says and event.says.key in _ROUTINE)


def is_more_than_harm(event: Event) -> bool:
    """Such a sentence is told whole, since “Shaken” would leave out a trick or a hold, and a machine is not “dead”."""
    if not (says := event.says):
        return False
    fate = says.args.get("fate", says)
    return says.key in _MORE_THAN_HARM or (isinstance(fate, Phrase) and fate.key.startswith("wrecked."))
