"""The war's part of the view."""

from collections.abc import Container

from msgspec.msgpack import encode

from core.language.language import Language
from core.model.game import Game
from core.model.recent import Recent
from core.model.war import Skirmish, Squad, Troops
from core.rules.abilities.effects import briefly
from core.rules.war.heroes.roles import able_heroes
from core.rules.war.knowledge.visibility import known_enemy_squads
from core.rules.war.marching.march import pace_left
from core.rules.war.marching.passages import exits
from core.rules.war.skirmish.losses import by_kind
from core.rules.war.squads import (
    divide_up,
    fighting_strength,
    in_play,
    is_spent,
    pace,
    strength,
    token_worth,
    tokens_lost,
)
from core.views import campaign
from core.views.view_types import SkirmishView, SquadView, TroopView

_squad_views = Recent[SquadView](most=1024)


def troops(game: Game, lang: Language) -> dict[str, TroopView]:
    return {
        kind.id: TroopView(name=lang.name(kind), line=kind.line, goblins=kind.goblins) for kind in game.troops.values()
    }


def squads(game: Game, lang: Language, supplied: Container[str], but: Container[str] = ()) -> dict[str, SquadView]:
    shown = {key: squad for key, squad in game.squads.items() if key not in but}
    fights = {key: skirmish for skirmish in game.skirmishes for key in (skirmish.attacker, skirmish.defender)}
    fronts = {side: _front(game, side) for side in {squad.side for squad in shown.values()}}
    rules = game.rules, game.edges, game.abilities, game.conditions, game.tag_names
    setting = lang.code, encode((rules, game.troops, game.recipes))

    def kept(key: str, squad: Squad) -> SquadView:
        """A step changes few squads. All that `_squad` reads must be in the key."""
        plight = fights.get(key), key in supplied, squad.zone in fronts[squad.side]
        inputs = encode((key, squad, [game.heroes[hero] for hero in squad.heroes], plight))
        return _squad_views.get((setting, inputs), lambda: _squad(game, squad, lang, *plight))

    return {key: kept(key, squad) for key, squad in shown.items()}


def skirmishes(game: Game) -> list[SkirmishView]:
    return [
        SkirmishView(
            attacker=each.attacker, defender=each.defender, zone=game.squads[each.defender].zone, inside=each.inside
        )
        for each in game.skirmishes
    ]


def roles(game: Game) -> dict[str, str]:
    """Return the role that each able hero would have in his squad's next round."""
    led = (squad for squad in game.squads.values() if squad.heroes and in_play(squad))
    return {hero.sheet.id: hero.role for squad in led for hero in able_heroes(game, squad)}


def _squad(
    game: Game, squad: Squad, lang: Language, skirmish: Skirmish | None, supplied: bool, near_enemy: bool
) -> SquadView:
    token = skirmish.token_worth if skirmish else token_worth(game, squad)
    full, left = strength(game, squad), pace_left(game, squad)
    may_engage = near_enemy and full > 0 and not squad.withdrew and not is_spent(game, squad)
    return SquadView(
        name=lang.name(squad),
        side=squad.side,
        zone=squad.zone,
        status="fighting" if skirmish else squad.status,
        troops=_without_zeros(squad.troops),
        fallen=_without_zeros(by_kind(squad.fallen)),
        dead=_without_zeros(squad.dead),
        heroes=squad.heroes,
        strength=full,
        fighting_strength=fighting_strength(game, squad, token),
        tokens=divide_up(full, token),
        tokens_lost=tokens_lost(game, squad),
        fatigue=squad.fatigue,
        hunger=squad.hunger,
        supplied=supplied,
        pace=pace(game, squad),
        pace_left=left,
        can_act=squad.status == "ready" and (skirmish is not None or left > 0 or may_engage),
        token_worth=token if skirmish else None,
        inside=skirmish.inside if skirmish else None,
        hiding=squad.hiding,
        work=campaign.work(game, squad, lang),
        effects=[lang.word(briefly(each)) for each in squad.effects],
        counters=squad.counters,
        text=lang.pick(squad.text),
    )


def _front(game: Game, side: str) -> set[str]:
    """Return the zones in or next to which a side knows of an enemy."""
    ways, hostile = exits(game, side), {enemy.zone for enemy in known_enemy_squads(game, side)}
    return hostile.union(*(ways[zone] for zone in hostile))


def _without_zeros(troops: Troops) -> dict[str, int]:
    return {kind: count for kind, count in troops.items() if count}
