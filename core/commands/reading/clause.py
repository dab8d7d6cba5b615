"""The parts that a sentence is read into, and the refusal of one that is not clear."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from core.model.base import Named

PLACES = ("cell", "zone")
ARMS = ("weapon", "arms")


class Term(Struct, eq=False):
    """A word or a phrase, with what it stands for in this game."""

    kind: str  # a table of the lexicon, a table of the game, `cell`, `number`, `mark` or `unknown`
    value: Any  # of `piece`, a list of them
    text: str = ""
    tags: frozenset[str] = frozenset()  # a name's cases, a word's form, and the like: see `grammar.toml`
    roles: frozenset[str] = frozenset()  # what its preposition may mean
    undecided: bool = False  # it fits all of its pieces, and means one


class Clause(Struct):
    """One deed of a sentence. Whoever reads it takes its terms out one by one, and none may be left."""

    act: str
    terms: list[Term]
    actors: list[Named] = []
    helped_by: set[str] = set()  # the verbs that gave way to its own
    lasting: bool = False  # it says how things stay, as `remains prone` does
    is_own: bool = False  # it is in the first person

    def having(self, *kinds: str) -> list[Term]:
        return [term for term in self.terms if term.kind in kinds]

    def saying(self, *values: Any) -> list[Term]:
        return [term for term in self.terms if term.value in values]

    def drop(self, terms: list[Term]) -> list[Term]:
        self.terms = [term for term in self.terms if term not in terms]
        return terms

    def take(self, kinds: str | Sequence[str], *roles: str) -> list[Term]:
        """Take the terms of these kinds that have no preposition, or one that may mean one of these roles."""
        found = self.having(kinds) if isinstance(kinds, str) else self.having(*kinds)
        return self.drop([term for term in found if not term.roles or term.roles & {*roles}])


class Unclear(Exception):
    """A sentence that is not to be guessed at. `why` is a key of the catalogue's `sentence` area."""

    def __init__(self, why: str, word: str = "") -> None:
        self.why, self.word = why, word
