"""A seat's line, judged by its rights and by its own known game. So no refusal from here can give a secret away."""

from msgspec import Struct
from msgspec.structs import replace

from core.commands.grammar import Command, Effect, Form, Right
from core.commands.kinds import pieces
from core.commands.order import Call, Order, compound
from core.commands.parse import parse
from core.commands.questions import open_question
from core.commands.reading.line import read_order
from core.commands.translate import as_numbered
from core.commands.usage import usage_gap
from core.gm.replies import is_reply, valid_reply
from core.gm.talk import MOST_PROPOSALS
from core.model.base import Named
from core.model.errors import NotUnderstood
from core.model.game import Game
from core.model.players import Proposal
from core.model.seats import Seat
from core.rules.grid.initiative.lineup import deal_under_way, named
from core.rules.grid.whose_turn import is_free_time
from core.rules.ownership import owns
from core.session import previews
from core.session.failures import refusing_discreetly
from core.session.outlooks import Outlooks
from core.session.rewind import benny
from core.store.history import History

LONGEST_LINE = 500
_ORDERS = (Right.ORDER, Right.TURN)

_INVISIBLE = "\t\u061c\u200e\u200f"
"""A game file may hold these, but a player has no need of them."""


class Vetted(Struct):
    own: Order  # in the seat's words, for its side's game
    real: Order  # for the real game
    needs_leave: bool = False  # it waits for the GM even when orders are direct


def may(game: Game, seat: Seat, command: Command) -> bool:
    right = command.right
    barred = seat.watches or _is_gms(game, command) or (right in _ORDERS and game.table.orders == "off")
    return seat.is_gm or not barred


def _is_gms(game: Game, command: Command) -> bool:
    """Where whole sides take turns, only the GM ends one."""
    return command.right is Right.GM or (command.ends_turn and not goes_by_cards(game))


def goes_by_cards(game: Game) -> bool:
    return bool(game.battle and game.battle.deal) and not is_free_time(game)


def may_answer(outlooks: Outlooks, seat: Seat) -> bool:
    """Say whether a question is open, and all that it asks about is the seat's."""
    if not (asked := open_question(outlooks.saved)):
        return False
    if seat.side is None:
        return True
    known = outlooks.fog(seat.side).game
    return asked.side == seat.side and all(owns_id(known, seat, key) for key in asked.pieces)


def owns_id(game: Game, seat: Seat, key: str) -> bool:
    piece = game.figures.get(key) or game.squads.get(key) or game.heroes.get(key)
    return piece is not None and owns(game, seat, piece)


def proposals_of(game: Game, seat: Seat) -> list[Proposal]:
    """A seat's own orders are numbered among themselves, and are in its own words."""
    waiting = game.save.proposals if game.save else []
    if seat.is_gm:
        return list(waiting)
    own = (each for each in waiting if each.seat == seat.id)
    return [replace(each, number=n, line=each.words) for n, each in enumerate(own, 1)]


def benny_chances(outlooks: Outlooks, history: History, seat: Seat) -> list[tuple[str, str]]:
    chances = benny.chances(outlooks.saved, history)
    if seat.side is None or not chances:
        return chances
    if (latest := history.settled()) and any(event.facts.get("secret") for event in latest.entry().events):
        return []
    return [(who, kind) for who, kind in chances if owns_id(outlooks.fog(seat.side).game, seat, who)]


def read_for(outlooks: Outlooks, seat: Seat, words: str) -> Order:
    """Read a player's words by what his side knows."""
    assert seat.side
    if len(words) > LONGEST_LINE:
        raise NotUnderstood("refused.long-line", most=LONGEST_LINE)
    asked = open_question(outlooks.saved) if may_answer(outlooks, seat) else None
    with refusing_discreetly():
        known = outlooks.fog(seat.side).game
        order = read_order(known, words, asked, self_of(known, seat))
    is_speech = any(each.param.form is Form.REST for each in order.given)
    return order if is_speech else replace(order, line=as_numbered(order.line, known))


def self_of(known: Game, seat: Seat) -> list[Named]:
    """`I` is the player's one hero, or failing a hero his one piece."""
    own = {piece.id: piece for piece in pieces(known).values() if owns(known, seat, piece)}.values()
    heroes = [piece for piece in own if (getattr(piece, "sheet", None) or piece.id) in known.heroes]
    return found if len(found := heroes or [*own]) == 1 else []


def vet(outlooks: Outlooks, history: History, seat: Seat, words: str) -> Vetted:
    """Judge the line of any seat but the GM. Raises a Refusal that is fit for that seat to read."""
    assert seat.side
    if seat.watches:
        raise NotUnderstood("seat.only-watches")
    order = read_for(outlooks, seat, words)
    with refusing_discreetly():
        if order.parts:
            return _vet_parts(outlooks, seat, order)
        _require_right(outlooks.saved, seat, order)
        command, fog = order.command, outlooks.fog(seat.side)
        call = _as_a_players(fog.game, order)
        if command.withdraws:
            return Vetted(order, parse(_withdrawal(outlooks.saved, seat, call.arguments["which"])))
        if command.answers:
            _check_answer(outlooks, seat, call)  # A side's own game has no open question to try it on.
            return Vetted(order, fog.by_real_ids(call))
        _check_actor(fog.game, seat, call)
        if command.replays:
            _check_benny(fog.game, benny_chances(outlooks, history, seat), call)
        if refusal := previews.objection(fog.game, order):
            raise refusal
        if command.right is Right.TURN and not command.out_of_turn and proposals_of(outlooks.saved, seat):
            raise NotUnderstood("deal.orders-wait")
        if command.right is Right.ORDER:
            _check_room(proposals_of(outlooks.saved, seat), order.line)
        return Vetted(order, fog.by_real_ids(call), bool(command.needs_leave and command.needs_leave(call.arguments)))


