"""What a leader's rules give to the allies around him on the grid (C6)."""

from core.model.game import Game, allied
from core.model.grid import Figure
from core.model.sheets import Hero, Sheet
from core.rules.abilities.sources import Grant, Source, sheet_sources, sheets_that_lead, total_added
from core.rules.grid.footprints import distance_between

COMMAND_RANGE = 5


def led_by_others(game: Game, figure: Figure, subjects: tuple[str, ...]) -> list[Grant]:
    """Of the rules that do the same thing only the best counts, so neither leaders nor their edges add up."""
    given: list[Grant] = []
    for leader, sheet in leaders(game, subjects):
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


def leaders(game: Game, subjects: tuple[str, ...] | None = None) -> list[tuple[Figure, Sheet]]:
    """List the figures whose sheets give troops a rule on one of these subjects, or on any."""
    if not game.battle or game.battle.over or not (keys := sheets_that_lead(game, subjects)):
        return []
    sheets = {key: game.heroes.get(key) or game.troops[key] for key in keys}
    return [(each, sheet) for each in game.figures.values() if (sheet := sheets.get(each.sheet or each.id))]
