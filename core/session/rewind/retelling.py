"""Playing the steps of a history again, on a game that has come out differently, with the dice and answers they had."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from core.check.fault import Faulty
from core.check.game import checked
from core.check.schema import tables_of
from core.commands.order import Order
from core.commands.parse import parse
from core.gm.replies import replies
from core.model.errors import NotUnderstood
from core.model.events import Entry
from core.model.game import Game
from core.model.phrase import say
from core.model.players import GM_SEAT
from core.model.save import Answer, Save, Tape, Thrown, TypedDice
from core.session.play import Played, replay, settles_nothing
from core.session.rewind import benny
from core.session.rewind.relabelling import as_meant
from core.session.story import with_recap
from core.session.undo import with_policies
from core.store.changes import Change, State, apply_changes, changes, game_of, state_of
from core.store.history import HistoryLine, Kind, line_of

Queued = TypeVar("Queued", TypedDice, Answer)


class Told(NamedTuple):
    """A line of the story, and the game on either side of it."""

    line: HistoryLine
    before: State
    after: State


class _Settled(NamedTuple):
    """The step that a benny would play again."""

    before: Game
    command: str
    tape: Tape


def save_in(state: State) -> Save:
    return msgspec.convert(state["save"], Save)


class Retelling:
    def __init__(self, state: State, rolls: dict[str, int], earlier: Iterable[HistoryLine]) -> None:
        """`rolls` are the counters as the old story left them, so a roll that is new repeats none of its dice."""
        self.state, self.game, self.lines = state, game_of(state), list[HistoryLine]()
        self._rolls, self._earlier = dict(rolls), earlier
        self._settled: _Settled | None = None
        self._old_answers: dict[str, str] = {}  # of the step that a benny played again in the old story

    def __copy__(self) -> "Retelling":
        other = object.__new__(Retelling)
        vars(other).update(vars(self), lines=[*self.lines], _rolls=dict(self._rolls))
        return other

    def rewound(self, state: State, earlier: Iterable[HistoryLine]) -> "Retelling":
        """Begin another from a point of the old story, in which a new roll gets the dice that it would get here."""
        return Retelling(state, self._rolls, earlier)

    def recall(self, step: list[Told], before: State) -> None:
        """Remember the latest settled step of those that stay as they are. Its play starts from `before`."""
        last = deeds_in(step)[-1].line
        if last.tape and not save_in(before).pending:
            self._settled, self._old_answers = _Settled(game_of(before), last.settles, last.tape), last.tape.answers

    def again(self, step: list[Told], instead: str | None = None) -> None:
        """Play a step, less its talk. `instead` is a command to take its place, or nothing to drop it."""
        deeds = deeds_in(step)
        first, last = deeds[0], deeds[-1]
        if first.line.kind == "amend":
            self._repeat(first)
        elif first.line.kind == "edit" and instead is None:
            self._settled = None
            self.add(first.line, self._edited(first), save_in(last.after))
        else:
            self._play(deeds, instead)

    def keep(self, deeds: list[Told], game: Game) -> None:
        """Add a step as the history has it, with the game that it is to leave."""
        first, last = deeds[0].line, deeds[-1].line
        assert last.tape
        if first.kind != "aside":
            start = self._settled.before if first.kind == "benny" and self._settled else self.game
            self._settled, self._old_answers = _Settled(start, last.settles, last.tape), last.tape.answers
        entry = replace(first.entry(), events=[event for each in deeds for event in each.line.entry().events])
        self.add(line_of(first.kind, entry, settles=last.settles, tape=last.tape), game, save_in(deeds[-1].after))

    def repeat_talk(self, step: list[Told]) -> None:
        for each in step:
            if each.line.kind == "talk":
                self._repeat(each)

    def hear(self, talk: Told) -> None:
        """Add talk that came after the old story's end, with the free rolls that it made."""
        before, after = save_in(talk.before), save_in(talk.after)
        self._rolls |= {pair: after.rolls[pair] for pair in _free_counters(before, after)}
        self._repeat(talk)

    def add(self, line: HistoryLine, game: Game, old: Save) -> None:
        """The queue of orders and the step's number are as they were at that point of the old story."""
        assert game.save
        save = replace(game.save, step=old.step, seed=old.seed, proposals=old.proposals, pending=None)
        state = state_of(replace(game, save=replace(save, rolls=self._rolls)))
        bare = line_of(line.kind, line.entry(), joins=line.joins, settles=line.settles, tape=line.tape)
        self.lines.append(replace(bare, policies=line.policies, back=changes(state, self.state)))
        self.state, self.game = state, game_of(state)

    def _repeat(self, told: Told) -> None:
        """Repeat a line that plays nothing. The dice of a dropped step may have gone off the queue with it."""
        game = with_policies(self.game.copy(), told.line.policies)
        _use_up(game, [told], Tape())
        self.add(told.line, game, save_in(told.after))

    def _play(self, deeds: list[Told], instead: str | None) -> None:
        first, last = deeds[0].line, deeds[-1].line
        began, ended = save_in(deeds[0].before), save_in(deeds[-1].after)
        # An edit by hand may cut a step in two at a question. Its second half has the whole tape.
        main = ended.pending.command if ended.pending else last.settles
        game, tape = self.game.copy(), last.tape or Tape()
        for each in deeds:
            if each.line.settles != main:
                given = as_meant(each.line.settles, each.before, self.state)  # while its question was open
                game = replay(game, parse(given), Tape()).game
        if first.kind != "aside" or instead is None:
            tape = _use_up(game, [each for each in deeds if each.line.settles == main], tape)
        if instead == "" or (ended.pending and not instead):
            self.game = game
            if first.kind not in ("aside", "benny"):
                self._settled = None
            self._old_answers = self._old_answers if first.kind == "aside" else tape.answers
            return

        line = instead or (first.command if first.kind == "benny" else main)
        meant = instead or as_meant(line, deeds[0].before, self.state)
        order, old_answers = parse(meant), tape.answers
        if line != main and first.kind != "benny":
            tape = replace(tape, orders=[])
        assert game.save
        free = _free_counters(began, ended) if tape.free is None else tape.free
        started = self._rolls | free
        game.save.rolls, game.save.seed = dict(started), ended.seed
        kind = _kind_of(order)
        if kind == "benny":
            played, tape = self._spend(game, order, tape)
        else:
            played = _played_out(game, order, tape)
        if kind != "aside":
            start = self._settled.before if kind == "benny" and self._settled else game
            self._settled, self._old_answers = _Settled(start, played.command, played.tape), old_answers
        self._count(played, tape)
        assert played.game.save
        free = {key: started.get(key, 0) for key, n in played.game.save.rolls.items() if n != started.get(key)}
        played.tape = replace(played.tape, free={key: n for key, n in free.items() if _is_free(key)})

        seat, words = (GM_SEAT, line) if instead or began.pending else (first.seat, first.command)
        if meant != line:
            words = meant
        events = with_recap(played.events, chain(reversed(self.lines), self._earlier))
        if order.command.sets_policy and seat != GM_SEAT:
            events = [replace(event, told=[seat]) for event in events]
        entry = Entry(step=first.step, seat=seat, command=words, events=events)
        self.add(line_of(kind, entry, settles=played.command, tape=played.tape), played.game, ended)

    def _spend(self, game: Game, order: Order, had: Tape) -> tuple[Played, Tape]:
        settled, given = self._settled, order.on(game).arguments
        chosen = benny.choose(game, settled.tape if settled else None, given["who"], given.get("kind"))
        assert settled
        own = {slot: choice for slot, choice in had.answers.items() if slot not in self._old_answers}
        answers = own | settled.tape.answers | {chosen.slot: "yes"}
        others = {slot: each for slot, each in settled.tape.dice.items() if not _extends(had.dice.get(slot), each)}
        tape = replace(settled.tape, dice=had.dice | others, answers=answers)
        played = _played_out(replace(settled.before, save=game.save), parse(settled.command), tape)
        played.events.insert(0, benny.announced(game, chosen, settled.command))
        return played, tape

    def _count(self, played: Played, had: Tape) -> None:
        """Only a roll that is new moves a counter on."""
        assert played.game.save
        thrown = {slot: dice for slot, dice in played.tape.dice.items() if not (dice.typed and _is_card(slot))}
        fresh = {" ".join(slot.split()[:2]) for slot, dice in thrown.items() if had.dice.get(slot) != dice}
        for key, n in played.game.save.rolls.items():
            if key in fresh or _is_free(key):
                self._rolls[key] = max(n, self._rolls.get(key, 0))

    def _edited(self, edit: Told) -> Game:
        made = _leaves(changes(edit.before, edit.after), self.state)
        try:
            return checked(tables_of(game_of(apply_changes(self.state, made))))
        except Faulty as faulty:
            raise NotUnderstood("amend.edit-faulty", cause=faulty.faults[0].phrase) from faulty
        except (LookupError, TypeError, msgspec.ValidationError) as error:
            raise NotUnderstood("amend.edit-faulty", cause=say("amend.edit-gone")) from error


