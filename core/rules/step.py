"""One command being played. It is a rule's only way out: to the log, to the dice, and to the people."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from core.model.base import Named
from core.model.cell import Cell
from core.model.errors import NotUnderstood, Refusal, hint
from core.model.events import Act, Event, Roll, event_of
from core.model.game import Game
from core.model.news import News
from core.model.phrase import Arg, Phrase, name_of, say
from core.model.players import GM_SEAT, Proposal
from core.model.save import Listed, Question, Tape, Thrown
from core.rules.dice.chance import Chance, chance, could_fall, throw
from core.rules.question_lists import TICKS, Unanswered, as_one, owners
from core.rules.witnesses import Audience, Circle, Witnesses

GM, EVERYONE, BATTLE = Circle.GM, Circle.EVERYONE, Circle.BATTLE
ASK = "ask"
"""The policy of stopping for a question."""
QUIET_QUESTIONS = {"reroll"}
"""These would nag, so they stop a command only where the GM's policy says so."""

_NO_BLOCK = nullcontext()

Asking = bool | frozenset[str]
"""Which questions stop a command: all, none, or those of some kinds. With kinds, the log names each default taken."""

Reader = Callable[["Step", Any], None]
"""It plays an order on a step. The rules know nothing of orders, so a higher layer supplies it."""


class Asked(Exception):
    """A question has no answer yet."""

    def __init__(self, question: Question, slot: str) -> None:
        super().__init__(slot)
        self.question = question
        self.slot = slot


