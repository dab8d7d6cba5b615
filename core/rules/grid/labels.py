"""The one short label of each figure: two letters for one with a name of his own, and a number for one of a crowd.

A label is kept on the figure. Those who arrive unseen draw on labels that nobody else does, so no gap among the labels
in sight tells of them, and they take usual ones when they are revealed.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, count
from operator import attrgetter
from string import ascii_lowercase

from core.language.words import LONGEST_LABEL, fold, latin_spellings, skeleton, words_of
from core.model.base import Words, in_every_language
from core.model.game import Game, party
from core.model.grid import Figure, split_number
from core.rules.grid.field import map_of
from core.rules.grid.seeing.in_sight import has_fog, sights
from core.rules.grid.seeing.secret_rooms import secret_floor

OPEN_NUMBERS, UNSEEN_NUMBERS = range(1, 60), range(60, 100)
"""Each kind runs on past 99, the open from 100 and the unseen from `_UNSEEN_BEYOND`."""
_UNSEEN_BEYOND = 900
_ROW_STRIDE = 7
_LABEL = re.compile(rf"[1-9][0-9]{{0,3}}|[A-Za-zА-Яа-яЁё]{{1,{LONGEST_LABEL}}}")
_NO_LETTER = re.compile(r"[^a-zа-щыэ-я]")
_SMALL_WORDS = "an at go in my no of on to we во вы да до за из ко мы на не он по со ты"
"""An order in ordinary words may hold these, so no label looks like one."""
_RARER_WORDS = "бы ее ей же им их ли ни но ну об от та те то ту уж"
"""No label is one of these either, though a Latin one may look like it."""


def is_label(word: str) -> bool:
    """A cell has both letters and digits, and a label never has."""
    return bool(_LABEL.fullmatch(word))


def unseen(game: Game) -> set[str]:
    """Return the ids of the figures in ambush or in a secret room, which is secret whoever is in it.

    In fog they are those that the party has yet to meet.
    """
    if has_fog(game):
        now = sights(game).enemies
        met = {*_met(game), *(key for side in party(game) for key in now[side])}
        return {key for key, figure in game.figures.items() if figure.hidden or key not in met}
    floor = secret_floor(game)
    return {key for key, figure in game.figures.items() if figure.hidden or figure.cell in floor}


def give_labels(game: Game, *, opening: bool = False) -> Game:
    """Label, in place, the figures that have no label. At a battle's `opening` those in sight may use every number."""
    if not game.battle or all(map(attrgetter("label"), game.figures.values())):
        return game
    secret, waiting = unseen(game), [figure for figure in game.figures.values() if not figure.label]
    in_sight = [figure for key, figure in game.figures.items() if key not in secret]
    stock, telling = _LabelPool(game, in_sight), _telling_numbers(game, waiting, secret)

    named, crowds = _named_and_crowds(game, [figure for figure in waiting if figure.id not in secret])
    for figure in named:
        stock.give(figure, chain(_letters(game, figure, in_sight), count(100)))
    for crowd in crowds:
        if crowd[0].id not in telling:
            stock.number(crowd, OPEN_NUMBERS)
    numbers = chain(range(1, 100) if opening and not has_fog(game) else OPEN_NUMBERS, count(100))
    for figure in chain(*crowds):
        if not figure.label:
            stock.give(figure, numbers)  # Each takes up the search where the last left it.

    named, crowds = _named_and_crowds(game, [figure for figure in waiting if figure.id in secret])
    for figure in named:
        stock.give(figure, chain([(_word_for(game, figure)[0] * 2).capitalize()], _by_cell(figure)))
    for crowd in crowds:
        if crowd[0].id not in telling:
            stock.number(crowd, UNSEEN_NUMBERS)
    for figure in chain(*crowds):
        if not figure.label:
            stock.give(figure, _by_cell(figure))
    for figure in (game.figures[key] for key in telling):
        figure.name = _name_for(game, figure)
    return game


