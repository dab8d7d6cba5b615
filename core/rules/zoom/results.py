"""The way back: a battle's dead, wounded and winner go to the war (G41)."""

from collections import Counter, defaultdict

from core.model.errors import AgainstRules
from core.model.game import Game, allied
from core.model.grid import CountedIn, Soldier, Zoom
from core.model.sheets import Status
from core.model.war import Side, Squad, plus
from core.rules.characters.character import character
from core.rules.grid.figures import able, nearest_free, put_at, taken_spots
from core.rules.step import Step
from core.rules.war.marching.traps import trigger_arrival_traps
from core.rules.war.regrouping.merge import count_tokens
from core.rules.war.regrouping.new_squads import member_phrases
from core.rules.war.skirmish.ending import cornered, end_if_beaten, give_way, holds_out
from core.rules.war.skirmish.fight import Fight, fight_of
from core.rules.war.skirmish.losses import add_troops
from core.rules.war.skirmish.morale import last_stand
from core.rules.war.squads import in_play, strength

_COUNTED_AS: dict[Status, CountedIn] = {"ok": "ranks", "fled": "ranks", "dead": "dead", "captured": "dead"}
"""A figure with any other status counts as wounded, and goes to the rear."""


def zoom_out(step: Step, holds: Side | None) -> None:
    """Carry a battle's result to the war, once its aftermath has been rolled (G36-G38)."""
    game = step.game
    assert game.battle
    zoom = game.battle.zoom
    assert zoom
    fight = fight_of(game, game.squads[zoom.attacker])
    winner = _holder(fight, holds) if fight and holds else None
    _count_casualties(step, zoom)
    _recall_heroes(game, zoom)
    if not fight:  # the GM has ended it by hand
        return
    for squad in fight.squads:
        squad.fought = True
    if game.battle.round:
        fight.skirmish.last_round = game.turn
    if winner:
        step.tell("zoom.holds", "G41", squad=winner, zone=fight.zone)
        _lose(step, fight, fight.opponent(winner))
    else:
        step.tell("zoom.undecided", "G41", attacker=fight.attacker, defender=fight.defender)
        if not end_if_beaten(step, fight):
            count_tokens(step, fight, "W23")
    trigger_arrival_traps(step)


def recount_after_battle(step: Step) -> None:
    """Recount those who are healed or die on the road, between the battle's end and the clearing of the board."""
    battle = step.game.battle
    if battle and battle.over and battle.zoom:
        _separate_heroes(step.game)
        for squad in _count_casualties(step, battle.zoom):
            if (fight := fight_of(step.game, squad)) and not end_if_beaten(step, fight):
                count_tokens(step, fight, "W23")
        trigger_arrival_traps(step)


def drop_generated_map(game: Game) -> None:
    """Delete the map that was made for this battle, unless the GM has since given it to a zone."""
    battle = game.battle
    if battle and battle.zoom and battle.zoom.generated and all(zone.map != battle.map for zone in game.zones.values()):
        del game.maps[battle.map]


def _separate_heroes(game: Game) -> None:
    """The war may bring round a hero whose figure still lies under another."""
    for figure in able(game):
        if character(game, figure).hero and figure.cell in taken_spots(game, figure):
            put_at(figure, nearest_free(game, figure) or figure.cell)


def _holder(fight: Fight, side: Side) -> Squad:
    friends = [squad for squad in fight.squads if allied(fight.game, side.id, squad.side)]
    if not friends:
        raise AgainstRules("zoom.not-a-party", "G41", side=side, sides=[squad.side for squad in fight.squads])
    return max(friends, key=lambda squad: squad.side == side.id)


def _lose(step: Step, fight: Fight, loser: Squad) -> None:
    if end_if_beaten(step, fight, loser) or holds_out(fight, loser):
        return
    if cornered(fight, loser):
        last_stand(step, fight, loser)
        if fight_of(step.game, loser):
            count_tokens(step, fight, "W23")
    else:
        give_way(step, fight, loser)


def _count_casualties(step: Step, zoom: Zoom) -> list[Squad]:
    """Count each soldier where his figure's status puts him, and return the squads that changed."""
    game = step.game
    before = {key: strength(game, game.squads[key]) for key in {each.squad for each in zoom.soldiers.values()}}
    moved = defaultdict[tuple[str, CountedIn], Counter[str]](Counter)
    for key, soldier in zoom.soldiers.items():
        roll = (
            _COUNTED_AS.get(character(game, game.figures[key]).status, "rear")
            if key in game.figures
            else soldier.counted
        )
        if roll == "ranks" and not in_play(game.squads[soldier.squad]):
            roll = "rear" if soldier.counted == "dead" else soldier.counted
        if roll != soldier.counted and _transfer(game, soldier, roll):
            moved[soldier.squad, roll][soldier.kind] += 1
    for (key, roll), troops in sorted(moved.items()):
        step.tell(f"zoom.to-{roll}", "G41", squad=game.squads[key], who=member_phrases(game, troops))
    changed = [game.squads[key] for key in dict.fromkeys(key for key, _ in moved)]
    for squad in changed:
        if (after := strength(game, squad)) < (was := before[squad.id]):
            step.tell("war.weakened", "G41", squad=squad, n=was - after, before=was, after=after)
    return changed


def _transfer(game: Game, soldier: Soldier, to: CountedIn) -> bool:
    """Move a soldier to another count, unless the war has since taken the last of his kind from the old one."""
    squad = game.squads[soldier.squad]
    rolls = {"ranks": squad.troops, "rear": game.sides[squad.side].rear, "dead": squad.dead}
    if not rolls[soldier.counted].get(soldier.kind):
        return False
    rolls[soldier.counted][soldier.kind] -= 1
    add_troops(rolls[to], soldier.kind, 1)
    if soldier.counted == "ranks" and fight_of(game, squad):  # The loss counts against morale (W17).
        squad.lost = plus(squad.lost, game.troops[soldier.kind].goblins)
    soldier.counted = to
    return True


def _recall_heroes(game: Game, zoom: Zoom) -> None:
    """A hero who fled the field is with his squad again, and so no longer on the board."""
    ours = {*game.squads[zoom.attacker].heroes, *game.squads[zoom.defender].heroes}
    for figure in [*game.figures.values()]:
        if (hero := character(game, figure).hero) and hero.id in ours and hero.status == "fled":
            hero.status = "ok"
            del game.figures[figure.id]