class Step:
    headless = False  # nobody is watching, so a rule may leave out what is only for the log and the sides' news

    def __init__(
        self,
        game: Game,
        *,
        asking: Asking = False,
        replaying: Tape | None = None,
        seat: str = GM_SEAT,
        reader: Reader | None = None,
    ) -> None:
        """The game is changed in place. An unanswered question that it is not `asking` takes its default."""
        assert game.save is not None
        self.game = game
        self.save = game.save
        self.seat = seat  # who speaks or rolls
        self.secret = False  # the line being played was given with `secret`
        self.events: list[Event] = []
        self.line_began = 0  # at which event, in a step of several lines
        self.tape = Tape()
        self.witnesses = Witnesses(game)
        self.news = defaultdict[str, News](News)  # by side
        self.arrivals: list[str] = []  # the squads that a fight has moved, and that have yet to meet the traps there
        self.holding_fire: set[str] = set()  # the figures that keep their action for a later part of the order
        self.pilot: Callable[[Question], str | None] | None = None  # answers for the pieces that are on autopilot
        self._audience: Audience | None = None
        self._act: Act | None = None
        self._command = ""  # the name of the one being carried out
        self._acts = Counter[str]()  # by piece
        self._asking = asking
        self._reader = reader
        self._replaying = replaying or Tape()
        self._slots: dict[str, int] = {}
        self._unanswered: list[Unanswered] | None = None  # a list only within `at_once`
        self._back_to_question: Callable[[], None] | None = None

    def tell(
        self,
        key: str,
        rule: str = "",
        /,
        *,
        facts: dict[str, Any] | None = None,
        to: Audience | None = None,
        via: Sequence[Cell | str] = (),
        **args: Arg,
    ) -> None:
        """Log a sentence of the catalogue.

        Unless `to` says who sees it, those sides do that know all the pieces it names.
        """
        if not self.headless:
            self._log(event_of(say(key, **args), rule, facts=facts or {}, via=[*map(str, via)]), to)

    def onlookers(self) -> list[str]:
        """List the sides that saw the latest event, for a sequel that names no piece."""
        latest = self.events[-1:]  # A headless step logs nothing.
        return [side for event in latest for side in self.game.sides if event.public or side in event.seen_by]

    def confide(self, seats: list[str], key: str, /, **args: Arg) -> None:
        """Log a sentence for these seats and the GM."""
        self._log(event_of(say(key, **args), told=seats), GM)

    def obey(self, order: object) -> None:
        """Play an order or a line as part of this step, on the same tape."""
        self.reader(self, order)

    @property
    def reader(self) -> Reader:
        assert self._reader
        return self._reader

    def attempt(self, order: object) -> bool:
        """Obey an order for real. A refused one is rolled back, which leaves the records found before it stale."""
        roll_back = self.checkpoint()
        try:
            self.obey(order)
        except Refusal:
            roll_back()
            return False
        return True

    def take_orders(self, choose: Callable[[], list[Proposal]]) -> list[Proposal]:
        """Move players' orders from the queue to the tape, so that a replay has the same ones, whatever waits then."""
        self.tape.orders = self._replaying.orders
        if not self.tape.orders:
            self.tape.orders = choose()
            self.save.proposals = [each for each in self.save.proposals if each not in self.tape.orders]
        return self.tape.orders

    def show(self, roll: Roll, rule: str) -> None:
        if not self.headless:
            self._log(Event(type="roll", roll=roll, rule=rule), None)

    @contextmanager
    def only_for(self, audience: Audience) -> Iterator[None]:
        """All that is logged meanwhile, rolls too, is seen by this audience and no other."""
        usual, self._audience = self._audience, audience
        try:
            yield
        finally:
            self._audience = usual

    def acting(self, who: Named | None, command: str = "") -> AbstractContextManager[None]:
        """All that is logged meanwhile is one action of this piece, or nobody's.

        With no command it takes the one in hand, as each figure of a crowd does.
        """
        return _NO_BLOCK if self.headless else self._acting(who, command)

    @contextmanager
    def _acting(self, who: Named | None, command: str) -> Iterator[None]:
        outer = self._act, self._command
        self._act, self._command = None, command or self._command
        if who:
            self._act = Act(who.id, self._command, self._acts[who.id])
            self._acts[who.id] += 1
        try:
            yield
        finally:
            self._act, self._command = outer

    def at_once(self, worded: Callable[[list[str]], Phrase] | None = None) -> AbstractContextManager[None]:
        """A question that comes up meanwhile for several pieces of one owner is asked once, as a list.

        From the first that has no answer the block runs on with defaults, to find the rest, and is then rolled back.
        `worded` makes the prompt from the ids of those who are asked.
        """
        return self._at_once(worded) if self._asking else _NO_BLOCK

    @contextmanager
    def _at_once(self, worded: Callable[[list[str]], Phrase] | None) -> Iterator[None]:
        outer, self._unanswered = self._unanswered, self._unanswered or []
        if outer:  # an outer block is running on already
            yield
            return
        met = self._unanswered
        try:
            yield
        except Refusal:
            if not met:
                raise
        finally:
            self._unanswered = outer
        if met and self._back_to_question:
            question = as_one(met, worded)
            self._back_to_question()
            raise Asked(question, met[0].row.slot)

    def ask(
        self,
        who: Named,
        kind: str,
        choices: Sequence[str],
        prompt: Phrase,
        rule: str,
        *,
        free: bool = False,
        slot: str = "",
        old_slot: str = "",
        brief: Phrase | None = None,
        group: Hashable = None,
    ) -> str:
        """Ask for one of the choices, of which the first is the default. A `free` answer may be any words.

        On a list the piece has its `brief` beside it, and stands with its owner's others unless a `group` is given.
        An earlier release kept the answer in `old_slot`.
        """
        question = Question(who=who.id, kind=kind, choices=list(choices), prompt=prompt, rule=rule, free=free)
        question.side = self.witnesses.side_of(name_of(who))
        slot, taped = slot or self._next_slot(who.id, f"{kind}?"), self._replaying.answers
        try:
            choice = taped.get(slot) or taped.get(old_slot) or self._answer(who, question, slot)
        except Asked:
            if self._unanswered is None or not (self._unanswered or kind in TICKS):
                raise
            if not self._unanswered:
                self._back_to_question = self.checkpoint()
            group = owners(self.game, who) if group is None else group
            self._unanswered.append(Unanswered(who, question, Listed(who=who.id, slot=slot, brief=brief), group))
            return choices[0]
        if choice not in choices and not free:
            raise NotUnderstood("refused.choice", word=choice, kind=kind, hint=hint(choice, choices))
        self.tape.answers[slot] = choice
        return choice

    def stops_for(self, kind: str) -> bool:
        """Say whether anybody is there to be asked a question of this kind."""
        return self._asking if isinstance(self._asking, bool) else kind in self._asking

    def begin_roll(self, who: str, kind: str) -> str:
        """Count a new roll, and give its slot on the tape."""
        pair = f"{who} {kind}"
        self.save.rolls[pair] = self.save.rolls.get(pair, 0) + 1
        return self._next_slot(who, kind)

    def chance(self, who: str, kind: str, *more: object) -> Chance:
        """Give the source of faces for the roll that was last begun."""
        return chance(self.save.seed, who, kind, self.save.rolls[f"{who} {kind}"], *more)

    def throw(self, slot: str, dice: Sequence[int], *, aces: bool, summed: bool = False) -> Thrown:
        """Take the faces from the tape, or else as the GM typed them. Those that are missing fall by chance."""
        who, kind, _, *attempt = slot.split()
        given = self._replaying.dice.get(slot) or self._typed(who, kind, len(dice), summed)
        faces = given.faces[: len(dice)]
        if faces and not given.typed:  # an amended step may roll another die than the tape's
            faces = faces[: next((n for n, each in enumerate(faces) if not could_fall(each, dice[n], aces)), None)]
        faces += [throw(self.chance(who, kind, *attempt, n), dice[n], aces) for n in range(len(faces), len(dice))]
        self.tape.dice[slot] = Thrown(faces=faces, typed=given.typed)
        return self.tape.dice[slot]

    def taped(self, slot: str) -> Thrown | None:
        """Give what this roll came to before, if the step is being played again."""
        return self._replaying.dice.get(slot)

    def pick(self, who: str, kind: str, among: int) -> int:
        """Pick an index at random, for a coin or a lot."""
        return sum(self.throw(self.begin_roll(who, kind), [among], aces=False).faces[0]) % among

    def checkpoint(self) -> Callable[[], None]:
        """Return a function that rolls the step back to this point."""
        snapshot, slots, logged = self.game.snapshot(), self._slots.copy(), len(self.events)
        dice, answers = self.tape.dice.copy(), self.tape.answers.copy()

        def roll_back() -> None:
            game = snapshot()
            assert game.save is not None
            for key in game.__struct_fields__:
                setattr(self.game, key, getattr(game, key))
            self.save, self._slots, self.tape.dice, self.tape.answers = game.save, slots, dice, answers
            del self.events[logged:]
            self.arrivals.clear()

        return roll_back

    def _log(self, event: Event, to: Audience | None) -> None:
        event.act = self._act
        self.witnesses.mark(event, self._audience or to)
        self.events.append(event)

    def _next_slot(self, who: str, kind: str) -> str:
        pair = f"{who} {kind}"
        self._slots[pair] = (before := self._slots.get(pair, 0)) + 1
        return f"{pair} {before}"

    def _answer(self, who: Named, question: Question, slot: str) -> str:
        for answer in self.save.answers:
            if (answer.who, answer.kind) == (question.who, question.kind):
                self.save.answers.remove(answer)
                return answer.choice
        usual = question.choices[0] if question.kind in QUIET_QUESTIONS else ASK
        pair = f"{question.who} {question.kind}"
        if self.pilot and self.save.policies.get(pair, ASK) == ASK and (choice := self.pilot(question)):
            return choice
        if (policy := self.save.policies.get(pair, usual)) != ASK:
            return policy
        if self.stops_for(question.kind):
            raise Asked(question, slot)
        default = question.choices[0]
        if self._asking is not False and question.kind not in QUIET_QUESTIONS:
            kind, taken = say(f"question.{question.kind}"), say(f"choice.{default}")
            self.tell("input.default", question.rule, to=question.side or GM, who=who, kind=kind, choice=taken)
        return default

    def _typed(self, who: str, kind: str, dice: int, summed: bool) -> Thrown:
        for typed in self.save.dice:
            if (typed.who.casefold(), typed.kind) == (who.casefold(), kind):
                most = 1 if summed else dice
                if len(typed.numbers) > most:
                    raise NotUnderstood("refused.too-many-dice", who=who, kind=kind, n=len(typed.numbers), most=most)
                self.save.dice.remove(typed)
                rest: list[list[int]] = [[] for _ in range(dice - 1)] if summed else []
                return Thrown(faces=[[number] for number in typed.numbers] + rest, typed=True)
        return Thrown(faces=[])
