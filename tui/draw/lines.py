"""Measuring, cutting and wrapping lines. Every width is in screen cells."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import compress, count
from operator import itemgetter, ne

from msgspec import msgpack
from rich.cells import cell_len, chop_cells, set_cell_size
from rich.segment import Segment
from rich.style import Style

from core.language.language import TONES, Span
from core.model.phrase import Phrase
from core.model.recent import Recent
from core.views.view_types import View
from tui.draw.picture import Appearance, Line
from tui.draw.sides import side_names, side_styles
from tui.draw.theme import BOLD, Theme

KEPT_WIDTHS = 8192


class _Widths(dict[str, int]):
    """This is twice as quick as an `lru_cache`, which reorders itself at every hit."""

    def __missing__(self, text: str) -> int:
        if len(self) >= KEPT_WIDTHS:
            self.clear()
        self[text] = cell_len(text)
        return self[text]


_cells, _text = _Widths().__getitem__, itemgetter(0)
_sentences = Recent[Line](most=1024)


def width_of(line: Line) -> int:
    """This is the hottest function of a frame, so it stays out of Python's own loops."""
    return sum(map(_cells, map(_text, line)))


def text_of(line: Line) -> str:
    return "".join(map(_text, line))


def shared_start(one: Line, other: Line) -> int:
    """Return how many segments they begin with alike."""
    return next(compress(count(), map(ne, one, other)), min(len(one), len(other)))


def blank(width: int) -> Line:
    return [_spaces(width)] if width > 0 else []


@lru_cache(maxsize=512)
def _spaces(width: int) -> Segment:
    return Segment(" " * width)


def crop(line: Line, start: int, stop: int) -> Line:
    """Return the cells from `start` up to `stop`. Half a wide character becomes a space."""
    if start <= 0 and width_of(line) <= stop:
        return line[:]
    kept, left = [], 0
    for segment in line:
        right = left + _cells(segment.text)
        if start <= left and right <= stop:
            kept.append(segment)
        elif max(start, left) < min(stop, right):
            kept.append(_cut(segment, max(0, start - left), min(stop, right) - left))
        elif left > stop:
            break
        left = right
    return kept


@lru_cache(maxsize=1024)
def _cut(segment: Segment, start: int, stop: int) -> Segment:
    tail = segment.split_cells(start)[1] if start else segment
    return Segment(set_cell_size(tail.text, stop - start), segment.style)


def compact(line: Iterable[Segment]) -> Line:
    """Join like segments, and blanks to a neighbour on the same ground. Each segment costs 25 bytes to send."""
    result: Line = []
    run, ink = "", None
    for text, style, _ in line:
        if style is ink or (text.isspace() and _same_ground(ink, style)) or style == ink:
            run += text
        elif not run or (run.isspace() and _same_ground(ink, style)):
            run, ink = run + text, style
        else:
            result.append(Segment(run, ink))
            run, ink = text, style
    return [*result, Segment(run, ink)] if run else result


@lru_cache(maxsize=1024)
def _same_ground(one: Style | None, other: Style | None) -> bool:
    """Tell whether a blank looks the same in both styles."""
    styles = [each or Style.null() for each in (one, other)]
    shows = any(each.reverse or each.underline or each.strike or each.meta for each in styles)
    return not shows and styles[0].bgcolor == styles[1].bgcolor


def shorten(line: Line, width: int, ellipsis: str = "…") -> Line:
    if width_of(line) <= width:
        return line
    kept = crop(line, 0, width - 1)
    return [*kept, Segment(ellipsis, (kept or line)[-1].style)] if width > 0 else []


def fit(line: Line, width: int, ellipsis: str = "…") -> Line:
    """Pad a line to the width, or crop it with an ellipsis."""
    spare = width - width_of(line)
    return line + blank(spare) if spare >= 0 else exactly(shorten(line, width, ellipsis), width)


def exactly(line: Line, width: int) -> Line:
    """Pad a line to the width, or crop it with no ellipsis."""
    spare = width - width_of(line)
    return crop(line, 0, width) if spare < 0 else line + blank(spare) if spare else line


def overlay(line: Line, x: int, top: Line) -> Line:
    """Return the line with another written over it from `x`."""
    width = width_of(line)
    return crop(line, 0, x) + blank(x - width) + top + crop(line, x + width_of(top), width)


def styled(line: Line, style: Style) -> Line:
    return [Segment(segment.text, segment.style + style if segment.style else style) for segment in line]


