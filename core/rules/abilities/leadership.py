"""What a leader's rules give to the allies around him on the grid (C6)."""

from functools import lru_cache
from itertools import chain

from core.model.game import Game, allied
from core.model.grid import Figure
from core.model.sheets import Hero, Sheet
from core.rules.abilities.edges import definitions_of, game_defining, shipped_abilities, shipped_edges
from core.rules.abilities.sources import Grant, Source, sheet_sources, total_added
from core.rules.abilities.vocabulary import rules_of
from core.rules.grid.footprints import distance_between

COMMAND_RANGE = 5


def led_by_others(game: Game, figure: Figure, subjects: tuple[str, ...], words: frozenset[str]) -> list[Grant]:
    """Of the rules that do the same thing only the best counts, so neither leaders nor their edges add up."""
    given: list[Grant] = []
    for leader, sheet in _figures_with(game, words):
        if leader is figure or not allied(game, leader.side, figure.side):
            continue
        sources = sheet_sources(game, sheet)
        status = sheet.status if isinstance(sheet, Hero) else leader.status
        if status == "ok" and distance_between(game, leader, figure) <= _command_range(sources):
            lent = (each for source in sources for subject in subjects for each in source.troops.get(subject, ()))
            given += [each for each in lent if each.rule.to == "troops" or _heeds(game, figure, sources)]
    if not given:
        return []
    best: dict[tuple[int, tuple[str, ...], str, bool], Grant] = {}
    for grant in sorted(given, key=lambda each: -each.rule.add - each.rule.steps):
        rule = grant.rule
        best.setdefault((subjects.index(rule.on), (*rule.when,), rule.ignore or "", bool(rule.steps)), grant)
    return [best[key] for key in sorted(best)]


def troops_of(game: Game, leader: Figure, sheet: Sheet) -> list[Figure]:
    """List the allies, able or not, whom his rules for Extras reach."""
    sources = sheet_sources(game, sheet)
    allies = (each for each in game.figures.values() if each is not leader and allied(game, leader.side, each.side))
    near = (each for each in allies if distance_between(game, leader, each) <= _command_range(sources))
    return [each for each in near if _heeds(game, each, sources)]


def _command_range(sources: list[Source]) -> int:
    return COMMAND_RANGE + total_added(each for source in sources for each in source.own.get("command-range", ()))


def _heeds(game: Game, figure: Figure, leader: list[Source]) -> bool:
    """A Wild Card takes what is meant for Extras only from a leader with the gift."""
    return (figure.sheet or figure.id) not in game.heroes or any("leads-wild-cards" in each.own for each in leader)


def leaders(game: Game) -> list[tuple[Figure, Sheet]]:
    """List the figures whose sheets give troops any rule."""
    return _figures_with(game, words_that_lead(definitions_of(game), None))


def _figures_with(game: Game, words: frozenset[str]) -> list[tuple[Figure, Sheet]]:
    """Many numbers of every figure come through here, so the figures are searched only if some sheet could lead."""
    if not game.battle or game.battle.over:
        return []
    sheets = {
        key: sheet
        for key, sheet in chain(game.heroes.items(), game.troops.items())
        if not words.isdisjoint(sheet.edges + sheet.abilities + sheet.hindrances)
    }
    if not sheets:
        return []
    return [(each, sheet) for each in game.figures.values() if (sheet := sheets.get(each.sheet or each.id))]


@lru_cache(maxsize=1024)
def words_that_lead(definitions: bytes, subjects: tuple[str, ...] | None) -> frozenset[str]:
    """Return the ids of the edges and abilities that give troops a rule on one of these subjects, or on any."""
    leading = _leading(definitions)
    return frozenset(word for each in (leading if subjects is None else subjects) for word in leading.get(each, ()))


@lru_cache(maxsize=16)
def _leading(definitions: bytes) -> dict[str, list[str]]:
    """For each subject, list the ids of the edges and abilities that give troops a rule on it."""
    game, found = game_defining(definitions), dict[str, list[str]]()
    that_ship = shipped_edges.of(game.options.edge_list), shipped_abilities.of(game.options.ability_list)
    for table in (*that_ship, game.edges, game.abilities):
        for ability in table.values():
            for rule in rules_of(ability):
                if rule.to != "self":
                    found.setdefault(rule.on, []).append(ability.id.casefold())
    return found
