"""Whatever gives a character rules, with those rules indexed by what they are on."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from core.model.base import put
from core.model.cards import JOKER
from core.model.events import Modifier, modifier
from core.model.game import Game, sheet_index
from core.model.memo import Memo
from core.model.options import Edition
from core.model.resources import shipped
from core.model.sheets import Ability, Condition, Rule, Sheet, TimedEffect, Weapon
from core.rules.abilities.edges import (
    ability_named,
    definitions_of,
    edges_in_effect,
    game_defining,
    shipped_abilities,
    shipped_edges,
    shipped_injuries,
)
from core.rules.abilities.vocabulary import rules_of

SECRET_EFFECT = "why.secret-effect"
"""Players are shown a modifier with this reason only as the GM's call."""


SIZE_RULE = "M11"
"""The abilities of this rule say how easy a creature is to hit, and scale takes their place (S12)."""


class Grant(NamedTuple):
    """One rule, with the ability that grants it and the rule of the manual that the log cites."""

    rule: Rule
    ability: Ability
    cited: str

    @property
    def modifier(self) -> Modifier:
        if self.rule.to != "self":
            return modifier(self.rule.add, "care.why-led", self.cited, edge=self.ability)
        return bonus_of(self.ability, self.rule.add, self.cited)


class Source(NamedTuple):
    """An edge, a hindrance, an ability, an injury or an effect, ready to be asked."""

    ability: Ability
    own: dict[str, list[Grant]]
    troops: dict[str, list[Grant]]
    rage: bool


class Talents(msgspec.Struct):
    """Sheets with the same edges and abilities share this."""

    calm: list[Source]  # all but those that count only while he is berserk
    on: Memo[tuple[str, ...], tuple[list[Grant], bool]]  # by subjects: their rules, and whether a leader may add any


def rule_cited_for(ability: Ability) -> str:
    cited: dict[str, list[str]] = shipped("rules/abilities/abilities")["cited"]
    return next((rule for rule, keys in cited.items() if ability.id in keys), "C6")


def bonus_of(source: Ability | str, value: int, rule: str) -> Modifier:
    return modifier(value, SECRET_EFFECT if rule == "GM" else "why.edge", rule, edge=source)


def sheet_sources(game: Game, sheet: Sheet) -> list[Source]:
    """List a sheet's edges, hindrances and abilities."""
    return _indexed(definitions_of(game), (*sheet.edges, *sheet.hindrances), (*sheet.abilities,))


def talents_of(game: Game, sheet: Sheet) -> Talents:
    if not (sheet.edges or sheet.hindrances or sheet.abilities):
        return _talents(definitions_of(game))
    return _talents(definitions_of(game), (*sheet.edges, *sheet.hindrances), (*sheet.abilities,))


def own_grants(sources: list[Source], subjects: tuple[str, ...]) -> list[Grant]:
    return [each for source in sources for subject in subjects for each in source.own.get(subject, ())]


def sheets_with(game: Game, *subjects: str) -> frozenset[str]:
    """Return the ids of the sheets that have a rule of their own on one of these subjects."""
    return _speaking_of(definitions_of(game), sheet_index(game).talents, subjects, "own")


def sheets_that_lead(game: Game, subjects: tuple[str, ...] | None) -> frozenset[str]:
    """Return the ids of the sheets that give troops a rule on one of these subjects, or on any."""
    return _speaking_of(definitions_of(game), sheet_index(game).talents, subjects, "troops")


def weapon_sources(game: Game, weapon: Weapon) -> list[Source]:
    return _indexed(definitions_of(game), (), (*weapon.abilities,))


def condition_source(condition: Condition, effect: TimedEffect) -> Source:
    """Each level adds its numbers again."""
    source = _source(condition, "GM" if effect.secret else "M14")
    for grants in source.own.values() if effect.level > 1 else ():
        grants[:] = [each._replace(rule=replace(each.rule, add=each.rule.add * effect.level)) for each in grants]
    return source


def effect_source(effect: TimedEffect) -> Source:
    return _source(
        put({}, "", Ability(name=effect.name or effect.label, bonus=effect.bonus, rules=effect.rules)), effect.rule
    )


@cache
def joker_source() -> Source:
    return _source(put({}, JOKER, msgspec.convert(shipped("rules/abilities/joker"), Ability)), "B2")


@cache
def injury_source(injury: str, edge_list: Edition) -> Source:
    return _source(shipped_injuries.of(edge_list)[injury], "C11")


@lru_cache(maxsize=256)
def _indexed(definitions: bytes, edges: tuple[str, ...], abilities: tuple[str, ...]) -> list[Source]:
    game = game_defining(definitions)
    sources = [_source(edge, "C6", rage=edge.rage) for edge in edges_in_effect(game, edges)]
    found = [ability_named(game, key) for key in dict.fromkeys(abilities)]
    return sources + [_source(each, rule_cited_for(each)) for each in found]


@lru_cache(maxsize=256)
def _talents(definitions: bytes, edges: tuple[str, ...] = (), abilities: tuple[str, ...] = ()) -> Talents:
    calm, lent = [each for each in _indexed(definitions, edges, abilities) if not each.rage], _lent(definitions)
    return Talents(calm, Memo(lambda subjects: (own_grants(calm, subjects), not lent.isdisjoint(subjects))))


@lru_cache(maxsize=16)
def _lent(definitions: bytes) -> set[str]:
    """Find the subjects on which any edge or ability gives troops a rule."""
    game = game_defining(definitions)
    that_ship = shipped_edges.of(game.options.edge_list), shipped_abilities.of(game.options.ability_list)
    known = (each for table in (*that_ship, game.edges, game.abilities) for each in table.values())
    return {rule.on for ability in known for rule in rules_of(ability) if rule.to != "self"}


@lru_cache(maxsize=1024)
def _speaking_of(
    definitions: bytes, talents: bytes, on: tuple[str, ...] | None, to: Literal["own", "troops"]
) -> frozenset[str]:
    return frozenset(
        key
        for key, edges, abilities in msgspec.msgpack.decode(talents)
        for source in _indexed(definitions, (*edges,), (*abilities,))
        if any(on is None or subject in on for subject in getattr(source, to))
    )


def _source(ability: Ability, cited: str, *, rage: bool = False) -> Source:
    source = Source(ability, {}, {}, rage)
    for rule in sorted(rules_of(ability), key=lambda rule: rule.when):  # the log lists a plain bonus first
        index = source.own if rule.to == "self" else source.troops
        index.setdefault(rule.on, []).append(Grant(rule, ability, cited))
    return source


def total_added(grants: Iterable[Grant]) -> int:
    """Return what those with no condition add up to."""
    return sum(each.rule.add for each in grants if not each.rule.when)


def best_of_each_power(effects: list[TimedEffect]) -> list[TimedEffect]:
    """Of the same power twice, on the same traits and weapons, only the stronger counts, or else the later (P5)."""
    if len(effects) < 2:
        return effects
    best: dict[object, TimedEffect] = {}
    for n, each in enumerate(effects):
        choices = {rule.on for rule in each.rules if rule.steps}
        choices |= {fact for rule in each.rules for fact in rule.when if fact.startswith("weapon:")}
        kind = (each.label, *sorted(choices)) if each.casting else n
        best[kind] = max(each, best.get(kind, each), key=_strength)
    return [*best.values()]


def _strength(effect: TimedEffect) -> tuple[int, bool]:
    return sum(abs(rule.add + rule.steps) for rule in rules_of(effect)), effect.raised
