"""Playing an autopilot's lines on a step, by its side's knowledge alone, and summing them up."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import islice

from core.autopilot import grid, war
from core.commands.order import Order
from core.commands.parse import parse
from core.commands.translate import as_numbered
from core.model.errors import Refusal
from core.model.game import Game
from core.model.grid import Figure
from core.model.jobs import counted
from core.model.phrase import masked, say
from core.model.save import Question
from core.rules.characters.character import character
from core.rules.grid.figures import able
from core.rules.grid.initiative.lineup import free_holders
from core.rules.grid.whose_turn import has_turn
from core.rules.step import Step
from core.rules.war.squads import in_play
from core.views.fog import Fog, battle_at_a_glance, fog, glance_again, known


@contextmanager
def summed_up(step: Step) -> Iterator[None]:
    game = step.game
    standing, fielded = [each.id for each in able(game)], [key for key, each in game.squads.items() if in_play(each)]
    yield
    # Every side may read of the fallen, so one who is still hiding is left out.
    figures = [game.figures[key] for key in standing if key in game.figures and not game.figures[key].hidden]
    if fallen := [figure for figure in figures if not character(game, figure).able]:
        step.tell("auto.toll", figures=fallen)
    for squad in (game.squads[key] for key in fielded if key in game.squads and not in_play(game.squads[key])):
        step.tell("auto.squad-lost", squad=squad, status=say(f"status.{squad.status}"))


Pilot = Callable[[Callable[[], Game], str, list[str]], Iterator[str]]
"""A pilot takes a getter of its side's game, the side and its pieces' ids, and yields orders to play one by one."""

LINES_A_PIECE = 60  # an autopilot that goes round in circles must not hang the board
_WAR_QUESTIONS = ("clash", "split", "advance", "trap")


class SidesGame:
    """This caches a side's own game, which is rebuilt only after an order that may have taught the side something."""

    def __init__(self, step: Step, side: str, on_the_grid: bool) -> None:
        self._step, self._side, self._on_the_grid = step, side, on_the_grid
        self._game: Game | None = None
        self._fog: Fog | None = None
        self._rolls = len(step.tape.dice)

    def __call__(self) -> Game:
        if not self._game:
            self._fog = None if self._on_the_grid else fog(self._step.game, self._side)
            self._game = self._fog.game if self._fog else battle_at_a_glance(self._step.game, self._side)
        return self._game

    def real_order(self, words: str) -> Order:
        """Figures go by their real ids, but an enemy squad may not."""
        if self._on_the_grid:
            return parse_order(words)
        self()
        assert self._fog
        return self._fog.real_order(parse_order(words))

    def catch_up(self) -> None:
        """A glance shares the real records, so it stays true through an order that harms nobody and finds nobody.

        What a blow teaches of a sheet is put to use in the next turn.
        """
        seen, game, dice = self._game, self._step.game, self._step.tape.dice
        is_whole = seen and not self._fog and seen.battle is game.battle and len(seen.figures) == len(game.figures)
        rolled, self._rolls = [*islice(reversed(dice), max(0, len(dice) - self._rolls))], len(dice)
        if not (seen and is_whole):
            self._game = None
        elif not all(map(self._is_harmless, rolled)):
            self._game = glance_again(seen, game)

    def _is_harmless(self, slot: str) -> bool:
        """One of the side's own attacks does its harm by a further roll."""
        who, kind, *_ = slot.split()
        figure = self._step.game.figures.get(who)
        return kind in ("attack", "run") and figure is not None and figure.side == self._side


parse_order = lru_cache(maxsize=8192)(parse)


def play_turn(
    step: Step, side: str, pieces: list[str], pilot: Pilot, allows: Callable[[Order], bool] = lambda order: True
) -> int:
    """Play a pilot's orders and return how many were played. Any that is refused or not allowed is skipped."""
    known, played = SidesGame(step, side, pilot is grid.orders), 0
    hold_fire(step, pieces)
    attempts = _Attempts(step, side, in_a_row=pilot is grid.orders)
    lines = islice(pilot(known, side, pieces), LINES_A_PIECE * (len(pieces) + 1))
    for words in counted(lines, len(pieces), by=_piece_in):
        try:
            order = known.real_order(words)
        except Refusal:
            continue
        if allows(order):
            played += attempts.make(order, words)
            known.catch_up()
    hold_fire(step, [])
    return played


