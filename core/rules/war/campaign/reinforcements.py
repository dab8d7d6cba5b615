"""Control of zones, the reinforcements that it brings, and spending them on troops (W32)."""

from collections import defaultdict

from core.model.errors import AgainstRules, Forbidden, enforce, forbid
from core.model.game import Game, allied
from core.model.phrase import Phrase, say
from core.model.sheets import DEAD_OR_CAPTURED
from core.model.war import MOST, Fighters, Side, Squad, Troops, Zone, plus
from core.rules.characters.character import Character
from core.rules.dice.rolls import roll_amount
from core.rules.step import Step
from core.rules.war.campaign.digest import shortened
from core.rules.war.campaign.supply import supplied_zones
from core.rules.war.knowledge.discovery import update_knowledge
from core.rules.war.regrouping.merge import recount_tokens
from core.rules.war.regrouping.new_squads import free_id, new_squad
from core.rules.war.skirmish.losses import add_troops, count_phrases, fighters_of
from core.rules.war.squads import enemy_zones, full_worth, in_play, require_in_play, worth

CONVALESCENTS = {"en": "Convalescents", "ru": "Выздоровевшие"}
"""A squad's name goes into the game file, where it is kept in every language."""


def changes_of_control(game: Game) -> dict[str, str]:
    """Map each zone that changes hands this turn to its new side. Allies take no zones from each other."""
    present = defaultdict[str, list[str]](list)
    for squad in game.squads.values():
        if in_play(squad) and squad.side not in present[squad.zone]:
            present[squad.zone].append(squad.side)
    changes = {}
    for zone, sides in present.items():
        unopposed = [side for side in sides if all(allied(game, side, other) for other in sides)]
        if unopposed and game.zones[zone].control not in unopposed:
            changes[zone] = unopposed[0]
    return changes


def take_control(step: Step) -> None:
    game = step.game
    taken, lost = defaultdict[str, list[Zone]](list), defaultdict[str, list[Zone]](list)
    for zone, side in changes_of_control(game).items():
        if (holder := game.zones[zone].control) and not allied(game, holder, side):
            lost[holder].append(game.zones[zone])
        game.zones[zone].control = side
        taken[side].append(game.zones[zone])
    for side, zones in taken.items():
        step.tell("digest.control", "W32", to=side, side=game.sides[side], zones=shortened(zones))
    for side, zones in lost.items():
        step.tell("digest.control-lost", "W32", to=side, side=game.sides[side], zones=shortened(zones))


def free_entries(game: Game, side: Side) -> list[Zone]:
    hostile = enemy_zones(game, side.id)
    return [game.zones[zone] for zone in side.entry if zone not in hostile]


def income(game: Game, side: Side) -> tuple[int, Phrase]:
    """Return the goblins that reinforcements would bring now, and a phrase that explains the sum."""
    rules = game.options
    zones = sum(zone.key and zone.control == side.id for zone in game.zones.values())
    goblins, why = zones * rules.goblins_per_zone, say("reserve.for-zones", n=zones, each=rules.goblins_per_zone)
    leader = Character(game, game.heroes[side.leader]) if side.leader else None
    if leader and leader.charisma and leader.status not in DEAD_OR_CAPTURED:
        charm = leader.charisma * rules.goblins_per_charisma
        goblins += charm
        why = say("reserve.for-charisma", zones=why, n=charm, leader=leader.sheet, charisma=leader.charisma)
    return max(0, goblins), why


def count_down_reinforcements(step: Step, side: Side) -> None:
    """Count down a side's wait as the turn ends. The first wait counts this turn, and later ones do not."""
    wait = _roll_wait(step, side) if side.reinforcements_in is None else side.reinforcements_in
    if wait > 1:
        side.reinforcements_in = wait - 1
        return
    goblins, why = income(step.game, side)
    side.reserve = plus(side.reserve, goblins)
    step.tell(
        "reserve.reinforced", "W32", to=side.id, side=side, turn=step.game.turn, n=goblins, why=why, total=side.reserve
    )
    _return_wounded(step, side)
    side.reinforcements_in = _roll_wait(step, side)


