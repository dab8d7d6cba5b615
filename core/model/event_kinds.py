"""What each sentence of the log means. Code asks an event for its kind, and never for its sentence's key.

A sentence needs a line here only if something depends on what it tells, or if an enemy reads less of it.
"""

from enum import StrEnum, auto
from typing import NamedTuple

from core.model.phrase import Phrase


class Kind(StrEnum):
    OTHER = ""

    # At the table.
    SPEECH = auto()
    PING = auto()
    PROPOSAL = auto()  # a player's order waits for the GM
    APPROVAL = auto()  # a player's order is about to be played
    READINESS = auto()  # a seat has given all its orders for the turn, or has not after all
    REMARK = auto()  # a reply or a notice, which is no step of the game
    AUTO_ORDER = auto()  # what the autopilot is about to play
    DEFAULT_TAKEN = auto()  # for a question that nobody was asked
    DICE_TYPED = auto()  # for a roll that is yet to come
    PLACED = auto()  # by the GM's hand
    REROLL = auto()
    REPLAY = auto()  # a benny settles the step before again
    ROLL_KEPT = auto()  # the better one, after a reroll

    # Time passes.
    EVENING = auto()
    WAR_TURN = auto()
    BATTLE_SET_OUT = auto()
    SIDE_TURN = auto()  # or a whole round of cards
    CARD_DEALT = auto()
    CARD_UP = auto()
    BATTLE_DECIDED = auto()  # one side is left, or none
    BATTLE_ENDED = auto()
    BATTLE_CLEARED = auto()

    # What a piece does.
    MOVE = auto()
    DIVE = auto()  # out of a blast
    FLIGHT = auto()  # off the field
    ATTACK = auto()  # with a weapon, a trick, a push or a hold
    AID = auto()
    CROWD_TALLY = auto()
    ENGAGEMENT = auto()
    SKIRMISH_ROUND = auto()
    ADVANCE = auto()
    RETREAT = auto()
    MERGER = auto()

    # What befalls a piece.
    HIT = auto()
    WOUNDING = auto()  # a hit whose wounds may yet be soaked
    MISS = auto()
    PUSHED = auto()
    UNHARMED = auto()  # by a hit
    SHAKEN = auto()
    RECOVERED = auto()  # from being Shaken
    SOAKED = auto()
    WOUNDED = auto()
    DOWN = auto()
    DEAD = auto()
    HEALED = auto()
    SURVIVED = auto()  # an Extra who was down, after the battle
    ROUND_WON = auto()
    TIE = auto()
    UPSHOT = auto()  # of a skirmish's round
    LOSSES = auto()
    WEAKENED = auto()  # a squad loses strength outside a round, as to a trap
    REGAINED = auto()  # a squad gets back some of its fallen
    FIELD_HELD = auto()  # or not, after a zoom
    BURIAL = auto()  # a squad counts which of its fallen are dead
    WAVERING = auto()
    ROUT = auto()
    ELIMINATED = auto()  # a squad is destroyed or captured

    # What a side learns.
    SIGHTING = auto()
    RELABELLED = auto()  # figures that the party has met in fog take their usual labels
    AMBUSH = auto()  # it is sprung, and those who lay in it take their usual labels
    DEPLOYMENT = auto()  # a squad takes the field of a zoom
    OUT_OF_SIGHT = auto()  # an enemy retreats, and nobody sees where to


TALK = frozenset({Kind.SPEECH, Kind.PING, Kind.PROPOSAL, Kind.READINESS})
"""These say who is speaking, and bear the number of the step before them."""
OPENS_A_TURN = frozenset({Kind.WAR_TURN, Kind.SIDE_TURN, Kind.CARD_UP})

HEADINGS = OPENS_A_TURN | {Kind.EVENING, Kind.BATTLE_ENDED}
"""These divide the log."""


class Meaning(NamedTuple):
    kind: Kind = Kind.OTHER
    about: tuple[str, ...] = ("who", "hero", "squad", "attacker")  # the first of these gaps names its piece
    verdict: str = ""  # a gap that holds a phrase, whose kind is the event's
    veil: tuple[str, ...] = ()  # what an enemy reads in its place (X5): a sentence, and the gaps that are left in it


def _all(kind: Kind, *keys: str) -> dict[str, Meaning]:
    return dict.fromkeys(keys, Meaning(kind))


