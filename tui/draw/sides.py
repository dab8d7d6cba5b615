"""How sides and figures are told apart: by a colour, and by letters for those who see none."""

import re
from collections.abc import Iterable
from itertools import chain, product
from string import ascii_uppercase, digits

from rich.cells import cell_len
from rich.style import Style

from core.views.shapes import View
from tui.draw.memo import per_view
from tui.draw.theme import Theme

_SPARE = ascii_uppercase + digits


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
    taken: set[str] = set()
    present = {figure.side for figure in view.figures.values()}
    lower = [side for side in view.sides if side in present][1::2]
    labels, series = {}, _series_letters(view)
    for key, figure in view.figures.items():
        label = _claim(_labels_for(key, figure.name, series), taken)
        labels[key] = label.lower() if figure.side in lower else label.capitalize()
    return labels


def _series_letters(view: View) -> dict[str, str]:
    """Those who differ only in number share a letter, and no other series has it."""
    taken: set[str] = set()
    stems = dict.fromkeys(each.name.rstrip(digits) for each in view.figures.values() if each.name[-1:].isdigit())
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