class _Attempts:
    """A checkpoint costs as much as the game is large, so orders that are seldom refused share one, `in_a_row`.

    A refusal rolls them all back, and those before it are played again, on the same dice.
    """

    def __init__(self, step: Step, side: str, *, in_a_row: bool) -> None:
        self._step, self._side, self._in_a_row = step, side, in_a_row
        self._roll_back: Callable[[], None] | None = None
        self._since: list[tuple[Order, str]] = []

    def make(self, order: Order, words: str) -> bool:
        if not (self._roll_back and self._in_a_row):
            self._roll_back, self._since = self._step.checkpoint(), []
        try:
            self._give(order, words)
        except Refusal:
            self._roll_back()
            self._roll_back = None
            for each in self._since:
                self._give(*each)
            return False
        self._since.append((order, words))
        return True

    def _give(self, order: Order, words: str) -> None:
        line = masked(words, as_numbered(words, self._step.game))
        self._step.tell("auto.order", facts={"side": self._side, "line": order.line}, to=self._side, line=line)
        self._step.obey(order)


def hold_fire(step: Step, pieces: list[str]) -> None:
    """A mover keeps its shot for the place that it has chosen, so it need not look for others on the way (G17)."""
    told = {each.who for each in step.save.answers}
    step.holding_fire = {key for key in pieces if key not in told and f"{key} fire" not in step.save.policies}


def _piece_in(words: str) -> str:
    """The autopilot's commands all name the piece first."""
    return words.partition(" ")[2].partition(" ")[0]


def answer(game: Game, question: Question, knowing: Callable[[Game, str], Game] = known) -> str:
    """A figure's answer rests only on itself and on who is in melee with it, so the real game serves for that."""
    if question.kind in _WAR_QUESTIONS or question.who not in game.figures:
        choice = war.answer(knowing(game, question.side), question)
    else:
        choice = grid.answer(game, question)
    return choice if question.free or choice in question.choices else question.choices[0]


@contextmanager
def answering(step: Step, is_ours: Callable[[Question], bool]) -> Iterator[None]:
    """Within this block the autopilot answers these questions, as well as those that it did already."""
    previous = step.pilot

    def pilot(question: Question) -> str | None:
        if question.side and is_ours(question):
            return answer(step.game, question)
        return previous(question) if previous else None

    step.pilot = pilot
    try:
        yield
    finally:
        step.pilot = previous


def pieces_of(game: Game, side: str) -> tuple[Pilot, list[str]]:
    """Return the pilot and the pieces for a side's turn. A battle under way comes before the war."""
    if game.battle and not game.battle.over and (figures := [k for k, v in game.figures.items() if v.side == side]):
        return grid.orders, figures
    return war.orders, [key for key, squad in game.squads.items() if squad.side == side]


def figures_up(game: Game) -> list[str]:
    return [each.id for each in able(game) if has_turn(game, each)]


def come_off_hold(step: Step, is_ours: Callable[[Figure], bool]) -> None:
    """The autopilot never waits on hold: it interrupts at the first chance, one side at a time."""
    ready = [each for each in free_holders(step.game) if is_ours(each)]
    if keys := [each.id for each in ready if each.side == ready[0].side]:
        step.attempt(parse_order(f"interrupt {','.join(keys)}"))


def before_round(game: Callable[[], Game], side: str, squads: list[str]) -> Iterator[str]:
    """Yield what a squad in a skirmish does before the next round is rolled: it gives out roles, or retreats."""

    def fighting() -> bool:
        return any(key in squads for each in game().skirmishes for key in (each.attacker, each.defender))

    for line in war.orders(game, side, squads):
        if parse_order(line).command.fights_round:
            return
        yield line
        if not fighting():
            return
