"""The war's commands of heroes."""

from typing import get_args

from core.commands.grammar import (
    MOD,
    Arguments,
    Command,
    OnBoard,
    Param,
    Right,
    actor,
    option,
)
from core.commands.kinds import HERO, SQUAD, TROOP, Kind, choice
from core.forecast.war.heroes import role_preview
from core.language.words import tidy
from core.model.game import Game
from core.model.phrase import say
from core.model.sheets import Hero, Role
from core.rules.abilities.edges import edge_named
from core.rules.war.heroes.assignment import give_role, skill_named, skills_of
from core.rules.war.heroes.strikes import ARCANE_SKILLS, WEAPON_SKILLS
from core.rules.war.skirmish.fight import fight_of, fronts_of
from core.rules.war.squads import standing

# Which skill or edge a word names depends on the hero, so the rule finds it.
SKILL = Kind("SKILL", lambda game, word: word, called=lambda game, word: say(f"trait.{word}"))
EDGES = Kind("EDGE,…", lambda game, word: [part.strip() for part in word.split(",") if part.strip()], called=edge_named)
DEED = Kind("TEXT", lambda game, word: tidy(word))


def _targets(game: Game, hero: Hero) -> list[str]:
    fights = ((squad, fight_of(game, squad)) for squad in game.squads.values() if hero.id in squad.heroes)
    return [kind.id for squad, fight in fights if fight for kind in standing(game, fight.opponent(squad))]


def _fronts(game: Game, hero: Hero) -> list[str]:
    return [front.id for squad in game.squads.values() if hero.id in squad.heroes for front in fronts_of(game, squad)]


def _has_odd_skill(given: Arguments) -> bool:
    """Only the GM can let a hero fight with a skill that is neither a weapon's nor arcane (W12)."""
    usual = (*WEAPON_SKILLS, *ARCANE_SKILLS)
    return bool(given.get("skill")) and any(skill_named(hero, given["skill"]) not in usual for hero in given["hero"])


COMMANDS = (
    Command(
        "role",
        give_role,
        (
            actor("hero", HERO),
            Param("role", choice(*get_args(Role))),
            option("skill", SKILL, lambda game, hero: skills_of(hero)),
            option("stakes", EDGES, lambda game, hero: list(hero.edges)),
            option("target", TROOP, _targets),
            option("front", SQUAD, _fronts),
            option("deed", DEED),
            MOD,
        ),
        preview=role_preview,
        odds=True,
        right=Right.ORDER,
        needs_leave=_has_odd_skill,
        board=OnBoard(group="ready", only_searched=True),
    ),
)
