"""The command for a deed of a squad, a hero or a side in the war."""

from core.commands.naming import real_name
from core.commands.reading.acts import ATTACKS, GOING, ROLES
from core.commands.reading.clause import Clause, Unclear
from core.commands.reading.names import look_of
from core.commands.reading.parameters import by_parameters
from core.commands.reading.turn import Turn
from core.language.words import told_apart
from core.model.base import Named
from core.model.errors import Ambiguous
from core.model.game import Game
from core.model.sheets import Hero
from core.model.war import Squad
from core.rules.war.knowledge.estimates import glance_at
from core.rules.war.knowledge.visibility import known_enemy_squads
from core.rules.war.skirmish.fight import fight_of

_AS_FOR_A_SQUAD = {"smash": "attack", "crush": "attack", "ambush": "hide", "follow": "move"}
"""What a figure's verb means of a squad, as in «следуют в сад»."""


def put_squad_for_leader(turn: Turn, clause: Clause) -> None:
    """`Radomir leads the Guard to the Mill` is the squad's march, and `commands the Guard` is his own role."""
    if not isinstance(hero := clause.actors[0], Hero):
        return
    if own := [term for term in clause.having("piece") if hero.id in getattr(term.value[0], "heroes", ())]:
        clause.drop(own)
        if clause.act not in ("role", "fight") and (clause.act != "lead" or clause.terms):
            clause.actors = own[0].value
    elif hero in turn.me and clause.act not in (*ROLES, "heal"):
        clause.actors = [squad for squad in turn.game.squads.values() if hero.id in squad.heroes] or [hero]


def deed_in_the_war(turn: Turn, clause: Clause) -> list[str]:
    """Give the command's words, less who acts. There are none for one who stays as he is."""
    actor = clause.actors[0]
    if isinstance(actor, Hero) and clause.act in ROLES:
        return ["role", _role(clause)]
    if not isinstance(actor, Squad):
        return by_parameters(turn, clause, clause.act)
    clause.act = _AS_FOR_A_SQUAD.get(clause.act, clause.act)
    _find_by_looks(turn.game, clause, actor)
    act = _in_a_skirmish(turn.game, clause, actor)
    clause.drop(clause.saying("run", "hurry"))
    if act == "stay":
        return []
    if act == "retreat" or (act == "withdraw" and not clause.having("zone")):
        return ["retreat", *(term.value.id for term in clause.take("zone", "to", "at"))]
    if act in ATTACKS or (act in GOING and [term.kind for term in clause.terms if "at" in term.roles] == ["piece"]):
        return ["engage", _enemy(turn.game, clause, actor)]  # «идут на Орду»
    if act in GOING or (act == "stand" and any("to" in term.roles for term in clause.terms)):  # «поднимаются на холм»
        return ["march", *turn.route(clause, "zone")]
    if act in ("merge", "join"):
        return _merge(clause)
    if act == "test" and clause.having("zone"):
        act = "scout"  # «проверяют брод»
    if act == "prone" and clause.having("scenery"):
        act = "hide"  # «залегли в кустах»
    if act == "scout":
        _put_zone_for_enemy(turn.game, clause)
    clause.take("self")
    return by_parameters(turn, clause, act)


def _role(clause: Clause) -> str:
    """One who `commands from a safe distance` still commands."""
    clause.take(("self", "arms"), "with")
    ways = {
        *ROLES[clause.act],
        *(term.value for term in clause.drop(clause.saying("command", "fight", "both", "safe"))),
    }
    # To lead a squad into battle may be to command, to fight or to attack.
    if ("safe" in ways and ways - {"safe", "command"}) or (clause.act == "fight" and "lead" in clause.helped_by):
        raise Unclear("two-deeds")
    if "both" in ways or ways >= {"command", "fight"}:
        return "both"
    if not ways:
        raise Unclear("no-deed")
    return "command" if "command" in ways else str(min(ways))


def _find_by_looks(game: Game, clause: Clause, squad: Squad) -> None:
    """`The dwarves` and `enemy-1` are only those that the squad's side has in sight."""
    for term in clause.having("contact"):
        if found := game.squads.get(real_name(game, squad, f"enemy-{term.value}")):
            term.kind, term.value = "piece", [found]
    narrowing = [term.value for term in clause.having("piece", "zone") if "from" not in term.roles]
    for term in clause.having("look"):
        seen = [
            each
            for each in known_enemy_squads(game, squad.side)
            if look_of(glance_at(game, each).sort).id == term.value.id
        ]
        seen = [each for each in seen if [each] in narrowing or game.zones[each.zone] in narrowing] or seen
        if len(seen) > 1:
            raise Ambiguous(term.text, told_apart(game.zones[each.zone] for each in seen))
        if not seen:
            raise Unclear("unknown", term.text)
        term.kind, term.value = "piece", seen


def _in_a_skirmish(game: Game, clause: Clause, squad: Squad) -> str:
    """There an attack is a round, a way back is a retreat, and the enemy needs no naming."""
    if not (fight := fight_of(game, squad)):
        return clause.act
    foe, act = fight.opponent(squad), clause.act
    if act == "withdraw" or (act in GOING and clause.saying("back")):
        act = "retreat"
    elif act == "fight" or (act in ATTACKS and len(clause.saying([foe], "someone")) == len(clause.terms)):
        act = "round"
    if act in ("retreat", "round", "breach"):
        clause.drop(clause.saying([foe], "someone", *[game.zones[foe.zone]] * (act != "retreat")))
    return act


def _put_zone_for_enemy(game: Game, clause: Clause) -> None:
    zones = [term.value for term in clause.having("zone")]
    clause.drop(clause.saying("someone") if zones else [])
    for term in clause.having("piece"):
        if not zones and len(term.value) == 1 and isinstance(squad := term.value[0], Squad):
            term.kind, term.value = "zone", game.zones[squad.zone]


def _enemy(game: Game, clause: Clause, squad: Squad) -> str:
    named = [each for term in clause.take("piece", "at", "with") for each in term.value]
    if any(getattr(each, "side", None) == squad.side for each in named):
        raise Unclear("own-side")
    found: set[str] = {each.id for each in named}
    for term in clause.take("zone", "at", "in"):
        if any(getattr(each, "zone", None) != term.value.id for each in named):
            raise Unclear("left-over", term.text)
        seen = {each.id for each in known_enemy_squads(game, squad.side) if each.zone == term.value.id}
        found |= set() if named else seen or {term.value.id}  # A march may yet show who is there.
    if len(found) != 1:
        raise Unclear("many-targets" if found else "whom")
    clause.drop(clause.saying("someone", "called=head"))  # «в лоб»
    return found.pop()


def _merge(clause: Clause) -> list[str]:
    """The squad that is joined keeps its name."""
    terms = clause.take("piece", "with", "into")
    squads = clause.actors + [each for term in terms for each in term.value]
    if len(squads) != 2:
        raise Unclear("whom")
    if terms and ("into" in terms[0].roles or clause.act == "join"):
        squads.reverse()
    is_mutual = not terms or "with" in terms[0].roles
    if is_mutual and _headcount(squads[0]) < _headcount(squads[1]):
        raise Unclear("which-stays")  # The order of the names says one, and their sizes the other.
    clause.actors = squads[:1]
    return ["merge", squads[1].id]


def _headcount(piece: Named) -> int:
    return sum(piece.troops.values()) if isinstance(piece, Squad) else 0