def joined(parts: Iterable[Line], between: Line) -> Line:
    line: Line = []
    for part in filter(None, parts):
        line += between + part if line else part
    return line


def fits(line: Line, width: int) -> bool:
    return width_of(line) <= width and "\n" not in text_of(line)


def wrap(line: Line, width: int, indent: int = 0) -> list[Line]:
    """Break a line between words, and indent all but the first."""
    return [line] if fits(line, width) else flow(_words(line), width, indent)


def flow(parts: Iterable[Line], width: int, indent: int = 0, between: Line | None = None) -> list[Line]:
    """Set parts side by side on as few lines as they need.

    One is broken only if it is too long for a line of its own.
    """
    if width < 1:
        return [[]]
    between = between or blank(1)
    indent = min(indent, width // 3)
    lines: list[Line] = [[]]
    used, apart = 0, width_of(between)
    for part in filter(None, parts):
        is_whole = (size := width_of(part)) <= width - indent * bool(lines[-1])
        for n, piece in enumerate([part] if is_whole else _broken(width - indent, *part)):
            gap, gap_width = ([], 0) if not lines[-1] else (blank(1), 1) if n else (between, apart)
            size = size if is_whole else width_of(piece)
            if (used := used + gap_width + size) <= width:
                lines[-1] = lines[-1] + gap + piece
            else:
                lines.append(blank(indent) + piece)
                used = indent + size
    return lines


def clipped(lines: list[Line], most: int, width: int, look: Appearance) -> list[Line]:
    """Keep the first `most` lines, and end with an ellipsis if any text is lost."""
    if len(lines) <= most or most < 1:
        return lines[:most]
    ellipsis = look.theme.glyph("ellipsis")
    return [*lines[: most - 1], shorten(lines[most - 1] + words(ellipsis, look, "muted"), width, ellipsis)]


def words(text: str, look: Appearance, role: str = "text") -> Line:
    return [_word(text, look.theme, role)] if text else []


def glyph(name: str, look: Appearance, role: str = "text", times: int = 1) -> Line:
    return [_sign(name, look.theme, role, times)] if times > 0 else []


@lru_cache(maxsize=4096)
def _word(text: str, theme: Theme, role: str) -> Segment:
    """A segment that is the same object as before is quicker to compare, and need not be encoded again."""
    return Segment(theme.spell(text), theme.style(role))


@lru_cache(maxsize=1024)
def _sign(name: str, theme: Theme, role: str, times: int) -> Segment:
    return Segment(theme.glyph(name) * times, theme.style(role))


def dot(look: Appearance) -> Line:
    """Return what goes between the parts of a line."""
    return words(f" {look.theme.glyph('dot')} ", look, "faint")


def phrase_line(phrase: Phrase, view: View, look: Appearance, role: str = "text") -> Line:
    """Draw a sentence, with names in their side's colour and numbers that stand out."""

    def worded() -> Line:
        return [
            Segment(look.theme.spell(each.text), _style(each, view, look, role)) for each in look.lang.spans(phrase)
        ]

    return [*_sentences.get((msgpack.encode(phrase), side_names(view), look, role), worded)]


def _style(span: Span, view: View, look: Appearance, role: str) -> Style:
    theme = look.theme
    if span.role == "name":
        side = span.side or next((key for key, side in view.sides.items() if side.name == span.text), "")
        return side_styles(view, theme).get(side, theme.style("text"))
    if span.role in TONES:
        return theme.style(span.role) + BOLD
    if span.role == "ace":
        return theme.style("ace")
    if span.role == "rule":
        return theme.style("muted")
    if span.role and span.text.lstrip("+−").isdigit():
        return theme.style("text") if role == "muted" else theme.style(role) + BOLD
    return theme.style(role)


def _words(line: Iterable[Segment]) -> list[Line]:
    found: list[Line] = [[]]
    for segment in line:
        for n, text in enumerate(re.split(r"[ \t\n]+", segment.text)):
            if n:
                found.append([])
            if text:
                found[-1].append(Segment(text, segment.style))
    return found


@lru_cache(maxsize=256)
def _broken(width: int, *part: Segment) -> list[Line]:
    """Break a line into words, and a word that is too long into pieces."""
    pieces = []
    for word in _words(part):
        start = 0
        for text in chop_cells(text_of(word), width):
            pieces.append(crop(word, start, start + min(width, cell_len(text))))
            start += cell_len(text)
    return [piece for piece in pieces if piece]