def _telling_numbers(game: Game, waiting: list[Figure], secret: set[str]) -> set[str]:
    """Find those whose written numbers would count the unseen, as Goblin 7 does when he is met first.

    The rest of a crowd that has been numbered afresh goes on in the same way.
    """
    series = defaultdict[str, list[tuple[int, Figure]]](list)
    for figure in game.figures.values():
        stem, number = _series(figure)
        if number and figure.sheet_id not in game.heroes and _name_for(game, figure):
            series[stem].append((number, figure))
    new, telling = {figure.id for figure in waiting}, set[str]()
    for kin in series.values():
        hidden = [n for n, each in kin if each.id in secret]
        is_afresh = any(each.label.isdecimal() and int(each.label) < n for n, each in kin if each.id not in secret)
        if is_afresh or (hidden and any(n > min(hidden) for n, each in kin if each.id in new - secret)):
            telling.update(each.id for _, each in kin if each.id in new)
        elif len(hidden) > 1:
            telling.update(each.id for _, each in kin if each.id in new and each.id in secret)
    return telling


def _name_for(game: Game, figure: Figure) -> Words:
    """Return a name to show in place of an id."""
    kind = game.troops.get(figure.sheet or "")
    return figure.name or figure.borrowed_name or (kind.name or kind.id if kind else "")


def relabel_newly_met(game: Game, in_sight: Mapping[str, frozenset[str]]) -> None:
    newcomers = {key for side in party(game) for key in in_sight[side]} - _met(game)
    relabel_revealed(game, [game.figures[key] for key in newcomers])


def relabel_revealed(game: Game, figures: Iterable[Figure]) -> None:
    """Let those who are seen for the first time trade a label of the unseen for one of the usual kind."""
    for figure in figures:
        label = figure.label
        if label.isdecimal():
            is_unseens = int(label) in UNSEEN_NUMBERS or int(label) >= _UNSEEN_BEYOND
        else:
            is_unseens = len(label) == 2 and label[0].lower() == label[1]
        figure.label = "" if is_unseens else label
    give_labels(game)


def _met(game: Game) -> set[str]:
    """Return the ids of the party's figures, and of those that it remembers."""
    sides = party(game)
    memories = filter(None, (game.sides[side].knowledge.maps.get(map_of(game).id) for side in sides))
    own = {key for key, figure in game.figures.items() if figure.side in sides}
    return own.union(*(memory.figures for memory in memories))


def drop_duplicate_labels(game: Game) -> None:
    """Of two who come from different battles with one label, the later loses his, or else the one in ambush."""
    taken: set[str] = set()
    for figure in sorted(game.figures.values(), key=lambda each: each.hidden):
        if skeleton(figure.label) in taken:
            figure.label = ""
        taken.add(skeleton(figure.label))


