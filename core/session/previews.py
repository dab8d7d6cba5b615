"""What an order would do, and what a piece can do, with nothing changed and no die shown."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from core.commands.compound import open_ended
from core.commands.grammar import Command, Effect
from core.commands.order import Order
from core.commands.parse import command_of
from core.commands.preview import preview_of
from core.commands.reading.line import read_order
from core.model.base import Named
from core.model.errors import Refusal
from core.model.game import Game
from core.model.preview import Aims, Preview
from core.session.play import as_order, obey, play


def preview(game: Game, order: Order | str, *, plans: bool = True, me: Sequence[Named] = ()) -> Preview:
    """An order that cannot be read has an empty preview, and so has `auto` if the autopilot `plans` nothing."""
    if isinstance(order, str) and order.isalpha() and not (me or command_of(order)):
        return Preview()  # One word cannot say both who acts and how, and the reader of sentences is slow to load.
    with suppress(Refusal):
        order = order if isinstance(order, Order) else read_order(game, order, me=me)
        inner = order.unwrapped().order
        if inner.command.autopilot:
            from core.autopilot.plan import overview, plan  # loaded late, so the board opens sooner

            return overview(plan(game, inner.line)) if plans else Preview()
        if inner.inner and inner.inner.unwrapped().order.has_odds:
            order = inner.inner  # `odds` shows what the order after it would
        return preview_of(game, order, obey)
    return Preview()


def objection(game: Game, order: Order | str) -> Refusal | None:
    """Say why the order would be refused. It is really played, so this and the rules cannot disagree."""
    try:
        order = as_order(game, order)
        order.on(game)
        if order.command.effect is not Effect.HISTORY and not order.amends:
            # The board's own turn refuses nothing, and would take long to think through.
            play(replace(game, table=replace(game.table, solo=None)) if game.table.solo else game, order)
    except Refusal as refusal:
        return refusal
    return None


def after(game: Game, line: str) -> Game:
    """Give the board on which the order's next part is aimed. Where the dice decide that, it is the present one."""
    with suppress(Refusal):
        order = as_order(game, line)
        return open_ended(game, order.parts or [order], obey) or game.copy()
    return game.copy()


def aims(game: Game, command: Command, piece: Named, *others: Named) -> Aims:
    """Find what the command can be aimed at. Raises the Refusal if the piece, or all of a crowd, cannot do it."""
    if not command.aims:
        return Aims()
    if not others or not command.crowd:
        return command.aims(game, piece)
    found, refusals = list[Aims](), list[Refusal]()
    for each in (piece, *others):
        try:
            found.append(command.aims(game, each))
        except Refusal as refusal:
            refusals.append(refusal)
    if not found:
        raise refusals[0]
    return _pooled(game, found)


def _pooled(game: Game, found: list[Aims]) -> Aims:
    """The target that most can attack comes first. Only what nobody gets to at a walk makes the order a run."""
    targets = Counter(target for each in found for target in each.targets)
    reach = dict.fromkeys(place for each in found for place in each.reach)
    pointed = {
        (n, game.figures[key].cell) for n, each in enumerate(found) for key in each.targets if key in game.figures
    }
    walked = {*reach, *(cell for n, cell in pointed if cell not in found[n].stretch)}
    stretch = dict.fromkeys(place for each in found for place in each.stretch if place not in walked)
    return Aims([target for target, _ in targets.most_common()], [*reach], [*stretch])
