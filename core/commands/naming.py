"""Names as people write them in a sentence: several words with no quotes, or one word of several."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from operator import eq

from core.commands.tidy import without_ending
from core.language.words import Token, find, fold, named_exactly, same_but_for_case, told_apart, words_of
from core.model.base import Named
from core.model.errors import NotUnderstood, Refusal
from core.model.game import Game
from core.model.save import Save
from core.model.war import Squad
from core.rules.rehearsal import Rehearsal
from core.rules.war.knowledge.discovery import update_knowledge_silently

LONGEST_NAME = 5
_ALIAS = re.compile(r"(?:enemy|враг)-([0-9]{1,9})[.,;!]?")


def bare(word: str) -> str:
    return without_ending(word).removesuffix(":")


def name_at(words: list[Token], table: Mapping[str, Named]) -> tuple[Named | None, int]:
    """Find the one record that the words begin with, and count the words of its name."""
    for n in range(min(LONGEST_NAME, len(words)), 0, -1):
        try:
            if found := _named([bare(token.word) for token in words[:n]], table):
                return found, n
        except Refusal:
            break  # Fewer words would be a guess between those that these fit.
    return None, 0


def _named(words: list[str], table: Mapping[str, Named]) -> Named | None:
    text = " ".join(words)
    if len(words) == 1 or named_exactly(text, table):
        with suppress(NotUnderstood):
            return find(text, table, "piece")
    if len(words) == 2 and words[1].isdecimal():
        for key in ("".join(words), "-".join(words)):
            if named_exactly(key, table):
                return find(key, table, "piece")
    if text.isdecimal() or any(mark in text for mark in ",="):  # a number alone is a label, and no part of a name
        return None
    fitting = _holding(words_of(text), table, eq) or _holding(words_of(text), table, same_but_for_case)
    # A hero comes before the squad that bears his name.
    found = [each for each in fitting.values() if fitting.keys().isdisjoint(getattr(each, "heroes", ()))]
    if len(found) > 1:
        raise NotUnderstood("refused.ambiguous", word=text, choices=told_apart(fitting.values()))
    return found[0] if found else None


def _holding(
    words: list[str], table: Mapping[str, Named], same: Callable[[list[str], list[str]], bool]
) -> dict[str, Named]:
    """Find the records that have these whole words somewhere in a name."""
    return {
        record.id: record
        for record in table.values()
        for name in map(words_of, record.names)
        if words and any(same(words, name[start : start + len(words)]) for start in range(len(name)))
    }


def real_name(game: Game, actor: Named, word: str) -> str:
    """Find the id of the squad that the actor's side knows as `enemy-1`. Any other word comes back as it was."""
    alias = _ALIAS.fullmatch(fold(word))
    if not alias or not isinstance(actor, Squad) or game.is_a_sides or f"enemy-{alias[1]}" in game.squads:
        return word  # A side's own game has these names for ids.
    rehearsal = Rehearsal(game, None if game.save else Save(id="", seed=""))
    update_knowledge_silently(rehearsal)
    for key, contact in rehearsal.game.sides[actor.side].knowledge.contacts.items():
        if contact.number == int(alias[1]):
            return key
    raise NotUnderstood("meant.no-such-enemy", who=actor, word=word)
