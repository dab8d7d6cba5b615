"""What a turn came to, which is told as it ends."""

from collections.abc import Iterable

from core.model.event_kinds import Kind
from core.model.events import Entry, Event
from core.model.phrase import Name, Phrase, say
from core.views.actions import actions_of
from core.views.headlines.action import losses_phrase
from core.views.headlines.briefs import Tone, toned
from core.views.headlines.crowds import roll_call
from core.views.headlines.harm import harm_in, losses_in, number, totalled

ENDS_A_TURN = (Kind.SIDE_TURN, Kind.BATTLE_ENDED, Kind.WAR_TURN)
_TOLLS: dict[Kind, Tone] = {Kind.DEAD: "bad", Kind.DOWN: "bad", Kind.WOUNDED: "bad", Kind.SHAKEN: "warning"}


def turn_before(step: list[Entry], earlier: Iterable[list[Entry]]) -> list[Event]:
    """Gather from the earlier steps, which come newest first, the events of the turn that this step ends, if any."""
    ends = {event.kind for entry in step for event in entry.standing}.intersection(ENDS_A_TURN)
    if not ends:
        return []
    turn: list[Event] = []
    for each in earlier:
        events = [event for entry in each for event in entry.standing]
        turn[:0] = events
        if any(event.kind in ((Kind.WAR_TURN,) if Kind.WAR_TURN in ends else ENDS_A_TURN) for event in events):
            break
    return turn


def recap(before: list[Event], end: Kind) -> Phrase | None:
    """Sum up the turn that an event of this kind ends, given the events that came before it."""
    starts = (Kind.WAR_TURN,) if end is Kind.WAR_TURN else ENDS_A_TURN
    start = max((n for n, event in enumerate(before) if event.kind in starts), default=0)
    turn = before[start:]
    if not turn or (end is not Kind.WAR_TURN and turn[0].kind is not Kind.SIDE_TURN):
        return None
    actions, parts = actions_of(turn), []
    in_rounds = [loss for action in actions for loss in losses_in(action.events) if loss[1]]
    struck = [(event.who, number(event, "n")) for event in turn if event.kind is Kind.WEAKENED and event.who]
    if losses := totalled(in_rounds + struck):
        parts.append(losses_phrase(losses))
    if back := totalled(filter(None, map(_regained, turn))):
        parts.append(say("recap.regained", squads=[say("war.lost-strength", squad=squad, n=n) for squad, n in back]))
    if gone := [event.who for event in turn if event.kind is Kind.ELIMINATED and event.who]:
        parts.append(say("recap.toll", what=toned("bad", say("recap.out")), who=gone))
    if taken := [Phrase("weeks.taken-by", event.details) for event in turn if event.kind is Kind.ADVANCE]:
        parts.append(say("recap.taken", zones=taken))
    lived = [event.who for event in turn if event.kind is Kind.SURVIVED]
    harms = [harm for harm in harm_in(turn) if harm.who not in lived]
    for kind, tone in _TOLLS.items():
        lasts = end is not Kind.WAR_TURN or kind is not Kind.SHAKEN  # Nobody is still Shaken when a war's turn ends.
        if lasts and (who := roll_call(harm.who for harm in harms if harm.worst is kind)):
            parts.append(say("recap.toll", what=toned(tone, say(f"harmed.{kind}")), who=who))
    if end is not Kind.WAR_TURN and (attacks := [action for action in actions if action.attacker]):
        parts.append(say("recap.hits", n=sum(action.is_on_target for action in attacks), of=len(attacks)))
    is_round = end is not Kind.WAR_TURN and any(event.kind is Kind.CARD_UP for event in turn)
    return say("strip.round-in-all" if is_round else "recap.turn", parts=parts) if parts else None


def _regained(event: Event) -> tuple[Name, int] | None:
    """A recovery by tokens counts those, and names the strength apart."""
    n = number(event, "regained" if "regained" in event.details else "n") if event.kind is Kind.REGAINED else 0
    return (event.who, n) if n and event.who else None
