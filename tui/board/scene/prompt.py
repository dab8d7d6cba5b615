"""The lines over the footer: a lesson, the order being typed or aimed, a refusal, or what the seat waits for."""

from core.commands.parse import command_of
from core.gm.tutorial import current_lesson
from core.model.cell import Cell
from core.model.phrase import Atom, say
from core.model.seats import GM, called
from core.views.log import rerolls
from tui.board.controls.routing import Controls
from tui.board.model import Board
from tui.board.places import pieces_at
from tui.draw.grid.ground import features
from tui.draw.lines import blank, clipped, dot, flow, shorten, width_of, wrap
from tui.draw.picture import Line
from tui.draw.progress import draw_work
from tui.kit.dialog import fitted, paragraph, span
from tui.kit.frame import Box, Panel
from tui.kit.keyboard import key_label

MOST_LINES = 6


def prompt(controls: Controls, width: int, gist: list[Line]) -> list[Line]:
    """On a small screen the card's `gist` shares these lines, and gives way to a notice."""
    board, look = controls.board, controls.board.look
    lesson = _lesson(board, width)
    if working := board.status.working:
        return [*lesson, *gist, draw_work(working.progress, look, width)]
    if board.notice:
        notice = wrap([span(look, board.notice_text, "warning"), *_way_past(controls)], width)
        # A key may answer a question or approve an order, so a notice never hides either.
        kept = _status(controls, width) + gist if board.is_asked or board.proposal else []
        return lesson + clipped(notice, MOST_LINES, width, look) + kept
    status = clipped(_status(controls, width), MOST_LINES, width, look)
    if board.building and status:
        return status
    if board.proposal:
        return lesson + status + gist
    if len(gist) > 1 and len(status) == 1 and (gap := width - width_of(gist[-1] + status[0])) > 1:
        return [*lesson, *gist[:-1], gist[-1] + blank(gap) + status[0]]
    return lesson + gist + status


def prompt_panel(lines: list[Line], box: Box) -> Panel:
    """The lines stand next to the footer, which is where a command is typed."""
    return Panel(box, [blank(1)] * (box.height - len(lines)) + [blank(1) + line for line in lines])


def has_lessons(board: Board) -> bool:
    return bool(board.session and board.session.game.lessons and not board.editing)


def _status(controls: Controls, width: int) -> list[Line]:
    board, look, order = controls.board, controls.board.look, controls.board.order
    if typed := board.command_line:
        helps = [typed.grammar(), [] if board.forecast.preview.told else typed.candidates()]
        ellipsis = look.theme.glyph("ellipsis")
        return flow([shorten(each, width, ellipsis) for each in helps if each], width, between=blank(3))
    if board.dialog and board.order.typing:
        return [fitted(look, _order(board, board.whole(board.order.typing)), width)]
    if order.aiming:
        return wrap(
            _order(board, board.whole(order.aiming.draft_at(board.view, board.selection.cursor).line)), width, 2
        )
    if order.earlier:
        return wrap(_order(board, board.whole(""), f"; {look.theme.glyph('ellipsis')}"), width, 2)
    if order.picking:
        return paragraph(look, look.lang.word(order.picking.prompt), width, "key")
    if board.history.step is not None:
        return paragraph(look, look.lang("amend.looking-back", step=board.history.step), width, "muted")
    if board.is_asked:
        return []
    if waiting := board.proposal:
        asks = look.lang("desk.asks", seat=called(board.game, waiting.seat))
        return wrap(
            [span(look, f"{asks} ", "warning"), *_after_prompt(board, board.shown_waiting(waiting.line))], width, 2
        )
    if board.trouble:
        return paragraph(look, look.lang.word(board.trouble), width, "bad")
    if board.building:
        return _building(controls, width)
    return _spoilt(controls, width) + _awaited(board, width) + _benny(board, width)


def _way_past(controls: Controls) -> Line:
    look, keys = controls.board.look, controls.force.keys
    if not (keys and controls.force.way_past):
        return []
    return [span(look, " " + look.lang("build.forces", key=key_label(look, keys[0])), "key")]


def _building(controls: Controls, width: int) -> list[Line]:
    """Say what is under the editor's cursor, and what to do next."""
    board, look = controls.board, controls.board.look
    keys = {action.id: key_label(look, action.footer_keys) for action in controls.offers.actions}
    advice = [[span(look, look.lang.word(each), "good")] for each in controls.tools.advice(keys)]
    cursor, battle = board.selection.cursor, board.view.battle
    if isinstance(cursor, Cell) and battle:
        here = [str(cursor), *(board.view.figures[key].name for key in pieces_at(board.view, cursor))]
        here += [look.lang(f"sign.{feature}") for feature in features(board.view).get(cursor, ())]
        advice.insert(0, [span(look, ", ".join(here))])
    return flow(advice, width, between=dot(look))


def _lesson(board: Board, width: int) -> list[Line]:
    lesson = current_lesson(board.session.game) if board.session else None
    return paragraph(board.look, board.look.lang.word(lesson), width, "good") if lesson else []


def _order(board: Board, line: str, more: str = "") -> Line:
    return _after_prompt(board, board.shown(line) + more)


def _after_prompt(board: Board, text: str) -> Line:
    return [span(board.look, f"{board.look.theme.glyph('prompt')} {text}", "key")]


def _spoilt(controls: Controls, width: int) -> list[Line]:
    look, lang = controls.board.look, controls.board.look.lang
    if not controls.board.status.spoilt:
        return []
    key = key_label(look, controls.offers.first_keys.get("queue", ":"))
    told = (
        lang("readiness.impossible", order=controls.board.shown_waiting(order.line), why=lang.refusal(why), key=key)
        for order, why in controls.board.status.spoilt
    )
    return [line for text in told for line in paragraph(look, text, width, "bad")]


def _awaited(board: Board, width: int) -> list[Line]:
    """Say whose answer the table waits for, or else which orders of this player's side wait for the GM."""
    look, lang = board.look, board.look.lang
    if awaited := _answerers(board):
        return [fitted(look, [span(look, lang("desk.waiting-for", who=awaited), "warning")], width)]
    if board.seat.is_gm:
        return []
    spoilt = [order for order, _ in board.status.spoilt]
    waiting = {
        "desk.yours-wait": [each.line for each in board.access.proposals() if each not in spoilt],
        "desk.teammates-wait": board.access.teammates_orders(),
    }
    told = [lang(key, orders=[*map(board.shown_waiting, orders)]) for key, orders in waiting.items() if orders]
    return [fitted(look, [span(look, text, "warning")], width) for text in told]


def _benny(board: Board, width: int) -> list[Line]:
    """The step that a benny has settled again may be so long that the reroll has scrolled away."""
    look, latest = board.look, board.news.latest
    if not (latest and latest.command and (command := command_of(latest.command)) and command.replays):
        return []
    return [line for each in rerolls(latest) for line in paragraph(look, look.lang.word(each), width, "good")]


def _answerers(board: Board) -> list[Atom]:
    return [say("desk.the-gm") if seat == GM.id else called(board.game, seat) for seat in board.access.waiting_for]