class _LabelPool:
    """This hands out the free labels. A word that is an id means that record, so it is no label for another."""

    def __init__(self, game: Game, in_sight: list[Figure]) -> None:
        self._figures = game.figures.values()
        self._ids = {skeleton(key) for key in (*game.sides, *(figure.id for figure in in_sight))}
        self._taken = {each for figure in self._figures for each in latin_spellings(figure.label)}
        retired = game.save.retired if game.save else {}
        # A removed figure's label is kept for him if he is a hero, and otherwise for nobody.
        self._kept_for = {skeleton(label): key if key in game.heroes else None for label, key in retired.items()}

    def give(self, figure: Figure, choices: Iterable[str | int]) -> None:
        figure.label = next(label for label in map(str, choices) if self._is_free(figure, label))
        self._taken |= latin_spellings(figure.label)

    def number(self, crowd: list[Figure], among: range) -> None:
        """Give a crowd its own numbers, or else those moved up by tens: beside Robots 1 to 8, Trooper 2 is 12.

        They move clear of the old numbers, so a name as it was written is never another's as it is shown.
        """
        stem = _series(crowd[0])[0]
        crowd = [figure for figure in crowd if _series(figure)[1]]
        own = [_series(figure)[1] for figure in crowd]
        if not own or len({*own}) < len(own):
            return
        kin = [each for each in self._figures if each.label.isdecimal() and int(each.label) in among]
        usual = [int(each.label) - n for each in kin if (found := _series(each))[0] == stem and (n := found[1])]
        tens = range(among.start // 10 * 10, among.stop, 10)
        for shift in (*usual[:1], *(each for each in tens if not each or each + min(own) > max(own))):
            labels = [n + shift for n in own]
            if all(n in among and self._is_free(each, str(n)) for each, n in zip(crowd, labels, strict=True)):
                for figure, n in zip(crowd, labels, strict=True):
                    self.give(figure, [n])
                return

    def _is_free(self, figure: Figure, label: str) -> bool:
        shape = skeleton(label)
        if shape in self._kept_for and self._kept_for[shape] != figure.sheet_id:
            return False
        spellings = latin_spellings(label)
        return self._taken.isdisjoint(spellings) and self._ids.isdisjoint(spellings - {skeleton(figure.id)})


def _named_and_crowds(game: Game, figures: list[Figure]) -> tuple[list[Figure], list[list[Figure]]]:
    """Separate figures with names of their own from crowds. The largest crowd comes first, to keep its numbers."""
    namesakes = Counter(_series(figure)[0] for figure in figures)
    named, crowds = list[Figure](), defaultdict[str, list[Figure]](list)
    for figure in figures:
        stem, number = _series(figure)
        is_own = not number and namesakes[stem] == 1 and not _is_of_its_kind(game, figure)
        (named if is_own or figure.sheet_id in game.heroes else crowds[stem]).append(figure)
    named.sort(key=lambda figure: figure.sheet_id not in game.heroes)
    return named, sorted(crowds.values(), key=len, reverse=True)


def _is_of_its_kind(game: Game, figure: Figure) -> bool:
    """Tell whether the figure is called only by the name of its kind."""
    kind = game.troops.get(figure.sheet or "")
    return bool(kind and figure.name and figure.name == (kind.name or kind.id))


def _series(figure: Figure) -> tuple[str, int]:
    """Split a figure's name into its stem and its number, which is 0 if it has none."""
    stem, number = split_number(next(iter(in_every_language(figure.name)), figure.id))
    return fold(stem), int(number or 0)


def _word_for(game: Game, figure: Figure) -> str:
    """Return the letters that a label is drawn from. For `Sergeant Gleb`, whose id is `gleb`, they are the id's."""
    hero = game.heroes.get(figure.sheet_id)
    key = fold(hero.id if hero else figure.id)
    name = figure.name or (hero.name if hero else "")
    first = next(iter(in_every_language(name)), "")
    local = first if isinstance(name, str) else name.get(game.table.labels or "") or first
    written, words = ([word for word in words_of(each) if word != "the"] for each in (first, local))
    word = words[written.index(key)] if key in written and len(words) == len(written) else "".join(words)
    return _NO_LETTER.sub("", word) or _NO_LETTER.sub("", key) or "x"


def _letters(game: Game, figure: Figure, in_sight: list[Figure]) -> Iterator[str]:
    """Yield the initial with a second letter, such that no other name begins so. A doubled letter is for the unseen."""
    word = _word_for(game, figure)
    initial, rest = word[0], word[1:]
    others = [*game.sides.values(), *(each for each in in_sight if each is not figure)]
    beginnings = {skeleton(name[:2]) for each in others for name in (each.id, *each.names)}
    small_words = {*map(skeleton, _SMALL_WORDS.split())}
    alphabet = ascii_lowercase if initial.isascii() else "бвгджзклмнпрстфхцчш"
    for second in (*rest, *alphabet):
        label = initial.upper() + second
        is_a_word = skeleton(label) in small_words or fold(label) in _RARER_WORDS.split()
        if skeleton(second) != skeleton(initial) and not is_a_word and beginnings.isdisjoint(latin_spellings(label)):
            yield label


def _by_cell(figure: Figure) -> Iterator[int]:
    """Yield numbers starting from one that the cell gives, since a count would tell how many more are hidden."""
    first = (figure.cell.x + _ROW_STRIDE * figure.cell.y) % len(UNSEEN_NUMBERS)
    return chain(UNSEEN_NUMBERS[first:], UNSEEN_NUMBERS[:first], count(_UNSEEN_BEYOND))
