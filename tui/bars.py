"""The lines above and below the panes: the header, the prompt, and the footer with the keys that work now."""

from functools import lru_cache

from rich.segment import Segment

from core.errors import Refusal
from core.tutorial import lesson_in_hand
from tui.controls import Controls
from tui.dialogs.dialog import Hint, fitted, span
from tui.draw.header import draw_header
from tui.draw.lines import dot, joined, wrap
from tui.draw.picture import Line, Look
from tui.forecast import forecast
from tui.keyboard import key_label
from tui.state import Board
from tui.summary import summary

PROMPT_LINES = 2
MOST_PROMPT_LINES = 5
MARGIN = Segment(" ")


def header(board: Board, width: int) -> Line:
    look, trouble = board.look, board.session.trouble
    status = span(look, look.lang("board.not-saved" if trouble else "board.saved"), "bad" if trouble else "muted")
    return draw_header(board.view, look, width, [status])


def prompt(controls: Controls, width: int) -> list[Line]:
    """Two lines, and more only for what must be read whole."""
    board = controls.board
    look, notice = board.look, board.notice
    if notice and not (board.dialog and board.dialog.beside_map):
        text = look.lang.refusal(notice) if isinstance(notice, Refusal) else look.lang.word(notice)
        lines = wrap([span(look, text, "warning")], width)
    elif typed := board.command_line:
        lines = [fitted(look, typed.grammar(), width), fitted(look, forecast(board, None) or typed.candidates(), width)]
    elif board.dialog and board.typing:
        lines = [fitted(look, _order(look, board.typing), width)]
    elif board.aiming:
        order = _order(look, board.aiming.draft_at(board.view, board.cursor).line)
        lines = wrap(joined([order, forecast(board, board.objection)], dot(look)), width, 2)
    elif board.view.question:
        lines = _question(board, width)
    elif board.session.trouble:
        lines = wrap([span(look, look.lang.word(board.session.trouble), "bad")], width)
    else:
        return _lesson(board, width) + summary(board, controls.offers, width)
    return (lines + [[]] * PROMPT_LINES)[: max(PROMPT_LINES, min(len(lines), MOST_PROMPT_LINES))]


def footer(controls: Controls, width: int) -> tuple[Line, list[tuple[int, str]]]:
    """With the column at which each key's words end, for the mouse."""
    board, look = controls.board, controls.board.look
    if board.command_line:
        return [span(look, ":", "key"), *board.command_line.editor.draw(look, width - 1)], []
    if board.dialog:
        return hint_line(look, tuple(board.dialog.hints()), width)
    hints = [(action.keys[0], action.label) for action in controls.offers.in_footer()]
    if board.view.battle and board.view.battle.over:
        hints = [(key, "turnbar.aftermath" if words == "control.aftermath" else words) for key, words in hints]
    if board.aiming:
        hints = [hint for hint in hints if hint[1] != "control.next-target" or board.aiming.aims.targets]
    if board.pane == "log" and not board.aiming and not board.view.question:
        hints = [hints[0], ("enter", "hint.explain"), ("up down", "hint.scroll"), ("escape", "hint.back")]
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


def _lesson(board: Board, width: int) -> list[Line]:
    lesson = lesson_in_hand(board.session.game)
    return wrap([span(board.look, board.look.lang.word(lesson), "good")], width) if lesson else []


def _order(look: Look, line: str) -> Line:
    return [span(look, f"{look.theme.glyph('prompt')} {line}", "key")]


def _question(board: Board, width: int) -> list[Line]:
    look, asked = board.look, board.view.question
    assert asked
    choices: Line = []
    for n, choice in enumerate(asked.choices):
        words = look.lang(f"choice.{choice}")
        choices.append(span(look, f"[{words}]", "cursor") if n == board.choice else span(look, f" {words} "))
        choices.append(span(look, " "))
    return [*wrap([span(look, f"{asked.text} ({asked.rule})", "key")], width), *wrap(choices, width)]
