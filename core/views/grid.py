"""The battle's part of the view."""

from collections.abc import Callable

from core.character import character
from core.errors import AgainstRules
from core.grid.actions import require_action, require_move, require_turn
from core.grid.field import field_of, map_of
from core.grid.pace import pace_left, pace_of
from core.grid.parry import parry_of
from core.grid.weapons import shots_left, weapons_of
from core.model.game import Game
from core.model.grid import Figure
from core.text.language import Language
from core.views.shapes import BattleView, FigureView, WeaponView


def weapons(game: Game, lang: Language) -> dict[str, WeaponView]:
    return {
        weapon.id: WeaponView(name=lang.name(weapon), damage=weapon.damage, range=weapon.range, shots=weapon.shots)
        for weapon in game.weapons.values()
    }


def battle(game: Game, lang: Language) -> BattleView | None:
    if not game.battle:
        return None
    field = field_of(game)
    return BattleView(
        name=lang.name(map_of(game)),
        round=game.battle.round,
        side=game.battle.side,
        over=game.battle.over,
        heights=list(field.rows),
        rough=[str(cell) for cell in sorted(field.rough)],
    )


def figures(game: Game, lang: Language) -> dict[str, FigureView]:
    return {figure.id: _figure(game, figure, lang) for figure in game.figures.values()}


def _figure(game: Game, figure: Figure, lang: Language) -> FigureView:
    fighter, carried, pace = character(game, figure), weapons_of(game, figure), pace_of(game, figure)
    hero = fighter.hero
    left = pace_left(game, figure) if _meets(require_turn, game, figure) else pace
    return FigureView(
        name=lang.name(figure),
        side=figure.side,
        at=str(figure.cell),
        posture=figure.posture,
        shaken=figure.shaken,
        status=fighter.status,
        wounds=fighter.wounds,
        parry=parry_of(game, figure),
        toughness=fighter.toughness,
        armor=fighter.armor,
        held_by=None,
        weapons=[weapon.id for weapon in carried],
        shots={weapon.id: shots for weapon in carried if (shots := shots_left(figure, weapon)) is not None},
        pace=pace,
        pace_left=left if fighter.able else 0,
        can_act=_meets(require_action, game, figure),
        can_move=left > 0 and _meets(require_move, game, figure),
        hero=hero.id if hero else None,
        leaning=fighter.able and figure.lean is not None,
        skills={skill: str(fighter.die(skill)) for skill in fighter.sheet.skills},
        text=lang.pick(figure.text) or lang.pick(fighter.sheet.text),
    )


def _meets(requirement: Callable[[Game, Figure], None], game: Game, figure: Figure) -> bool:
    try:
        requirement(game, figure)
    except AgainstRules:
        return False
    return True