def _vet_parts(outlooks: Outlooks, seat: Seat, order: Order) -> Vetted:
    """Every part names only what the side knows now, since a piece that is yet to be has no real id."""
    assert seat.side
    fog, calls = outlooks.fog(seat.side), list[Call]()
    for part in order.parts:
        command = part.command
        _require_right(outlooks.saved, seat, part)
        if command.right is Right.TALK or command.effect is not Effect.STEP:
            raise NotUnderstood("compound.alone", command=command.name)
        calls.append(_as_a_players(fog.game, part))
        if command.ends_turn and part is not order.parts[-1]:
            raise NotUnderstood("compound.next-last")
        _check_actor(fog.game, seat, calls[-1])
    _require_right(outlooks.saved, seat, order)
    if refusal := previews.objection(fog.game, order):
        raise refusal
    _check_room(proposals_of(outlooks.saved, seat), order.line)
    needs_leave = any(call.command.needs_leave and call.command.needs_leave(call.arguments) for call in calls)
    return Vetted(order, compound([*map(fog.by_real_ids, calls)]), needs_leave)


def _require_right(game: Game, seat: Seat, order: Order) -> None:
    if invisible := next((char for char in order.line if char in _INVISIBLE), None):
        raise NotUnderstood("refused.control", code=f"U+{ord(invisible):04X}")
    if _is_gms(game, order.command):
        raise NotUnderstood("seat.gms-command", command=order.command.name)
    if not may(game, seat, order.command):
        raise NotUnderstood("seat.orders-off")


def _as_a_players(known: Game, order: Order) -> Call:
    """The GM's words are refused, and a refusal that quotes the grammar leaves them out."""
    try:
        call = order.on(known)
    except NotUnderstood as refusal:
        if "usage" in refusal.phrase.args:
            refusal.phrase.args["usage"] = usage_gap(order.command.for_players())
        raise
    if ruling := next((each.param.word for each in order.given if each.param.ruling), None):
        raise NotUnderstood("seat.gms-word", word=ruling)
    return replace(call, arguments=order.command.pin(known, call.arguments)) if order.command.pin else call


def _check_room(waiting: list[Proposal], line: str) -> None:
    if len(waiting) >= MOST_PROPOSALS:
        raise NotUnderstood("seat.queue-full", most=MOST_PROPOSALS)
    if same := next((each for each in waiting if each.words == line), None):
        raise NotUnderstood("seat.waits-already", number=same.number)


def _check_actor(known: Game, seat: Seat, call: Call) -> None:
    """Refuse unless the piece, or the turn that is to end, is the seat's, and the GM has not frozen the table."""
    if call.command.ends_turn:
        _check_turn(known, seat)
    elif call.command.right is not Right.TALK:
        _check_owner(known, seat, call)
    if call.command.free and known.battle and known.battle.frozen:
        raise NotUnderstood("roam.is-frozen")


def _check_owner(known: Game, seat: Seat, call: Call) -> None:
    first = call.arguments[call.command.params[0].name]
    if call.command.right is Right.OWN and isinstance(first, str) and not owns_id(known, seat, first):
        raise NotUnderstood("seat.not-yours", piece=pieces(known).get(first, first))
    for given in (first, *(call.arguments.get(param.name) for param in call.command.params if param.owned)):
        for piece in given if isinstance(given, list) else [given]:
            if isinstance(piece, Named) and not owns(known, seat, piece):
                raise NotUnderstood("seat.not-yours", piece=piece)


def _check_turn(known: Game, seat: Seat) -> None:
    up = named(known, deal_under_way(known).up)
    if not up or not all(owns(known, seat, each) for each in up):
        raise NotUnderstood("deal.not-your-turn")


def _check_answer(outlooks: Outlooks, seat: Seat, call: Call) -> None:
    asked, given = open_question(outlooks.saved) if may_answer(outlooks, seat) else None, call.arguments
    if not asked or not is_reply(asked, given["who"], given["kind"]):
        raise NotUnderstood("seat.not-asked")
    valid_reply(asked, given["choice"])


def _check_benny(known: Game, chances: list[tuple[str, str]], call: Call) -> None:
    who, kind = call.arguments["who"], call.arguments.get("kind")
    if not any(pieces(known).get(payer) is who and kind in (None, rolled) for payer, rolled in chances):
        raise NotUnderstood("seat.no-benny", who=who)


def _withdrawal(game: Game, seat: Seat, which: int | str) -> str:
    assert game.save
    own = [each for each in game.save.proposals if each.seat == seat.id]
    if not own:
        raise NotUnderstood("seat.none-waiting")
    if not isinstance(which, int) or which > len(own):
        raise NotUnderstood("seat.no-such-order", number=which, numbers=[*range(1, len(own) + 1)])
    return f"reject {own[which - 1].number}"
