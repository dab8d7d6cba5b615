"""The battle's part of the view."""

from core.model.game import Game
from core.text.language import Language
from core.views.shapes import BattleView, FigureView, WeaponView


def weapons(game: Game, lang: Language) -> dict[str, WeaponView]:
    return {
        weapon.id: WeaponView(name=lang.name(weapon), damage=weapon.damage, range=weapon.range, shots=weapon.shots)
        for weapon in game.weapons.values()
    }


def battle(game: Game, lang: Language) -> BattleView | None:
    return None


def figures(game: Game, lang: Language) -> dict[str, FigureView]:
    return {}
