"""`amend`: an earlier step is replaced or dropped, and the later ones are played again. Nothing is kept here."""

from collections.abc import Iterator
from copy import copy
from functools import partial
from itertools import chain, islice, takewhile

from msgspec import Struct
from msgspec.structs import replace

from core.commands.grammar import Effect
from core.commands.parse import parse
from core.gm.talk import take_out
from core.model.errors import NotUnderstood, Refusal
from core.model.events import Entry, Event
from core.model.game import Game
from core.model.jobs import breathe, counted
from core.model.phrase import Atom, say
from core.model.players import GM_SEAT, Proposal
from core.session.rewind import drift
from core.session.rewind.retelling import Retelling, Told, save_in
from core.store.changes import state_of
from core.store.history import History, HistoryLine, before_step, line_of

_NO_STEPS = (Effect.HISTORY, Effect.LOOK, Effect.TALK)


class OtherRules(Refusal):
    """A later step would be played under other rules than it had, unless the GM forces the amendment."""


class Amendment(Struct):
    line: HistoryLine  # for the history: one step, which holds the new story
    game: Game
    old: list[HistoryLine]  # the lines that it stands in for, oldest first
    last: HistoryLine  # of the history that it was worked out from
    taken: list[Proposal]  # the players' orders that its new command plays

    def after_talk(self, game: Game, history: History) -> "Amendment":
        """Bring it up to a game in which there has been nothing but talk since."""
        if history.last is self.last:
            return self
        assert self.game.save
        last, talk = history.last, [*takewhile(lambda told: told.line.at > self.last.at, _lines_back(history))][::-1]
        *retold, own = self.line.retold
        retelling = Retelling(before_step(state_of(self.game), [own]), self.game.save.rolls, ())
        retelling.lines = retold
        for told in talk:
            breathe()
            retelling.hear(told)
        return _ended(retelling, own.entry(), game, self.old + [told.line for told in talk], last, self.taken)

    @property
    def retold(self) -> list[Entry]:
        return [line.entry() for line in self.line.retold[:-1] if line.kind not in ("talk", "amend")]


class _Earlier(Struct):
    """The story before the amended step, which is read only if a recap asks for it."""

    history: History
    skipped: int

    def __iter__(self) -> Iterator[HistoryLine]:
        return islice(self.history.story(), self.skipped, None)


def amend(game: Game, history: History, words: str, step: int, command: str = "", *, forced: bool) -> Amendment:
    """Raises the Refusal, which names the step that can no longer be played, or not by the rules that it had."""
    assert game.save
    if game.save.pending:
        raise NotUnderstood("amend.question-open", question=game.save.pending.question.prompt)
    if command and not (given := parse(command).command).replays and given.effect in _NO_STEPS:
        raise NotUnderstood("amend.no-step", command=given.name)
    history = copy(history)  # the table may add to it meanwhile
    earlier = _steps_back(history)
    steps = _since(earlier, step, game.save.step)
    old = [each.line for told in steps for each in told]
    retelling = Retelling(steps[0][0].before, game.save.rolls, _Earlier(history, len(old)))
    behind = _recall(retelling, earlier)

    def unamended(n: int) -> Retelling:
        lines = sum(map(len, steps[n:]))
        rewound = retelling.rewound(steps[n][0].before, _Earlier(history, lines))
        _recall(rewound, chain(reversed(steps[:n]), behind))
        return rewound

    for n, told in enumerate(counted(steps, len(steps))):
        line, instead = told[0].line, None if n else command
        try:
            if n:
                retelling = drift.after(retelling, told, partial(unamended, n), forced=forced)
            else:
                retelling.again(told, command)
        except drift.Drifted:
            raise OtherRules(say("amend.other-rules", step=line.step, command=_called(line), line=words)) from None
        except Refusal as refusal:
            cause = say("amend.cannot", step=line.step, command=instead or _called(line), cause=refusal.phrase)
            raise Refusal(cause, refusal.rule) from refusal
        retelling.repeat_talk(told)

    later = sum(told[0].line.kind != "amend" for told in steps[1:])
    if command:
        key = "amend.replaced" if later else "amend.replaced-last"
    else:
        key = "amend.dropped" if later else "amend.dropped-last"
    says = say(key, step=step, old=_called(old[0]), new=command, n=later)
    entry = Entry(step=game.save.step + 1, seat=GM_SEAT, command=words, events=[Event(type="amend", says=says)])
    taped = retelling.lines[0].tape if command else None
    return _ended(retelling, entry, game, old, history.last, taped.orders if taped else [])


def _ended(
    retelling: Retelling, entry: Entry, game: Game, old: list[HistoryLine], last: HistoryLine, taken: list[Proposal]
) -> Amendment:
    """End the new story with the amendment's own entry."""
    assert game.save
    approved = [each for each in taken if each in game.save.proposals]
    save = replace(game.save, step=entry.step, proposals=take_out(game.save.proposals, approved))
    own = line_of("amend", entry)
    retelling.add(own, retelling.game, save)
    return Amendment(replace(own, replaces=len(old), retold=retelling.lines), retelling.game, old, last, taken)


def _called(line: HistoryLine) -> Atom:
    return line.command or say("session.an-edit")


def _lines_back(history: History) -> Iterator[Told]:
    state = history.state
    for line in history.story():
        after, state = state, before_step(state, [line])
        yield Told(line, state, after)


def _steps_back(history: History) -> Iterator[list[Told]]:
    step = []
    for told in _lines_back(history):
        breathe()
        step.append(told)
        if not told.line.joins:
            yield step[::-1]
            step = []
    if step and step[-1].line.kind != "talk":
        yield step[::-1]


def _since(steps: Iterator[list[Told]], number: int, latest: int) -> list[list[Told]]:
    """Find the step with that number and all after it, oldest first."""
    found = []
    for step in steps if number <= latest else ():
        found.append(step)
        if step[0].line.step <= number:
            break
    if not found or (first := found[-1][0]).line.step != number:
        raise NotUnderstood("amend.no-such-step", step=number, latest=latest)
    if first.line.kind == "amend":
        raise NotUnderstood("amend.an-amendment", step=number)
    if save_in(first.before).pending:
        raise NotUnderstood("amend.mid-question", step=number)
    return found[::-1]


def _recall(retelling: Retelling, earlier: Iterator[list[Told]]) -> list[list[Told]]:
    """A benny among the steps to come may be for one that stays. Return the steps that were read to find it."""
    read = []
    for step in earlier:
        if (kind := step[0].line.kind) != "aside":
            read.append(step)
            if kind != "benny":
                retelling.recall(read[0], step[0].before)
                break
    return read