def _played_out(game: Game, order: Order, tape: Tape) -> Played:
    """A new question takes its default. It is still asked, so that the autopilot takes it as it would at the board."""
    while True:
        played = replay(game, order, tape, asking=True)
        if not (pending := played.game.save and played.game.save.pending):
            return played
        defaults = replies(game, pending, pending.question.who, pending.question.choices[:1])
        tape = replace(tape, answers=tape.answers | defaults)


def _extends(longer: Thrown | None, thrown: Thrown) -> bool:
    """A benny that wins a raise adds a die to the damage that was rolled."""
    return longer is not None and longer.typed == thrown.typed and longer.faces[: len(thrown.faces)] == thrown.faces


def _kind_of(order: Order) -> Kind:
    if order.command.replays:
        return "benny"
    return "aside" if settles_nothing(order) else "play"


def deeds_in(step: list[Told]) -> list[Told]:
    return [each for each in step if each.line.kind != "talk"]


def _is_free(pair: str) -> bool:
    return pair.endswith(" free")


def _free_counters(began: Save, ended: Save) -> dict[str, int]:
    """A free roll leaves no faces on the tape: they follow from its number."""
    moved = (key for key, n in ended.rolls.items() if _is_free(key) and n != began.rolls.get(key))
    return {key: began.rolls.get(key, 0) for key in moved}


