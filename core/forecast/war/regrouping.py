"""What the board offers and foresees for `split`, `merge` and `exchange`. Nothing here rolls."""

from collections.abc import Sequence

from core.forecast.war.campaign import traps_ahead
from core.forecast.war.skirmish import without_traps
from core.model.errors import AgainstRules, is_allowed
from core.model.game import Game
from core.model.phrase import say
from core.model.preview import Aims, Preview
from core.model.sheets import Hero, Troop
from core.model.war import Squad, Troops, Zone
from core.rules.war import squads
from core.rules.war.marching.march import reachable_zones
from core.rules.war.regrouping.exchange import plan_exchange, require_fallen
from core.rules.war.regrouping.merge import merge, require_merge, squads_beside
from core.rules.war.regrouping.new_squads import after_parent, free_id, member_phrases, require_new_id
from core.rules.war.regrouping.split import plan_split
from core.rules.war.skirmish.ending import way_of_retreat, ways_out
from core.rules.war.skirmish.fight import fight_of
from core.rules.war.skirmish.losses import by_kind, count_phrases
from core.rules.war.squads import strength, troops_worth


def new_ids(game: Game, squad: Squad) -> list[str]:
    return [free_id(game, squad.id)]


def standing_kinds(game: Game, squad: Squad) -> list[str]:
    return [kind.id for kind in squads.standing(game, squad)]


def fallen_kinds(game: Game, squad: Squad) -> list[str]:
    return list(by_kind(squad.fallen))


def own_heroes(game: Game, squad: Squad) -> list[str]:
    return [hero.sheet.id for hero in squads.heroes(game, squad)]


def destinations(game: Game, squad: Squad) -> list[str]:
    if fight := fight_of(game, squad):
        return ways_out(fight, squad)
    return [] if squad.status != "ready" or squad.engaged or squad.withdrew else reachable_zones(game, squad)


def partners(game: Game, squad: Squad) -> list[str]:
    return [other.id for other in squads_beside(game, squad) if is_allowed(require_merge, game, squad, other)]


def split_aims(game: Game, squad: Squad) -> Aims:
    squads.require_in_play(squad)
    if sum(squad.troops.values()) + len(own_heroes(game, squad)) + len(squad.fallen) < 2:
        raise AgainstRules("fronts.nobody-stays", "W22", squad=squad)
    if fight := fight_of(game, squad):
        way_of_retreat(fight, squad)
    return Aims(reach=[*destinations(game, squad)])


def split_preview(
    game: Game,
    squad: Squad,
    new: str,
    troops: Troops | None = None,
    heroes: Sequence[Hero] = (),
    to: Zone | None = None,
    leave_fallen: bool = False,
    mod: int = 0,
) -> Preview:
    troops = troops or {}
    way = plan_split(game, squad, troops, heroes, to, leave_fallen)
    going = troops_worth(game, troops)
    key = require_new_id(game, new)
    says = [
        say("foresee.part", part=after_parent(game, key) or key, who=member_phrases(game, troops, heroes), n=going),
        say("foresee.keeps", squad=squad, n=troops_worth(game, squad.troops) - going),
    ]
    if fight_of(game, squad):
        says.append(say("foresee.part-retreats", zone=game.zones[way[0]]) if way else say("foresee.part-breaks-off"))
        says += traps_ahead(game, squad, way)
        if squad.fallen and not leave_fallen:
            says.append(say("foresee.with-fallen"))
    return Preview(says=says, path=[squad.zone, *way])


def merge_aims(game: Game, squad: Squad) -> Aims:
    squads.require_in_play(squad)
    if not (others := squads_beside(game, squad)):
        raise AgainstRules("fronts.alone", "W22", squad=squad)
    if not (targets := partners(game, squad)):
        require_merge(game, squad, others[0])  # This raises the refusal that says why.
    return Aims(targets=targets, reach=[squad.zone])


def merge_preview(game: Game, squad: Squad, other: Squad) -> Preview:
    step = without_traps(game)
    merged = step.game.squads[squad.id]
    merge(step, merged, step.game.squads[other.id])
    total = strength(step.game, merged)
    says = [say("foresee.merge", squad=squad, other=other, n=total, fatigue=merged.fatigue, hunger=merged.hunger)]
    if squad.status != other.status:
        says.append(say("foresee.sleep-lost"))
    if fight := fight_of(step.game, merged):
        says.append(say("foresee.fights-on", enemy=fight.opponent(merged), token=fight.token))
    return Preview(says=says, path=[squad.zone])


def exchange_aims(game: Game, squad: Squad) -> Aims:
    require_fallen(game, squad)
    if len({*fallen_kinds(game, squad), *standing_kinds(game, squad)}) < 2:
        raise AgainstRules("fronts.one-kind", "W23", squad=squad)
    return Aims()


def exchange_preview(game: Game, squad: Squad, troops: Troops, for_: Sequence[Troop] = ()) -> Preview:
    rising, falling = plan_exchange(game, squad, troops, for_)
    return Preview(
        says=[say("foresee.exchange", rising=count_phrases(game, rising), falling=count_phrases(game, falling))]
    )
