"""How sides and figures are told apart: by a colour, and by letters for those who see none."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, product
from string import ascii_uppercase, digits

from rich.cells import cell_len
from rich.style import Style

from core.views.shapes import View
from tui.draw.memo import per_view
from tui.draw.theme import Theme

_SPARE = ascii_uppercase + digits


@per_view
def side_names(view: View) -> tuple[tuple[str, str], ...]:
    """All that the colour of a name depends on."""
    return tuple((key, side.name) for key, side in view.sides.items())


@per_view
def side_styles(view: View, theme: Theme) -> dict[str, Style]:
    return {side: theme.side(order) for order, side in enumerate(view.sides)}


@per_view
def side_letters(view: View) -> dict[str, str]:
    """The first letter of each side's name that no earlier side has."""
    taken: set[str] = set()
    return {key: _claim(chain(_letters(_unarticled(side.name)), _SPARE), taken) for key, side in view.sides.items()}


@per_view
def figure_labels(view: View) -> dict[str, str]:
    """Two letters, or a letter and his number. Every second side's are in lower case: `Bo`, `D1` against `g19`."""
    return _labels(tuple((key, each.name, each.side) for key, each in view.figures.items()), tuple(view.sides))


@lru_cache(maxsize=16)
def _labels(figures: tuple[tuple[str, str, str], ...], sides: tuple[str, ...]) -> dict[str, str]:
    taken: set[str] = set()
    present = {side for _, _, side in figures}
    lower = [side for side in sides if side in present][1::2]
    labels, series = {}, _series_letters(name for _, name, _ in figures)
    for key, name, side in figures:
        label = _claim(_labels_for(key, name, series), taken)
        labels[key] = label.lower() if side in lower else label.capitalize()
    return labels


def _series_letters(names: Iterable[str]) -> dict[str, str]:
    """Those who differ only in number share a letter, and no other series has it."""
    taken: set[str] = set()
    stems = dict.fromkeys(name.rstrip(digits) for name in names if name[-1:].isdigit())
    return {stem: _claim(chain(_letters(_unarticled(stem)), ascii_uppercase), taken) for stem in stems}


def _labels_for(key: str, name: str, series: dict[str, str]) -> Iterable[str]:
    initial, *rest = list(_letters(_unarticled(name)) or _letters(key) or _SPARE)
    if number := re.search(r"[0-9]{1,3}$", name) or re.search(r"[0-9]{1,3}$", key):
        letter = series.get(name.rstrip(digits), initial)
        yield letter + str(int(number[0]))[-2:]  # a cell has room for two digits
    yield from (initial + second for second in chain(rest, digits[1:], ascii_uppercase))
    yield from map("".join, product(_SPARE, repeat=2))


def _letters(name: str) -> str:
    """Those that take one cell in either case."""
    return "".join(c for c in name.upper() if c.isalnum() and cell_len(c) == len(c.lower()) == len(c.title()) == 1)


def _unarticled(name: str) -> str:
    return name.removeprefix("The ")


def _claim(choices: Iterable[str], taken: set[str]) -> str:
    """The first that is free; when there is none, the last is shared."""
    choice = ""
    for choice in choices:
        if choice not in taken:
            break
    taken.add(choice)
    return choice