def _roll_wait(step: Step, side: Side) -> int:
    wait = max(1, roll_amount(step, side, "reinforcements", step.game.options.reinforcement_dice, "W32", aces=False))
    step.tell("reserve.wait", "W32", to=side.id, side=side, n=wait)
    return wait


def _return_wounded(step: Step, side: Side) -> None:
    game = step.game
    if not any(side.rear.values()):
        return
    entries = free_entries(game, side)
    if not entries:
        step.tell("reserve.wounded-wait", "W32", to=side.id, side=side)
        return
    healed, room = [], MOST
    for kind, waiting in side.rear.items():
        if count := min(waiting, room // game.troops[kind].goblins):
            healed.append(Fighters(kind=kind, count=count))
            side.rear[kind] -= count
            room -= count * game.troops[kind].goblins
    side.rear = {kind: count for kind, count in side.rear.items() if count}
    squad = new_squad(step, free_id(game, f"{side.id}-rear"), side.id, entries[0].id)
    number = squad.id.rpartition("-")[2]
    squad.name = {code: f"{name} {number}" if number.isdecimal() else name for code, name in CONVALESCENTS.items()}
    squad.troops = {each.kind: each.count for each in healed}
    step.tell("reserve.returned", "W32", to=side.id, squad=squad, zone=entries[0], troops=count_phrases(game, healed))
    update_knowledge(step)


def recruitable(game: Game, side: Side) -> list[str]:
    return [*game.troops] if side.recruits is None else side.recruits


def price(game: Game, side: Side, troops: Troops) -> int:
    """Return the cost of the troops, refusing those that the side may not recruit or cannot pay for."""
    recruits, kinds = fighters_of(troops), recruitable(game, side)
    if not recruits:
        raise AgainstRules("reserve.nobody", "W32")
    for each in recruits:
        if each.kind not in kinds:
            key = "reserve.not-theirs" if kinds else "reserve.no-kinds"
            allowed = [game.troops[kind] for kind in kinds]
            forbid(key, "W32", side=side, kind=game.troops[each.kind], kinds=allowed)
    if (cost := worth(game, recruits)) > side.reserve:
        forbid("reserve.too-dear", "W32", side=side, n=cost, reserve=side.reserve)
    return cost


def require_supplied(game: Game, squad: Squad) -> None:
    require_in_play(squad)
    if squad.zone not in supplied_zones(game, squad.side):
        forbid("reserve.cut-off", "W30", squad=squad)


def entry_for(game: Game, side: Side, at: Zone | None) -> Zone:
    free = free_entries(game, side)
    if not free:
        enforce((Forbidden if at else AgainstRules)("reserve.no-entry", "W32", side=side))
    elif at and not any(at is zone for zone in free):
        forbid("reserve.not-an-entry", "W32", side=side, zones=free)
    return at or free[0]


def reinforce(step: Step, squad: Squad, troops: Troops) -> None:
    require_supplied(step.game, squad)
    _enlist(step, squad, troops, "reserve.recruited")
    recount_tokens(step, squad)


def muster(step: Step, side: Side, troops: Troops, at: Zone | None = None, name: str | None = None) -> None:
    """Recruit a new squad at one of the side's entries."""
    game = step.game
    key = free_id(game, f"{side.id}-levy") if name is None else name
    squad = new_squad(step, key, side.id, entry_for(game, side, at).id)
    _enlist(step, squad, troops, "reserve.mustered")
    update_knowledge(step)


def _enlist(step: Step, squad: Squad, troops: Troops, key: str) -> None:
    game = step.game
    side, recruits = game.sides[squad.side], fighters_of(troops)
    cost = price(game, side, troops)
    if cost + full_worth(game, squad) > MOST:
        raise AgainstRules("reserve.too-strong", "W32", most=MOST)
    side.reserve = max(0, side.reserve - cost)
    for each in recruits:
        add_troops(squad.troops, each.kind, each.count)
    zone, joined = game.zones[squad.zone], count_phrases(game, recruits)
    step.tell(key, "W32", to=side.id, squad=squad, zone=zone, troops=joined, n=cost, left=side.reserve)
