"""The war's part of the view."""

from core.model.game import Game
from core.text.language import Language
from core.views.shapes import PassageView, SideView, SkirmishView, SquadView, TroopView, ZoneView


def sides(game: Game, lang: Language) -> dict[str, SideView]:
    return {
        side.id: SideView(
            name=lang.name(side),
            entry=side.entry,
            reserve=side.reserve,
            rear={kind: count for kind, count in side.rear.items() if count},
            reinforcements_in=side.reinforcements_in,
        )
        for side in game.sides.values()
    }


def troops(game: Game, lang: Language) -> dict[str, TroopView]:
    return {
        kind.id: TroopView(name=lang.name(kind), line=kind.line, goblins=kind.goblins) for kind in game.troops.values()
    }


def zones(game: Game, lang: Language) -> dict[str, ZoneView]:
    return {}


def passages(game: Game) -> list[PassageView]:
    return [PassageView(between=passage.between) for passage in game.passages]


def squads(game: Game, lang: Language) -> dict[str, SquadView]:
    return {}


def skirmishes(game: Game) -> list[SkirmishView]:
    return []
