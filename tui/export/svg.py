"""A picture that refers to no other file, and gives each character its own place, whatever font the reader has."""

from collections.abc import Iterator
from html import escape
from itertools import groupby

from tui.draw.picture import Look
from tui.export.blocks import Block
from tui.export.sheet import BASELINE, FONT_SIZE, ROW, Run, lay_out

FONTS = "'DejaVu Sans Mono', Menlo, Consolas, monospace"


def svg(blocks: list[Block], look: Look) -> bytes:
    width, height, paper, runs = lay_out(blocks, look)
    parts = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
        f' font-family="{FONTS}" font-size="{FONT_SIZE}" style="font-variant-ligatures:none" xml:space="preserve">',
        f'<g shape-rendering="crispEdges"><rect width="{width}" height="{height}" fill="{paper}"/>',
        *(
            f'<rect x="{run.left}" y="{run.top}" width="{run.right - run.left}" height="{ROW}" fill="{run.paper}"/>'
            for run in runs
            if run.paper
        ),
        "</g>",
        *(text for run in runs for text in _texts(run)),
        "</svg>\n",
    ]
    return "\n".join(parts).encode()


def _texts(run: Run) -> Iterator[str]:
    weight = ' font-weight="bold"' * run.bold + ' text-decoration="line-through"' * run.struck
    for _, group in groupby(run.glyphs, _alone):
        places, glyphs = zip(*group, strict=True)
        if (text := "".join(glyphs)).strip():
            xs = " ".join(map(str, places))
            yield f'<text x="{xs}" y="{run.top + BASELINE}" fill="{run.ink}"{weight}>{escape(text, quote=False)}</text>'


def _alone(placed: tuple[int, str]) -> int | None:
    """Viewers count a glyph of several code units differently, so it shares no list of places."""
    x, glyph = placed
    return x if len(glyph) > 1 or ord(glyph) > 0xFFFF else None
