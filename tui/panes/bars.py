"""The lines above and below the panes: the header, the prompt, and the footer with the keys that work now."""

from functools import lru_cache

from rich.segment import Segment

from core.model.cell import Cell
from core.table.seats import GM
from core.table.talk import called
from core.tutorial import lesson_in_hand
from tui.actions import Action
from tui.controls.keys import Controls
from tui.dialogs.dialog import Hint, fitted, span
from tui.draw.grid.ground import features
from tui.draw.header import draw_header
from tui.draw.lines import dot, joined, wrap
from tui.draw.picture import Line, Look
from tui.editor.keys import FANS, KEYS
from tui.keyboard import key_label
from tui.looking.pointing import pieces_at
from tui.panes.forecast import forecast
from tui.panes.summary import summary
from tui.state import Board

PROMPT_LINES = 2
MOST_PROMPT_LINES = 5
MARGIN = Segment(" ")


def header(board: Board, width: int) -> Line:
    look, lang, trouble = board.look, board.look.lang, board.trouble
    status = []
    if waiting := len(board.access.proposals()):
        status.append(span(look, lang("desk.waiting", n=waiting), "warning"))
    if board.table:
        guests = sum(n for seat, n in board.table.table.present().items() if seat != board.seat.id)
        status.append(span(look, lang("desk.at-table", n=guests), "good" if guests else "muted"))
    if board.seat.is_gm:
        status.append(span(look, lang("board.not-saved" if trouble else "board.saved"), "bad" if trouble else "muted"))
    elif board.seat.id != board.side:
        status.append(span(look, lang("board.list", items=[called(board.game, board.seat.id)]), "key"))
    return draw_header(board.view, look, width, joined(([each] for each in status), dot(look)))


def prompt(controls: Controls, width: int) -> list[Line]:
    """Two lines, and more only for what must be read whole."""
    board = controls.board
    look, notice = board.look, board.notice
    if notice and not (board.dialog and board.dialog.beside_map):
        lines = wrap([span(look, board.notice_text, "warning"), *_way_past(controls)], width)
    elif typed := board.command_line:
        lines = [fitted(look, typed.grammar(), width), fitted(look, forecast(board, None) or typed.candidates(), width)]
    elif board.dialog and board.typing:
        lines = [fitted(look, _order(look, board.typing), width)]
    elif board.aiming:
        order = _order(look, board.aiming.draft_at(board.view, board.cursor).line)
        lines = wrap(joined([order, forecast(board, board.objection)], dot(look)), width, 2)
    elif board.picking:
        lines = wrap([span(look, look.lang.word(board.picking.prompt), "key")], width)
    elif board.past is not None:
        lines = wrap([span(look, look.lang("amend.looking-back", step=board.past), "muted")], width)
    elif board.is_asked:
        lines = _question(board, width)
    elif board.proposal:
        lines = _proposal(board, width)
    elif board.trouble:
        lines = wrap([span(look, look.lang.word(board.trouble), "bad")], width)
    elif board.building:
        lines = _building(controls, width)
    else:
        return _lesson(board, width) + _awaited(board, width) + summary(board, controls.offers, width)
    return (lines + [[]] * PROMPT_LINES)[: max(PROMPT_LINES, min(len(lines), MOST_PROMPT_LINES))]


def footer(controls: Controls, width: int) -> tuple[Line, list[tuple[int, str]]]:
    """With the column at which each key's words end, for the mouse."""
    board, look = controls.board, controls.board.look
    if board.command_line:
        return [span(look, ":", "key"), *board.command_line.editor.draw(look, width - 1)], []
    if board.dialog:
        forcing = [(key, "control.force-it") for key in controls.force.keys[:1] if controls.force.way_past]
        return hint_line(look, (*forcing, *board.dialog.hints()), width)
    hints = [(_keys_of(action), action.label) for action in controls.offers.in_footer()]
    if board.view.battle and board.view.battle.over:
        hints = [(key, "turnbar.aftermath" if words == "control.aftermath" else words) for key, words in hints]
    if board.aiming:
        hints = [hint for hint in hints if hint[1] != "control.next-target" or board.aiming.aims.targets]
    if board.pane == "log" and not board.aiming and not board.is_asked and not board.proposal:
        hints = [hints[0], ("enter", "hint.explain"), ("up down", "hint.scroll"), ("escape", "hint.back")]
        hints[3:3] = [("e", "amend.hint")] * bool(board.session and not board.building)
    return hint_line(look, tuple(hints), width)


