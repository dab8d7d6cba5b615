"""A compound order: its parts are checked against the board as they are meant to leave it, and then played.

The check rolls no real die, so a refusal gives no roll away. Once the play has begun nothing is taken back: a part
that the dice have made impossible is dropped, with all that follow it.
"""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from core.commands.grammar import Effect
from core.commands.order import Call, Given, Order
from core.model.base import Named
from core.model.errors import AgainstRules, Ambiguous, NobodySighted, NotUnderstood, Refusal
from core.model.game import Game
from core.model.grid import Figure
from core.model.phrase import Name, say
from core.model.war import Squad
from core.rules.foresight import Foresight, Unforeseeable
from core.rules.step import GM, Reader, Step

MOST_PARTS = 12


class Declaration(Struct):
    """What a figure must declare before its first action, for the rest of the order to be legal (G2, G7)."""

    figure: str
    actions: int
    run: bool = False

    @property
    def line(self) -> str:
        return f"declare {self.figure} {self.actions}{' run' * self.run}"


class Stage(Struct):
    """One part, with the board that it is expected to find."""

    order: Order
    game: Game | None = None  # None where that hangs on the dice
    declares: Declaration | None = None


class Plan(Struct):
    stages: list[Stage]
    refusal: Refusal | None = None  # of the last stage that has a board
    after: Game | None = None


def foresee(game: Game, parts: Sequence[Order], reader: Reader) -> Plan:
    """Walk through the parts on a copy. Each time one lacks a declaration, begin again with it."""
    stages = [Stage(part) for part in parts]
    while True:
        step, openers = Foresight(game, reader), dict[str, Stage]()
        try:
            return Plan(stages, after=_walk(step, stages, openers))
        except Refusal as refusal:
            if not (_declare_more(refusal, openers) or _keep_the_move(refusal, openers)):
                return Plan(stages, refusal.with_traceback(None))


def play_parts(step: Step, parts: Sequence[Order]) -> None:
    plan = foresee(step.game, parts, step.reader)
    if plan.refusal:
        raise plan.refusal
    for n, stage in enumerate(plan.stages):
        step.holding_fire = _yet_to_act(step.game, parts[n + 1 :])
        if not n:
            _obey(step, stage)
        elif not (_has_arrived(step.game, parts[n - 1]) or _attacks_the_goal(step.game, parts[n - 1], stage.order)):
            _drop(step, parts, n, None)
            break
        elif refusal := _try(step, stage):
            _drop(step, parts, n, refusal)
            break
    step.holding_fire = set()


def open_ended(game: Game, parts: Sequence[Order], reader: Reader) -> Game | None:
    """Give the board that one more part would be aimed on, with all that the order could still declare for it."""
    after = foresee(game, parts, reader).after
    for key, figure in after.figures.items() if after else ():
        turn = figure.turn
        if turn.actions and key in game.figures and not game.figures[key].turn.actions and not turn.aiming:
            turn.declared, turn.running = max(turn.declared, turn.actions + 1), True
            turn.done = turn.done if turn.spent else None
    return after


def _yet_to_act(game: Game, parts: Sequence[Order]) -> set[str]:
    """A figure that has been told what to do with its action takes no prepared shot on the way (G17)."""
    found = set()
    for part in parts:
        with suppress(Refusal):
            if not part.unwrapped().order.command.free and (actor := _actor(game, part)):
                found.add(actor.id)
    return found


def _walk(step: Foresight, stages: list[Stage], openers: dict[str, Stage]) -> Game | None:
    """`openers` is filled with the stage in which each figure takes its first action, or until then moves."""
    _require_joinable([stage.order for stage in stages])
    for stage in stages:
        stage.game = None
    with suppress(Unforeseeable):
        for stage in stages:
            stage.game = step.game.copy()
            try:
                _foresee_part(step, stage, openers)
            except (NobodySighted, Ambiguous):
                if stage is stages[0] or not stages[0].game:
                    raise
                # If the words were clear when they were given, only the play can tell whom they will find.
                _call(stages[0].game, stage.order)
                raise Unforeseeable from None
        return step.game
    for stage in stages:
        if not stage.game:
            stage.order.on(step.game)
    return None


def _foresee_part(step: Foresight, stage: Stage, openers: dict[str, Stage]) -> None:
    actor = _actor(step.game, stage.order)
    if stage.declares:
        step.obey(stage.declares.line)
        stage.game = step.game.copy()
    if stage.order.command.autopilot:
        raise Unforeseeable
    idle = isinstance(actor, Figure) and not actor.turn.actions
    step.hope_for(actor, stage.order)
    if idle and isinstance(actor, Figure) and (actor.turn.actions or actor.turn.spent):
        openers[actor.id] = stage
    if not _has_arrived(step.game, stage.order):
        raise Unforeseeable