def _leaves(made: list[Change], state: State) -> Iterator[Change]:
    """A key that an edit added may be there by now, and a table that it added is then merged with that one."""
    for change in made:
        there: object = state
        for key in change.path:
            there = there.get(key) if isinstance(there, dict) else None
        if change.place is not None and isinstance(there, dict) and isinstance(change.to, dict):
            yield from _leaves([Change([*change.path, key], to, len(there)) for key, to in change.to.items()], state)
        elif change.path[:2] != ["save", "pending"]:
            yield change if there is None else replace(change, place=None)


def _use_up(game: Game, deeds: list[Told], tape: Tape) -> Tape:
    """Take off the queues what the step took. If that is no longer there, it was amended, and leaves the tape too."""
    assert game.save
    dice, answers = _without_real_cards(game.save, deeds, tape), dict(tape.answers)
    for each in deeds:
        before, after = save_in(each.before), save_in(each.after)
        for typed in _missed(game.save.dice, before.dice, after.dice):
            pair = f"{typed.who} {typed.kind} ".casefold()
            slots = (slot for slot, thrown in dice.items() if slot.casefold().startswith(pair) and thrown.typed)
            dice.pop(next((slot for slot in slots if dice[slot].faces[0] == typed.numbers[:1]), ""), None)
        for answer in _missed(game.save.answers, before.answers, after.answers):
            slots = (slot for slot in answers if slot.startswith(f"{answer.who} {answer.kind}? "))
            answers.pop(next((slot for slot in slots if answers[slot] == answer.choice), ""), None)
    return replace(tape, dice=dice, answers=answers)


def _without_real_cards(save: Save, deeds: list[Told], tape: Tape) -> dict[str, Thrown]:
    """Real cards are taken from the queue again, since the step that typed them in may be the one amended.

    A card from the deck stays, unless more real ones wait for its group than did in the old story.
    """
    more = _real_cards(save)
    if more and deeds:
        more -= _real_cards(save_in(deeds[0].before))
    return {
        slot: thrown
        for slot, thrown in tape.dice.items()
        if not (_is_card(slot) and (thrown.typed or slot.split()[0] in more))
    }


def _real_cards(save: Save) -> Counter[str]:
    return Counter(each.who for each in save.cards if not each.spare for _ in each.cards)


def _is_card(slot: str) -> bool:
    return slot.split()[1] == "card"


def _missed(queue: list[Queued], before: list[Queued], after: list[Queued]) -> list[Queued]:
    left, missed = list(after), []
    for each in before:
        if each in left:
            left.remove(each)
        elif each in queue:
            queue.remove(each)
        else:
            missed.append(each)
    return missed