@lru_cache(maxsize=32)
def hint_line(look: Look, hints: tuple[Hint, ...], width: int) -> tuple[Line, list[tuple[int, str]]]:
    """As many as fit whole."""
    line: Line = []
    ends = []
    for key, words in hints:
        hint = [span(look, key_label(look, key), "key"), span(look, f" {look.lang(words).lower()}  ", "muted")]
        if Segment.get_line_length(line + hint) - 2 <= width:
            line += hint
            ends.append((Segment.get_line_length(line), key))
    return line, ends


def _keys_of(action: Action) -> str:
    """A fan of keys is written short, unless they are the user's own."""
    usual = any(tools.get(action.id) == " ".join(action.keys) for tools in KEYS.values())
    return FANS[action.id] if usual and action.id in FANS else next(iter(action.keys), "")


def _way_past(controls: Controls) -> Line:
    look, keys = controls.board.look, controls.force.keys
    if not (keys and controls.force.way_past):
        return []
    return [span(look, " " + look.lang("build.forces", key=key_label(look, keys[0])), "key")]


def _building(controls: Controls, width: int) -> list[Line]:
    """What is under the cursor, and what to do next."""
    board, look = controls.board, controls.board.look
    keys = {action.id: key_label(look, _keys_of(action)) for action in controls.offers.actions}
    advice = joined(([span(look, look.lang.word(each), "good")] for each in controls.tools.advice(keys)), dot(look))
    cursor, battle = board.cursor, board.view.battle
    if isinstance(cursor, Cell) and battle:
        here = [str(cursor), *(board.view.figures[key].name for key in pieces_at(board.view, cursor))]
        here += [look.lang(f"sign.{feature}") for feature in features(board.view).get(cursor, ())]
        advice = joined([[span(look, ", ".join(here))], advice], dot(look))
    return wrap(advice, width)


def _lesson(board: Board, width: int) -> list[Line]:
    lesson = lesson_in_hand(board.session.game) if board.session else None
    return wrap([span(board.look, board.look.lang.word(lesson), "good")], width) if lesson else []


def _order(look: Look, line: str) -> Line:
    return [span(look, f"{look.theme.glyph('prompt')} {line}", "key")]


def _proposal(board: Board, width: int) -> list[Line]:
    look, waiting = board.look, board.proposal
    assert waiting
    order = [
        span(look, look.lang("desk.asks", seat=called(board.game, waiting.seat)) + " ", "warning"),
        *_order(look, waiting.line),
    ]
    return wrap(order, width, 2) + wrap(forecast(board, board.objection), width)


def _awaited(board: Board, width: int) -> list[Line]:
    """Whose answer the table waits for, or else a player's own orders that wait for the GM."""
    look, lang = board.look, board.look.lang
    if awaited := _answerers(board):
        return [fitted(look, [span(look, lang("desk.waiting-for", who=awaited), "warning")], width)]
    if board.seat.is_gm or not (mine := board.access.proposals()):
        return []
    return [fitted(look, [span(look, lang("desk.yours-wait", orders=[each.line for each in mine]), "warning")], width)]


def _answerers(board: Board) -> list[str]:
    return [board.look.lang("desk.the-gm") if seat == GM.id else seat for seat in board.access.waiting_for]


def _question(board: Board, width: int) -> list[Line]:
    look, asked = board.look, board.view.question
    assert asked
    choices: Line = []
    for n, choice in enumerate(asked.choices):
        words = look.lang(f"choice.{choice}")
        choices.append(span(look, f"[{words}]", "cursor") if n == board.choice else span(look, f" {words} "))
        choices.append(span(look, " "))
    if board.seat.is_gm and board.table and (players := [seat for seat in board.access.waiting_for if seat != GM.id]):
        choices.append(span(look, look.lang("desk.also-asked", who=players), "muted"))
    return [*wrap([span(look, f"{asked.text} ({asked.rule})", "key")], width), *wrap(choices, width)]
