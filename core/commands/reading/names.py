"""The names of a game that a sentence may use, and the pieces that one of them means."""

from collections.abc import Sequence

from core.commands.kinds import pieces
from core.commands.reading import lexicon, mentions
from core.commands.reading.clause import Term
from core.commands.reading.mentions import Alias, Mention, aliases_of
from core.commands.reading.words import CASES, Word
from core.language.catalogue import LANGUAGES, sentences
from core.language.words import told_apart
from core.model.base import Named, Words, put
from core.model.errors import Ambiguous, NotUnderstood
from core.model.game import Game
from core.model.grid import Figure
from core.model.sheets import Weapon
from core.rules.abilities.vocabulary import rollable
from core.rules.characters.character import sheet_of
from core.rules.grid.figures import able
from core.rules.powers.book import powers_of, words_for
from core.rules.war.knowledge.estimates import glance_at


def names_in(game: Game) -> dict[str, list[Alias]]:
    """Zones go with the pieces, since one word may fit either."""
    sheets = [sheet_of(game, figure) for figure in game.figures.values()]
    powers = {power.id: power for sheet in sheets for power in powers_of(game, sheet)}
    extras = [each for power in powers.values() for each in (power.options or {}).items()]
    in_russian = sentences("ru", "trait") | sentences("ru", "book-skill")
    tables: dict[str, Sequence[Named]] = {
        "piece": [*pieces(game).values(), *game.zones.values()],
        "weapon": [*game.weapons.values()],
        "troop": [*game.troops.values()],
        "recipe": [*game.recipes.values()],
        "side": [*game.sides.values()],
        "trait": [put({}, key, Named(name=in_russian.get(key, ""))) for key in rollable(game)],
        "extra": [put({}, key, Named(name=each.name)) for key, each in extras],
        "look": [look_of(glance_at(game, squad).sort) for squad in game.squads.values()],
    }
    names = {kind: [alias for record in records for alias in aliases_of(record)] for kind, records in tables.items()}
    return names | {"power": [alias for power in powers.values() for alias in aliases_of(power, words_for(power))]}


def look_of(sort: Words) -> Named:
    """The board calls an enemy that is only seen by the sort of its troops, or else `fighters`."""
    look = Named(name=sort or {code: sentences(code, "fog")["fighters"] for code in LANGUAGES})
    return put({}, look.names[0], look)


def name_at(game: Game, words: list[Word], kind: str, aliases: list[Alias]) -> tuple[Term, int, Mention] | None:
    """Read the name of this kind that the words begin with, and count its words."""
    if kind == "piece":
        return _pieces_at(game, words, aliases)
    if not (mention := mentions.mention_at(words, aliases)):
        return None
    records = _records(mention.aliases)
    if len(records) > 1 and kind != "weapon":
        return None
    tags = (words[0].tags & CASES).union("blast" for each in records if isinstance(each, Weapon) and each.blast)
    return Term(kind, records if kind == "weapon" else records[0], "", tags), mention.length, mention


def _records(aliases: list[Alias]) -> list[Named]:
    """A hero comes before the squad that bears his name."""
    found = {alias.record.id: alias.record for alias in aliases}
    return [each for each in found.values() if found.keys().isdisjoint(getattr(each, "heroes", ()))]


def _pieces_at(game: Game, words: list[Word], aliases: list[Alias]) -> tuple[Term, int, Mention] | None:
    """Read `the third thug`, `Rangers 1 and 2` or `all three rangers`."""
    quantifier = lexicon.value_in("pronoun", *words[0].lemmas)
    start = int(quantifier in ("all", "both"))
    count = "2" if quantifier == "both" else None
    while start and start < len(words) and (words[start].folded == "of" or lexicon.is_determiner(words[start])):
        start += 1
    if start < len(words) and (number := mentions.cardinal(words[start])):
        count, start = number, start + 1
    numbers, length = mentions.numbers_at(words[start:], ordinals=True)
    begins = start + length
    if begins == len(words) or not (mention := mentions.mention_at(words[begins:], aliases)):
        return None
    if numbers == ["1"] and not any(alias.number for alias in mention.aliases):
        return None  # `First Gleb moves`
    end = begins + mention.length
    name, fitting = words[begins:end], mention.aliases
    is_plural = mentions.is_plural(name[-1], mention)
    if count and not quantifier and count != "1" and words[0].text.isdecimal() and _is_not_counted(name[-1]):
        numbers, count = [count], None  # «по 4 громиле»
    if not numbers and any(alias.number for alias in fitting):
        numbers, length = mentions.numbers_at(words[end:], several=is_plural)
        end += length
    text = " ".join(word.text for word in words[:end])
    found = [each for number in dict.fromkeys(numbers) for each in _numbered(fitting, number, text)]
    found = found or _records(fitting)
    everyone = not numbers and len(found) > 1 and all(isinstance(each, Figure) for each in found)
    everyone = everyone and (quantifier == "all" or is_plural)
    if everyone:
        found = [each for each in found if any(each is figure for figure in able(game))] or found
    is_a_pair = quantifier == "both" and len(found) == 1 and begins == start  # `both Irma and Gleb`
    if count and int(count) != len(found) and not is_a_pair:
        raise Ambiguous(text, told_apart(found))
    cases = mentions.cases_of(name, mention, plural=everyone or (len(numbers) > 1 and not mention.is_exact))
    if len(found) == 1 and game.zones.get(found[0].id) is found[0]:
        return Term("zone", found[0], "", cases), end, mention
    # «Трое егерей» may be in any case.
    tags = (CASES if count else cases).union(["plur"] * everyone, ["squad"] * (found[0].id in game.squads))
    return Term("piece", found, "", tags, undecided=len(found) > 1 and not numbers and not everyone), end, mention


def _is_not_counted(word: Word) -> bool:
    """After a count, a Russian noun is plural or in the genitive."""
    return "sing" in word.tags and word.tags.isdisjoint({"gent", "plur"})


def _numbered(aliases: list[Alias], number: str, text: str) -> list[Named]:
    found = _records([alias for alias in aliases if alias.number == number])
    if len(found) > 1:
        raise Ambiguous(text, told_apart(found))
    if not found:
        raise NotUnderstood("sentence.no-such-number", word=text, choices=_records(aliases))
    return found
