"""Building a side's game. It starts empty, so a table that is new to the game is a secret until it is added here."""

from msgspec import Struct
from msgspec.msgpack import encode
from msgspec.structs import replace

from core.commands.order import Call, Order, compound
from core.commands.parse import parse
from core.commands.spell import spelled
from core.language.catalogue import LANGUAGES
from core.language.language import Language
from core.language.words import capitalised, fold
from core.model.base import Named, Words, put
from core.model.campaign import Objective
from core.model.errors import NotUnderstood
from core.model.game import TABLES, Game
from core.model.grid import Figure
from core.model.knowledge import Find, Glance, Knowledge, Report
from core.model.memo import Memo
from core.model.phrase import Name, say
from core.model.players import Player
from core.model.recent import Recent
from core.model.save import Save
from core.model.war import Side, Squad
from core.rules.war.campaign.objectives import UNSEEN
from core.rules.war.knowledge.estimates import Unweighed, heroes_seen
from core.rules.war.knowledge.visibility import Detail
from core.rules.war.squads import strength
from core.views.fog.battle import add_battle
from core.views.fog.ground import add_ground
from core.views.fog.sheets import add_gear, add_heroes, add_troops, hide_possessions, kinds_met
from core.views.fog.viewpoint import Truth, Viewpoint, truth_of

_names = Recent[Words](most=512)


class StandIn(Struct):
    """A stand-in holds as much of an enemy squad as a side knows."""

    real_id: str  # this must never be shown
    glance: Glance
    troops: dict[str, int] | None
    strength: int | None
    heroes: dict[str, Words] | None = None  # what each is called


class Fog(Struct):
    game: Game
    stand_ins: dict[str, StandIn]  # by their ids in that game
    reports: list[Report]
    ours: set[str]  # the side and its allies
    closed: set[str]  # the figures whose ammunition and counters it cannot see

    def real_order(self, order: Order) -> Order:
        """Turn a side's order into one for the real game. Raises the Refusal, if the side's own game cannot read it."""
        if order.parts:
            return compound([*map(self.real_order, order.parts)])
        call = order.on(self.game)
        if (actor := call.command.actor) and not all(map(self._is_ours, call.arguments[actor.name])):
            raise NotUnderstood("fog.not-ours")
        return self.by_real_ids(call)

    def by_real_ids(self, call: Call) -> Order:
        """The history needs a line that means the same in the real game, and the order is made from that line."""
        real_ids = {id(self.game.squads[key]): each.real_id for key, each in self.stand_ins.items()}
        return parse(spelled(call, lambda record: real_ids.get(id(record), record.id)))

    def _is_ours(self, piece: Named) -> bool:
        squads = self.game.squads.values()
        posts = [piece] if isinstance(piece, Squad | Figure) else [each for each in squads if piece.id in each.heroes]
        return all(post.side in self.ours for post in posts)


def known(game: Game, side: str) -> Game:
    """Build the game that a side, or `public`, knows. The real game is not changed."""
    return fog(game, side).game


def fog(game: Game, side: str) -> Fog:
    return _seen_from(Viewpoint(truth_of(game), side))


def fogs(game: Game) -> Memo[str, Fog]:
    """Give every side's fog when it is asked for. They look round only once for all."""
    truth = truth_of(game)
    copy = truth.game.snapshot()
    return Memo(lambda side: _seen_from(Viewpoint(Truth(copy(), truth.sights), side)))


def _seen_from(viewpoint: Viewpoint) -> Fog:
    game = viewpoint.game
    reports = viewpoint.reports()
    ours = Game(title=game.title, text=game.text, turn=game.turn, winners=game.winners, rules=game.rules)
    ours.save = Save(id="", seed="")
    add_ground(ours, viewpoint)
    _add_squads(ours, viewpoint)
    add_battle(ours, viewpoint)
    for key, each in game.sides.items():
        put(ours.sides, key, _own_side(each, ours) if key in viewpoint.ours else _other_side(each, ours))
    add_heroes(ours, viewpoint)
    ours.table = game.table
    for key, player in game.players.items():
        put(ours.players, key, Player(name=player.name, side=player.side))
    for each in ours.sides.values():
        for objective in each.objectives:
            if objective.destroy and not _names_known(objective, ours):
                objective.destroy = UNSEEN
        each.objectives = [objective for objective in each.objectives if _names_known(objective, ours)]

    met = kinds_met(ours, viewpoint)
    stand_ins = _stand_ins(ours, viewpoint)
    counts: list[StandIn | Report] = [*stand_ins.values(), *reports]
    named = {kind for count in counts for kind in count.troops or ()}
    weighed = {kind for count in counts if count.strength is not None for kind in count.troops or ()}
    add_troops(ours, viewpoint, met, named, weighed)
    for key in viewpoint.ours:
        if ours.sides[key].recruits is None:  # to list every kind would give away those that it has not met
            ours.sides[key].recruits = [kind for kind in ours.troops if kind in met]
    closed = hide_possessions(ours, viewpoint)
    add_gear(ours, viewpoint)
    for key, stand_in in stand_ins.items():
        _add_stand_in(ours, key, stand_in)
    _mark_as_known(ours, viewpoint, stand_ins)
    for table in TABLES:
        for record in getattr(ours, table).values():
            record.gm_notes = ""
    for ground in ours.maps.values():
        ground.rooms, ground.entrance = [], None
    return Fog(ours, stand_ins, reports, viewpoint.ours, closed)