MEANINGS = {
    **_all(Kind.SPEECH, "seat.say", "seat.tell"),
    **_all(Kind.REMARK, "session.undone", "session.redone", "sight.sight", "odds.odds", "seat.rolls", "seat.rejected"),
    **_all(Kind.PING, "seat.ping", "seat.ping-labelled"),
    **_all(Kind.READINESS, "readiness.ready", "readiness.unready"),
    "seat.proposed": Meaning(Kind.PROPOSAL),
    "seat.approved": Meaning(Kind.APPROVAL),
    "auto.order": Meaning(Kind.AUTO_ORDER),
    "input.default": Meaning(Kind.DEFAULT_TAKEN),
    "input.dice": Meaning(Kind.DICE_TYPED),
    "hand.placed": Meaning(Kind.PLACED),
    "weeks.session": Meaning(Kind.EVENING),
    "weeks.set-out": Meaning(Kind.BATTLE_SET_OUT),
    **_all(Kind.AMBUSH, "ambush.sprung", "ambush.formerly"),
    "roam.relabelled": Meaning(Kind.RELABELLED),
    # Characters.
    **_all(Kind.WOUNDING, "harm.hit", "harm.shaken-again"),
    **_all(Kind.SOAKED, "harm.soaked", "harm.soaked-all"),
    **_all(Kind.DOWN, "harm.down", "harm.peril", "felled.falls", "felled.bleeds", "care.knocked-senseless"),
    **_all(Kind.DEAD, "harm.dies", "care.dies-unaided", "care.dies-on-the-road", "care.fate-dead"),
    **_all(Kind.AID, "care.aids", "care.treats"),
    "harm.rerolls": Meaning(Kind.REROLL, veil=("stranger.rerolls", "who")),
    "benny.again": Meaning(Kind.REPLAY),
    "harm.past-harm": Meaning(Kind.HIT),
    "harm.stands": Meaning(Kind.ROLL_KEPT),
    "harm.unharmed": Meaning(Kind.UNHARMED),
    "harm.shaken": Meaning(Kind.SHAKEN),
    "harm.soaks": Meaning(veil=("stranger.soaks", "who")),
    "harm.wounded": Meaning(Kind.WOUNDED, veil=("stranger.wounded", "who", "n")),
    "care.healed": Meaning(Kind.HEALED),
    "care.fate": Meaning(verdict="fate"),
    **_all(Kind.SURVIVED, "care.fate-ok", "care.fate-walking", "care.fate-carried"),
    "care.benny-back": Meaning(veil=("stranger.benny-back", "who")),
    "care.no-benny-back": Meaning(veil=("stranger.no-benny-back", "who")),
    "feat.cheats-death": Meaning(Kind.DOWN),
    "feat.rerolls": Meaning(Kind.REROLL),
    # Creatures and conditions.
    **_all(Kind.DEAD, "wrecked.harm-dies", "wrecked.care-dies-unaided", "wrecked.care-dies-on-the-road"),
    **_all(Kind.DEAD, "wrecked.care-fate-dead"),
    "wrecked.execute-executed": Meaning(Kind.ATTACK),
    "care.fate-stays-down": Meaning(Kind.DEAD),
    "creature.wounded-unhindered": Meaning(Kind.WOUNDED, veil=("stranger.wounded", "who", "n")),
    "creature.immune": Meaning(Kind.UNHARMED),
    "creature.regenerates": Meaning(Kind.HEALED),
    "afflicted.shaken": Meaning(Kind.SHAKEN),
    "afflicted.collapses": Meaning(Kind.DOWN),
    # The grid.
    **_all(Kind.MOVE, "move.moved", "move.hauled", "react.steps-back", "grid.crawls-out"),
    **_all(Kind.MOVE, "roam.steps", "roam.walks", "roam.follows"),
    **_all(Kind.ATTACK, "attack.strikes", "attack.shoots", "tactics.shoots", "blast.aimed", "suppress.fires"),
    **_all(Kind.ATTACK, "trick.tries", "shove.tackles", "shove.shoves", "hold.grapples", "hold.crushes"),
    **_all(Kind.ATTACK, "execute.executed", "challenge.tries"),
    "support.tries": Meaning(Kind.AID),
    **_all(Kind.HIT, "attack.die-hits", "attack.die-raises", "blast.caught", "blast.caught-in-cover", "suppress.hit"),
    **_all(Kind.HIT, "disarm.kept", "disarm.dropped"),
    **_all(Kind.MISS, "attack.die-misses", "trick.fails", "contest.resists"),
    **_all(Kind.PUSHED, "shove.driven", "shove.slammed", "shove.floored"),
    **_all(Kind.RECOVERED, "grid.recovered", "grid.recovering"),
    **_all(Kind.BATTLE_DECIDED, "grid.one-side-left", "grid.nobody-left", "roam.only-unaware"),
    **_all(Kind.MOVE, "unseen.moved", "unseen.glimpsed"),
    "grid.turn": Meaning(Kind.SIDE_TURN),
    "deal.round": Meaning(Kind.SIDE_TURN),
    "deal.dealt": Meaning(Kind.CARD_DEALT),
    "deal.turn": Meaning(Kind.CARD_UP),
    "deal.typed": Meaning(Kind.DICE_TYPED),
    "deal.benny": Meaning(veil=("deal.benny-veiled", "who")),
    "grid.unshakes": Meaning(Kind.RECOVERED, veil=("stranger.unshakes", "who")),
    "grid.unshakes-late": Meaning(Kind.RECOVERED, veil=("stranger.unshakes-late", "who")),
    "blast.dives": Meaning(Kind.DIVE),
    "move.fled": Meaning(Kind.FLIGHT),
    "attack.die": Meaning(about=("target",), verdict="outcome"),
    "attack.strays": Meaning(Kind.HIT, about=("target",)),
    "attack.touches": Meaning(Kind.HIT, about=("target",)),
    "attack.reloaded": Meaning(veil=("stranger.reloaded", "who", "weapon")),
    "guard.defends": Meaning(veil=("stranger.defends", "who")),
    "guard.defends-fully": Meaning(veil=("stranger.defends-fully", "who")),
    "trick.tricked": Meaning(Kind.HIT, veil=("stranger.tricked", "who")),
    "trick.tricked-shaken": Meaning(Kind.SHAKEN, veil=("stranger.tricked-shaken", "who")),
    "hold.held": Meaning(Kind.HIT, about=("target",)),
    "hold.held-shaken": Meaning(Kind.SHAKEN, about=("target",)),
    "suppress.pinned": Meaning(Kind.SHAKEN),
    "crowd.summed-up": Meaning(Kind.CROWD_TALLY),
    "care.finished": Meaning(Kind.BATTLE_ENDED),
    "care.cleared": Meaning(Kind.BATTLE_CLEARED),
    # Powers.
    **_all(Kind.ATTACK, "powers.casts-at", "powers.grips", "powers.smashes"),
    **_all(Kind.AID, "powers.casts", "powers.casts-on"),
    **_all(Kind.MISS, "powers.misses", "powers.resists"),
    **_all(
        Kind.PUSHED,
        "powers.thrown",
        "powers.felled",
        "powers.flung",
        "powers.bashed",
        "powers.carried",
        "powers.slammed",
    ),
    **_all(Kind.HIT, "powers.works-on", "powers.works-better"),
    "powers.shaken": Meaning(Kind.SHAKEN),
    "powers.relieved": Meaning(Kind.RECOVERED),
    "powers.teleports": Meaning(Kind.MOVE),
    # The war.
    **_all(Kind.ENGAGEMENT, "war.engages", "war.engages-inside", "fronts.joins"),
    **_all(Kind.ROUND_WON, "war.wins", "war.wins-with-raise"),
    **_all(Kind.RETREAT, "war.retreats", "war.flees", "war.breaks-off", "fronts.gives-way"),
    **_all(Kind.ELIMINATED, "war.destroyed", "war.captured"),
    "zoom.takes-the-field": Meaning(Kind.DEPLOYMENT),
    **_all(Kind.SIGHTING, "fog.sighted", "fog.moved", "fog.lost", "fog.maps", "digest.control-lost"),
    "fog.retreats": Meaning(Kind.OUT_OF_SIGHT),
    "war.tie": Meaning(Kind.TIE),
    "war.upshot": Meaning(Kind.UPSHOT),
    "war.turn": Meaning(Kind.WAR_TURN),
    "war.marches": Meaning(Kind.MOVE),
    "war.round": Meaning(Kind.SKIRMISH_ROUND),
    "war.losses": Meaning(Kind.LOSSES),
    "war.weakened": Meaning(Kind.WEAKENED),
    **_all(Kind.REGAINED, "war.recovers", "fronts.tokens-back"),
    **_all(Kind.FIELD_HELD, "zoom.holds", "zoom.undecided"),
    "war.dead": Meaning(Kind.BURIAL),
    "war.wavers": Meaning(Kind.WAVERING),
    "war.routed": Meaning(Kind.ROUT),
    "war.advances": Meaning(Kind.ADVANCE),
    "fronts.merges": Meaning(Kind.MERGER),
}
_PLAIN = Meaning()


def meaning_of(says: Phrase) -> Meaning:
    return MEANINGS.get(says.key, _PLAIN)


def kind_of(says: Phrase) -> Kind:
    meaning = meaning_of(says)
    verdict = says.args.get(meaning.verdict)
    return kind_of(verdict) if isinstance(verdict, Phrase) else meaning.kind


def veiled(says: Phrase) -> Phrase:
    key, *gaps = meaning_of(says).veil
    return Phrase(key, {gap: says.args[gap] for gap in gaps})
