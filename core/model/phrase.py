"""What the core has to say, in no language yet: a key of the catalogue and what fills its gaps."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from core.model.base import Named, Words
from core.model.cell import Cell


class Name(Struct, tag="name", omit_defaults=True):
    """A record's name as it was at the time, since the log outlives the record."""

    id: str
    words: Words = ""
    side: str = ""
    plural: bool | None = None


class Phrase(Struct, tag="phrase", omit_defaults=True):
    key: str
    args: "dict[str, int | str | Name | Phrase | list[int | str | Name | Phrase]]" = {}


Atom = int | str | Name | Phrase
Subject = Atom | Named | Cell


class Masked(Struct):
    """This fills a gap in one way for the GM, and in another for the sides."""

    truth: Atom
    mask: Atom


Arg = Subject | Sequence[Subject] | Masked
MASK = "masks:"
"""A phrase keeps a mask in a gap of its own, whose name is this and then that of the gap it covers."""


def say(key: str, /, **args: Arg) -> Phrase:
    gaps: dict[str, Atom | list[Atom]] = {}
    for gap, arg in args.items():
        if type(arg) is int or type(arg) is str:
            gaps[gap] = arg
        elif isinstance(arg, Masked):
            gaps[gap], gaps[MASK + gap] = arg.truth, arg.mask
        else:
            gaps[gap] = _filling(arg)
    return Phrase(key, gaps)


def masked(truth: Atom, mask: Atom) -> Atom | Masked:
    return truth if truth == mask else Masked(truth, mask)


def name_of(record: Named) -> Name:
    plural = False if record.plural is None and record.is_somebody else record.plural
    return Name(record.id, record.called, getattr(record, "side", ""), plural)


def names_in(said: Atom | list[Atom]) -> Iterator[Name]:
    """Yield every name, however deep in phrases and lists, in the order of the gaps."""
    if isinstance(said, Name):
        yield said
    elif isinstance(said, Phrase | list):
        for part in said.args.values() if isinstance(said, Phrase) else said:
            yield from names_in(part)


def with_atoms(phrase: Phrase, change: Callable[[Atom], Atom]) -> Phrase:
    """Change whatever fills the phrase's gaps, or stands in a list in one."""
    args = phrase.args.items()
    return Phrase(phrase.key, {gap: [*map(change, arg)] if isinstance(arg, list) else change(arg) for gap, arg in args})


def _filling(arg: Subject | Sequence[Subject]) -> Atom | list[Atom]:
    if isinstance(arg, Subject):
        return _atom(arg)
    return [_atom(item) for item in arg]


def _atom(subject: Subject) -> Atom:
    if isinstance(subject, Named):
        return name_of(subject)
    return str(subject) if isinstance(subject, Cell) else subject