def _add_squads(ours: Game, viewpoint: Viewpoint) -> None:
    game = viewpoint.game
    ours.squads = {key: game.squads[key] for key, detail in viewpoint.squads.items() if detail is Detail.FULL}
    ours.skirmishes = [each for each in game.skirmishes if {each.attacker, each.defender} <= ours.squads.keys()]
    for squad in ours.squads.values():
        squad.front_of = squad.front_of if squad.front_of in ours.squads else None
        squad.slipped = [trap for trap in squad.slipped if trap in ours.traps]
        squad.traps_met = [trap for trap in squad.traps_met if trap in ours.traps and squad.side in viewpoint.ours]
        if squad.work and squad.work.recipe not in ours.recipes:
            squad.work = None
        if squad.side not in viewpoint.ours:
            squad.work, squad.items, squad.broken, squad.slipped, squad.marched = None, {}, {}, [], 0


def _other_side(side: Side, ours: Game) -> Side:
    entry = [zone for zone in side.entry if zone in ours.zones]
    return Side(name=side.name, plural=side.plural, entry=entry, allies=side.allies, recruits=[])


def _own_side(side: Side, ours: Game) -> Side:
    tries = {key: zones for key, zones in side.knowledge.scouted.items() if key in ours.squads}
    entry = [zone for zone in side.entry if zone in ours.zones]
    return replace(side, entry=entry, unknown=[], knowledge=Knowledge(scouted=tries))


def _names_known(objective: Objective, ours: Game) -> bool:
    zones = filter(None, (*objective.hold, objective.reach))
    pieces = filter(None, (objective.destroy, objective.bringing))
    return all(zone in ours.zones for zone in zones) and all(key in ours.squads or key in ours.heroes for key in pieces)


def _stand_ins(ours: Game, viewpoint: Viewpoint) -> dict[str, StandIn]:
    """Each enemy squad goes by the number that it got when it was sighted."""
    taken = {fold(key) for table in TABLES for key in getattr(ours, table)}
    taken.update(map(fold, viewpoint.game.troops))
    glimpsed = [key for key, detail in viewpoint.squads.items() if detail < Detail.FULL]
    stand_ins = {}
    for key in sorted(glimpsed, key=lambda key: viewpoint.contacts[key].number):
        squad, detail, contact = viewpoint.game.squads[key], viewpoint.squads[key], viewpoint.contacts[key]
        alias = f"enemy-{contact.number}"
        while alias in taken:
            alias += "_"
        troops = {kind: count for kind, count in sorted(squad.troops.items()) if count}
        worth = strength(viewpoint.game, squad) if detail is Detail.WEIGHED else None
        if detail >= Detail.COUNTED:
            stand_ins[alias] = StandIn(key, contact.last, troops, worth, heroes_seen(viewpoint.game, squad))
        else:
            stand_ins[alias] = StandIn(key, contact.last, None, None)
    return stand_ins


def _add_stand_in(ours: Game, key: str, stand_in: StandIn) -> None:
    """A squad that has not been counted is so many troops of a kind that is worth one goblin."""
    glance, troops = stand_in.glance, stand_in.troops
    if troops is None:
        put(ours.troops, key, Unweighed(name=glance.sort, sort=glance.sort))
        troops = {key: glance.about}
    name = _as_seen(key, glance.sort)
    put(ours.squads, key, Squad(name=name, side=glance.side, zone=glance.zone, troops=dict(troops)))


def _as_seen(alias: str, sort: Words) -> Words:
    """Name an enemy by what is seen of it. The alias stays in the name, since two may look alike."""
    name = say("fog.stand-in", sort=Name("", sort) if sort else say("fog.fighters"), n=alias.partition("-")[2])
    return _names.get(encode(name), lambda: {code: capitalised(Language(code).word(name)) for code in LANGUAGES})


def _mark_as_known(ours: Game, viewpoint: Viewpoint, stand_ins: dict[str, StandIn]) -> None:
    """Mark everything in a side's game as known, so that the rules find it so when they are played on it."""
    for key in viewpoint.sides:
        knowledge = ours.sides[key].knowledge
        knowledge.traps = [*ours.traps]
        knowledge.found = {alias: Find(zone=each.glance.zone) for alias, each in stand_ins.items()}
