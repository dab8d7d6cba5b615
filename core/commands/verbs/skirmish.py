"""The war's commands of a skirmish."""

from collections.abc import Callable
from functools import wraps

from msgspec.structs import replace

from core.commands.grammar import (
    ACTING_SQUAD,
    MOD,
    Arguments,
    Command,
    Form,
    OnBoard,
    Param,
    Right,
    flag,
    option,
    owned,
)
from core.commands.kinds import HERO, SQUAD, TROOP, WORD, ZONE, listed
from core.forecast.war import regrouping, skirmish
from core.language.words import find, named_exactly, told_apart
from core.model.errors import Ambiguous, NotUnderstood, Refusal
from core.model.event_kinds import Kind
from core.model.game import Game
from core.model.war import Squad, Zone
from core.rules.step import Step
from core.rules.war.knowledge.visibility import known_enemy_squads
from core.rules.war.marching.traps import trigger_arrival_traps
from core.rules.war.regrouping.exchange import exchange
from core.rules.war.regrouping.merge import merge
from core.rules.war.regrouping.new_squads import after_parent, by_parents_id
from core.rules.war.regrouping.split import split
from core.rules.war.skirmish.approach import refuse_blind_attack
from core.rules.war.skirmish.breach import breach
from core.rules.war.skirmish.ending import retreat
from core.rules.war.skirmish.engage import engage
from core.rules.war.skirmish.rounds import play_round
from core.rules.zoom.setup import offering_zoom_on_clash


def _new_id(game: Game, earlier: Arguments, word: str) -> str:
    return by_parents_id(game, word, earlier["squad"][0].side)


def _enemy(game: Game, earlier: Arguments, word: str) -> Squad | Zone:
    """A zone stands for the one enemy sighted in it, since a side may know no other name for him."""
    if named_exactly(word, game.squads) or not named_exactly(word, game.zones):
        try:
            return find(word, game.squads, "squad")
        except NotUnderstood as no_squad:
            try:
                find(word, game.zones, "zone")
            except Refusal:
                raise no_squad from None
    zone, side = find(word, game.zones, "zone"), earlier["squad"][0].side
    there = [each for each in known_enemy_squads(game, side) if each.zone == zone.id]
    if len(there) > 1:
        raise Ambiguous(word, told_apart(there))
    return there[0] if there else zone


def _engage(step: Step, squad: Squad, enemy: Squad | Zone) -> None:
    if isinstance(enemy, Zone):
        refuse_blind_attack(step.game, squad, enemy)
    engage(step, squad, enemy)


def followed_through(rule: Callable[..., None]) -> Callable[..., None]:
    """The squads that the rule has moved meet their traps (W27), and then heroes who have met may clash (W16)."""

    @wraps(rule)
    def played(step: Step, **arguments: object) -> None:
        with offering_zoom_on_clash(step):
            rule(step, **arguments)
            trigger_arrival_traps(step)

    return played


def one_round(step: Step, squad: Squad, mod: int = 0) -> None:
    """A list that names both squads of a skirmish plays one round of it."""
    rounds = (event for event in step.events[step.line_began :] if event.kind is Kind.SKIRMISH_ROUND)
    if not any(squad.id in event.facts["squads"] for event in rounds):
        play_round(step, squad, mod)


COMMANDS = (
    Command(
        "engage",
        followed_through(_engage),
        (ACTING_SQUAD, Param("enemy", SQUAD, label="ENEMY", reads=_enemy)),
        aims=skirmish.engage_aims,
        later_aims=skirmish.engage_later_aims,
        preview=skirmish.engage_preview,
        odds=True,
        right=Right.ORDER,
        board=OnBoard("a", "attack", footer=True, follows="move"),
    ),
    Command(
        "round",
        followed_through(one_round),
        (ACTING_SQUAD, MOD),
        aims=skirmish.round_aims,
        preview=skirmish.round_preview,
        odds=True,
        board=OnBoard("r", "attack", footer=True),
        fights_round=True,
    ),
    Command(
        "breach",
        followed_through(breach),
        (ACTING_SQUAD,),
        aims=skirmish.breach_aims,
        preview=skirmish.breach_preview,
        odds=True,
        right=Right.ORDER,
        board=OnBoard("B", "attack"),
    ),
    Command(
        "retreat",
        followed_through(retreat),
        (ACTING_SQUAD, Param("zone", ZONE, Form.OPTIONAL), MOD),
        aims=skirmish.retreat_aims,
        preview=skirmish.retreat_preview,
        right=Right.ORDER,
        board=OnBoard("x", "move", footer=True),
    ),
    Command(
        "split",
        followed_through(split),
        (
            ACTING_SQUAD,
            Param("new", replace(WORD, label="NEW", called=after_parent), reads=_new_id, offers=regrouping.new_ids),
            Param("troops", TROOP, Form.COUNTS, offers=regrouping.standing_kinds, optional=True),
            owned(option("heroes", listed(HERO), regrouping.own_heroes)),
            option("to", ZONE, regrouping.destinations),
            flag("leave_fallen"),
            MOD,
        ),
        aims=regrouping.split_aims,
        preview=regrouping.split_preview,
        right=Right.ORDER,
        board=OnBoard("p", "forces"),
    ),
    Command(
        "merge",
        followed_through(merge),
        (ACTING_SQUAD, Param("other", SQUAD, label="OTHER", offers=regrouping.partners, owned=True)),
        aims=regrouping.merge_aims,
        preview=regrouping.merge_preview,
        right=Right.ORDER,
        board=OnBoard("g", "forces"),
    ),
    Command(
        "exchange",
        exchange,
        (
            ACTING_SQUAD,
            Param("troops", TROOP, Form.COUNTS, offers=regrouping.fallen_kinds),
            option("for_", listed(TROOP), regrouping.standing_kinds),
        ),
        aims=regrouping.exchange_aims,
        preview=regrouping.exchange_preview,
        right=Right.ORDER,
        board=OnBoard(group="forces"),
    ),
)