def _require_joinable(parts: Sequence[Order]) -> None:
    if len(parts) > MOST_PARTS:
        raise NotUnderstood("compound.too-long", most=MOST_PARTS)
    for part in parts:
        command = part.unwrapped().order.command
        if command.effect in (Effect.HISTORY, Effect.LOOK) or command.alone:
            raise NotUnderstood("compound.alone", command=command.name)


def _declare_more(refusal: Refusal, openers: dict[str, Stage]) -> bool:
    """Say whether the refusal was for want of a declaration that can still be made, and if so make it."""
    key, who = refusal.phrase.key, _refused(refusal)
    more = key in ("grid.no-action", "afflicted.no-move-and-act")
    if not (more or key == "move.run-undeclared") or not (opener := openers.get(who)) or not opener.game:
        return False
    turn = opener.game.figures[who].turn
    had = opener.declares or Declaration(who, turn.declared, turn.running and turn.run is None)
    opener.declares = Declaration(who, had.actions + more, had.run or not more)
    return opener.declares != had and opener.declares.actions <= MOST_PARTS


def _keep_the_move(refusal: Refusal, openers: dict[str, Stage]) -> bool:
    """One who shoots and then moves does without the edges that would cost him the move."""
    if refusal.phrase.key != "grid.move-over" or not (opener := openers.get(_refused(refusal))):
        return False
    order = opener.order
    flags = [Given(param, "") for param in order.command.params if param.name == "then_move"]
    if not flags or flags[0] in order.given:
        return False
    opener.order = replace(order, given=(*order.given, *flags))
    return True


def _refused(refusal: Refusal) -> str:
    who = refusal.phrase.args.get("who")
    return who.id if isinstance(who, Name) else ""


def _actor(game: Game, order: Order) -> Named | None:
    """Find the first piece that the order is given to. Raises the Refusal."""
    call = _call(game, order)
    return call.arguments[call.command.actor.name][0] if call.command.actor else None


def _call(game: Game, order: Order) -> Call:
    return order.unwrapped().order.on(game)


def _has_arrived(game: Game, order: Order) -> bool:
    """What follows a move was meant to be done from the end of it. A crowd only heads for its place."""
    with suppress(Refusal):  # a squad may have merged on arriving
        call = _call(game, order)
        if call.command.moves and not call.for_crowd:
            pieces, way = (call.arguments[param.name] for param in call.command.params[:2])
            return all(each.zone == way[-1].id if isinstance(each, Squad) else each.cell == way[-1] for each in pieces)
    return True


def _attacks_the_goal(game: Game, march: Order, following: Order) -> bool:
    """A squad that is stopped by the very enemy whom it was sent to attack still attacks."""
    with suppress(Refusal):
        way, enemy = _call(game, march).arguments.get("zones"), _call(game, following).arguments.get("enemy")
        return bool(way and isinstance(enemy, Squad) and enemy.zone == way[-1].id)
    return False


def _obey(step: Step, stage: Stage) -> None:
    if stage.declares:
        step.obey(stage.declares.line)
    step.obey(stage.order)


def _try(step: Step, stage: Stage) -> Refusal | None:
    """Play a later part, or say what has made it impossible. A bad answer to its question is still refused."""
    try:
        stage.order.on(step.game)
    except Refusal as refusal:
        return refusal
    answered = len(step.tape.answers)
    roll_back = step.checkpoint()
    try:
        _obey(step, stage)
    except AgainstRules as refusal:
        if len(step.tape.answers) > answered:
            raise
        roll_back()
        return refusal
    return None


def _drop(step: Step, parts: Sequence[Order], first: int, refusal: Refusal | None) -> None:
    """The cause was found in the real game, so only the GM reads it, unless it is what the side sees for itself."""
    side = None
    for part in parts:
        with suppress(Refusal):
            side = side or getattr(_actor(step.game, part), "side", None)
    rest = [say(f"verb.{part.unwrapped().order.command.name}") for part in parts[first:]]
    step.tell("compound.dropped" if refusal else "compound.stopped-short", to=side or GM, rest=rest)
    if refusal:
        reader = side if side and isinstance(refusal, NobodySighted) else GM
        step.tell("compound.cause", refusal.rule, to=reader, cause=refusal.phrase)
