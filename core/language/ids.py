"""Making an id for a new record."""

import re
from collections.abc import Container
from itertools import chain, count

from core.language.words import LONGEST_ID, fold
from core.model.errors import NotUnderstood


def id_from(name: str, taken: Container[str] = (), *, fallback: str = "") -> str:
    """`Old Mill` becomes `old-mill`, or `old-mill-2` if that is among the folded ids that are taken."""
    if not (stem := "-".join(re.findall(r"\w+", name.casefold())) or fallback):
        raise NotUnderstood("world.no-letters", word=name)
    return first_free(stem, taken)


def first_free(stem: str, taken: Container[str]) -> str:
    """Return the first of STEM, STEM-2, STEM-3… that is not among the folded ids that are taken."""
    endings = chain([""], (f"-{n}" for n in count(2)))
    return next(key for ending in endings if fold(key := stem[: LONGEST_ID - len(ending)] + ending) not in taken)
