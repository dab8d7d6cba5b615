"""The headline of one action. It is made of the action's own events, so it tells a seat nothing that they do not."""

from itertools import takewhile

from core.language.events import event_phrase
from core.model.event_kinds import Kind
from core.model.events import Event
from core.model.phrase import Name, Phrase, names_in, say
from core.rules.grid.attacking.weapons import THROWING
from core.views.actions import Action
from core.views.headlines.briefs import after, brief, is_routine, is_working, toned
from core.views.headlines.crowds import roll_call
from core.views.headlines.harm import Harm, harm_in, is_harm, losses_in, told_together


def headline(action: Action, *, settled: bool = True) -> Phrase:
    """An action is not `settled` while a question holds it up."""
    # Dice that were typed during a question are shown by their roll.
    action = Action([event for event in action.events if event.kind is not Kind.DICE_TYPED] or action.events)
    harms = harm_in(filter(is_harm, action.events))
    told = [event for event in action.events if not is_working(event) and not is_harm(event)]
    if attacks := action.of_kind(Kind.ATTACK):
        dives, ambush = action.of_kind(Kind.DIVE), action.of_kind(Kind.AMBUSH)
        apart = attacks[0], *dives, *ambush
        rest = _briefs([event for event in told if event not in apart and not is_routine(event)])
        if dives:
            rest.append(say("headline.dive", who=roll_call(each.who for each in dives if each.who), n=len(dives)))
        clauses = [*_briefs(ambush), _attack(action, attacks[0], harms, rest, settled)]
    elif dealt := action.of_kind(Kind.CARD_DEALT):
        cards = [say("strip.card-of", card=each.details["card"], who=_called(each)) for each in dealt]
        clauses = [say("strip.deal", cards=cards)]
    elif called := action.of_kind(Kind.CARD_UP):
        clauses = [say("strip.turn", who=_called(called[0]))]
    elif rounds := action.of_kind(Kind.SKIRMISH_ROUND):
        hurt = [harm.words(named=True) for harm in harms if harm.worst is not Kind.UNHARMED]
        clauses = [_round(action, rounds[0]), *hurt, *_briefs([event for event in told if event is not rounds[0]])]
    else:
        causes = [event for event in takewhile(lambda each: not is_harm(each), action.events) if not is_working(event)]
        clauses = [*_briefs(causes), *told_together(harms), *_briefs(told[len(causes) :])]
        clauses = clauses or _survival(action) or [event_phrase(event) for event in action.events]
    whole = clauses[0] if len(clauses) == 1 else say("headline.clauses", clauses=clauses)
    is_secret = any(event.facts.get("secret") for event in action.events)
    return say("headline.secret", mark=toned("warning", say("fiat.secret-mark")), what=whole) if is_secret else whole


def is_own_headline(events: list[Event]) -> bool:
    """Rolls that no sentence tells of, as to notice something, stand as their own headline, dice and all."""
    return all(map(is_working, events)) and not _survival(Action(events))


def _called(event: Event) -> list[Name]:
    """Name the figures of one card. Those who share a name are named once."""
    return roll_call({str(name.words): name for name in names_in(event.details["who"])}.values())


def _briefs(events: list[Event]) -> list[Phrase]:
    """A move that was told in stretches is told by its last, and a retreat that was seen needs no word of its loss."""
    last_moves = {event.who.id: event for event in events if event.kind in (Kind.MOVE, Kind.RETREAT) and event.who}
    briefs = []
    for event in events:
        last = last_moves.get(event.who.id) if event.who else None
        if last and last is not event and event.kind in (Kind.MOVE, Kind.OUT_OF_SIGHT):
            continue
        if not (says := after(events, event_phrase(event))):
            continue
        if isinstance(way := says.args.get("way"), list) and way:
            says = Phrase(says.key, says.args | {"zone": way[-1]})
        briefs.append(brief(_with_roll_calls(says)))
    return briefs


def _with_roll_calls(says: Phrase) -> Phrase:
    """Shorten each list of pieces. A power's targets may be cells, and those stay as they are."""
    args = says.args.copy()
    for gap in ("figures", "target", "who"):
        if isinstance(named := args.get(gap), list) and all(isinstance(each, Name) for each in named):
            args[gap] = [*roll_call(names_in(named))]
    return Phrase(says.key, args)


def _survival(action: Action) -> list[Phrase]:
    """Rolls to survive that changed nothing have no sentence of their own. Spirit wakes, and Vigor keeps alive."""
    rolls = [event.roll for event in action.events if event.roll and event.roll.kind == "survive"]
    told = {(roll.who.id, roll.trait): (roll.who, roll.trait == "spirit") for roll in rolls}
    return [say("headline.stays-out" if out else "headline.stays-alive", who=who) for who, out in told.values()]


def _attack(action: Action, attack: Event, harms: list[Harm], rest: list[Phrase], settled: bool) -> Phrase:
    rolls = [event.roll for event in action.events if event.roll and event.roll.kind == "attack"]
    deed = brief(says := _with_roll_calls(event_phrase(attack)))
    if action.targets and rolls and rolls[0].trait in THROWING:
        deed = Phrase("headline.throws", says.args)
    aimed_at = [name.id for name in action.targets]
    strays = [harm for harm in harms if rolls and aimed_at and harm.who.id not in aimed_at]
    meant = [harm for harm in harms if harm not in strays]
    is_named_already = aimed_at == [harm.who.id for harm in meant] and len(meant) == 1 and (rolls or len(harms) == 1)
    outcomes = [meant[0].words(named=False)] if is_named_already else told_together(meant)
    outcomes += [say("headline.stray", harm=words) for words in told_together(strays)]
    if rolls and (missed := action.missed) and not any(roll.succeeded for roll in rolls if len(aimed_at) == 1):
        miss = say("headline.miss") if len(aimed_at) == 1 else say("headline.misses-some", who=roll_call(missed))
        outcomes.insert(0, toned("muted", miss))
    elif rolls and aimed_at and not outcomes and not rest:
        outcomes.append(toned("warning", say("headline.hit")))
    elif rolls and settled and not aimed_at and not outcomes:
        outcomes.append(toned("muted", say("headline.nobody-hurt")))
    return say("headline.outcome", deed=deed, outcomes=outcomes + rest) if outcomes or rest else deed


def _round(action: Action, fought: Event) -> Phrase:
    winner = next((event.who for event in action.of_kind(Kind.ROUND_WON)), None)
    # A squad that wins the Battle roll and has nobody left standing has lost the round.
    result = next((each.details["result"] for each in action.of_kind(Kind.UPSHOT)), None)
    if isinstance(result, Phrase):
        winner = next(names_in(result), None)
    if winner:
        deed = say("headline.round-won", squad=winner)
    else:
        deed = Phrase(
            "headline.round-drawn" if result or action.of_kind(Kind.TIE) else "headline.round", fought.details
        )
    losses = losses_in(action.events)
    return say("headline.outcome", deed=deed, outcomes=losses_phrase(losses)) if losses else deed


def losses_phrase(losses: list[tuple[Name, int]]) -> Phrase:
    (worst_off, most), *others = losses
    if not most:
        return toned("muted", say("headline.no-losses"))
    first = toned("bad", say("headline.loses", squad=worst_off, n=most))
    return say("headline.list", items=[first, *(say("war.lost-strength", squad=squad, n=n) for squad, n in others)])
