"""Which attack a figure makes from where it stands."""

from collections.abc import Iterator
from operator import attrgetter

from msgspec import Struct

from core.autopilot.grid.attack_modes import WILD_RISK, AttackMode, worth
from core.autopilot.grid.casting import attack_casts
from core.autopilot.grid.challenging import challenges
from core.autopilot.grid.duels import RELOADING
from core.autopilot.grid.fighter import Fighter
from core.autopilot.grid.positioning import may_be_charged
from core.autopilot.grid.survey import Choice, Survey
from core.autopilot.grid.templates import aiming_points
from core.model.cell import square
from core.model.errors import AgainstRules
from core.model.events import SUCCESS, total_of
from core.model.game import allied
from core.model.grid import Figure
from core.rules.grid.actions import extra_action_penalty, multi_action_penalties
from core.rules.grid.attacking.blasts import caught_in_blast, plan_blast
from core.rules.grid.attacking.strays import by_the_line
from core.rules.grid.attacking.weapons import has_rounds
from core.rules.grid.figures import adjacent_figures, in_melee_reach
from core.rules.grid.footprints import cells_around
from core.rules.grid.manoeuvres.defence import parry_against_shot
from core.rules.grid.seeing.sight import sight_of

FOES_CONSIDERED = 6
FOES_WEIGHED = 3
"""Once a figure has a shot at so many, it weighs none at those who are further off."""
SHORTLIST = 2
AMMO_COST = 0.1
"""Emptying a whole weapon costs this share of the attack's worth."""
STRAY = 0.5
FOCUS = 0.15
"""An attack is worth this much more for each wound that a Wild Card has already."""
UNDODGED = 0.7
"""About this share of those under a blast fail to dive clear."""
LAST_GRENADE = 0.6
"""A last grenade is kept for a better chance unless its blast is worth this much."""
MOST_ACTIONS = 3
FOLLOW_UP = 0.8
"""Each further attack of a turn counts this share of the one before, which may have left it no target."""


_worth = attrgetter("worth")


class _Option(Struct):
    worth: float
    arm: AttackMode
    foe: Fighter
    aimed: float  # its worth after a turn of aiming


def best_action(survey: Survey, figure: Figure) -> Choice | None:
    me, foes = survey.fighter(figure), survey.nearest_foes(figure, FOES_CONSIDERED)
    game, turn, at_hand = survey.game, figure.turn, survey.at_hand(figure)
    penalty = total_of(multi_action_penalties(game, figure)) if turn.declared > 1 else 0
    options = sorted(_options(survey, me, foes, at_hand, penalty), key=_worth, reverse=True)
    choices = _best_attacks(survey, me, options)
    if choices and survey.options.weapon_reuse and turn.declared == 1 and not figure.hidden:
        choices += _several_attacks(survey, me, foes, at_hand)
    is_fresh = not (turn.spent or turn.actions or turn.aimed or turn.running or figure.hidden)
    if options and is_fresh and not may_be_charged(me, foes):
        choices.append(Choice(max(each.aimed for each in options) / 2, f"aim {figure.id}"))
    for arm in me.loadout.blasts:
        if arm.weapon.blast == "cone" or not at_hand:
            choices += _blasts(survey, me, arm, foes)
    if me.who.sheet.arcane:
        choices += attack_casts(survey, me, foes)
    if survey.options.tests_and_support and not figure.hidden:
        choices += challenges(survey, me, foes, to_beat=max(choices).worth if choices else 0)
    return max(choices, key=_worth, default=None)


def _best_attacks(survey: Survey, me: Fighter, options: list[_Option]) -> list[Choice]:
    """The options come best first. Friends in the way only ever take away, so few need them looked for."""
    choices: list[Choice] = []
    for option in options:
        if choices and max(choices).worth >= option.worth:
            break
        choices += _minding_friends(survey, me, option)
    return choices


def _several_attacks(survey: Survey, me: Fighter, foes: list[Fighter], at_hand: list[Figure]) -> Iterator[Choice]:
    """Weigh making one attack again and again, at the penalty for extra actions (S2)."""
    for actions in range(2, (survey.options.most_actions or MOST_ACTIONS) + 1):
        penalty = extra_action_penalty(survey.game, me.figure, actions)
        options = [
            each
            for each in _options(survey, me, foes, at_hand, penalty)
            if each.arm.repeats and has_rounds(me.figure, each.arm.weapon, actions * each.arm.rounds)
        ]
        for each in _best_attacks(survey, me, sorted(options, key=_worth, reverse=True)):
            yield Choice(each.worth * sum(FOLLOW_UP**n for n in range(actions)), each.line, actions)


def idle_action(survey: Survey, figure: Figure) -> str | None:
    """Reload a gun, if one needs it. This is what a figure does with nobody to attack."""
    low = (arm.weapon for arm in survey.fighter(figure).arms if arm.reloads)
    weapon = next((each for each in low if figure.shots.get(each.id, each.shots) != each.shots), None)
    return f"reload {figure.id} weapon={weapon.id}" if weapon else None


def _options(
    survey: Survey, me: Fighter, foes: list[Fighter], at_hand: list[Figure], penalty: int
) -> Iterator[_Option]:
    loadout = me.loadout
    blades, guns = loadout.blades, loadout.guns
    if me.figure.turn.actions:
        blades = [arm for arm in blades if _may_follow(survey, me, arm)]
        guns = [(arm, loaded) for arm, loaded in guns if _may_follow(survey, me, arm)]
    if at_hand and not survey.options.long_guns_in_melee:
        guns = [(arm, loaded) for arm, loaded in guns if arm.weapon.pistol]
    weighed = 0
    for foe in foes:
        if weighed == FOES_WEIGHED and not at_hand:
            return
        away, focus = me.away_from(foe), 1 + FOCUS * (foe.who.wounds if foe.who.hero else 0)
        for arm in blades:
            if away <= 1 + arm.reach and in_melee_reach(survey.field, *me.facing(foe, me.cell), arm.reach):
                blow = _blow_worth(survey, me, arm, foe, penalty) * focus
                if "sweep" in arm.options:
                    swept = (each for each in adjacent_figures(survey.game, me.figure) if each is not foe.figure)
                    blow += sum(
                        _blow_worth(survey, me, arm, survey.fighter(e), penalty) * _sign(survey, e) for e in swept
                    )
                yield _Option(blow - _price(arm, at_hand), arm, foe, 0)
        if guns and (not at_hand or survey.options.shots_out_of_melee or foe.figure in at_hand):
            yield from (shots := [*_shots(survey, me, guns, foe, at_hand, penalty, focus)])
            weighed += bool(shots)


def _may_follow(survey: Survey, me: Fighter, arm: AttackMode) -> bool:
    used = me.figure.turn.used
    return not used or (arm.repeats and (survey.options.weapon_reuse or arm.weapon.id not in used))


def _shots(
    survey: Survey,
    me: Fighter,
    guns: list[tuple[AttackMode, bool]],
    foe: Fighter,
    at_hand: list[Figure],
    penalty: int,
    focus: float,
) -> Iterator[_Option]:
    """One who shoots out of a melee is as open as after a wild attack (S11)."""
    seen = survey.lines_of_fire(me, foe)
    if (placing := seen.penalties[me.cell]) is None:
        return
    away, turn, in_melee = seen.ranges[me.cell], me.figure.turn, foe.figure in at_hand
    cover, risk = placing - seen.light, _open_to(at_hand) if at_hand and not in_melee else 0
    for arm, loaded in guns:
        if not (blow := arm.blow_at(away)):
            continue
        bonus, defences = placing + penalty, foe.against(arm)
        aim = 0 if turn.spent else arm.aim(blow, cover, defences, me.profile.arms.aim_cancels)
        needs = parry_against_shot(survey.game, foe.figure, arm.weapon) if in_melee else SUCCESS
        steadied = 0 if turn.spent else arm.steady + aim * (turn.aimed and not turn.used)
        shot = worth(blow, bonus + steadied, needs, defences) * focus
        if loaded:
            aimed = 0 if turn.spent else worth(blow, bonus + aim, needs, defences)
            yield _Option(shot * (1 - _price(arm, at_hand)) - risk, arm, foe, aimed)
        elif arm.reloads and not arm.options:
            yield _Option(shot * RELOADING, arm, foe, 0)


def _blow_worth(survey: Survey, me: Fighter, arm: AttackMode, foe: Fighter, penalty: int) -> float:
    return worth(arm.blow, survey.melee_bonus(me, foe) + penalty, foe.profile.parry, foe.against(arm))


def _open_to(at_hand: list[Figure]) -> float:
    return WILD_RISK * sum(not foe.shaken for foe in at_hand)


def _minding_friends(survey: Survey, me: Fighter, option: _Option) -> list[Choice]:
    """A shot is worth less where it may stray to a friend (G22)."""
    game, figure, arm, foe = survey.game, me.figure, option.arm, option.foe.figure
    if arm.melee:
        return [Choice(option.worth, arm.line(figure.id, foe.id))]
    if not me.loaded(arm):
        return [Choice(option.worth, f"reload {figure.id} weapon={arm.weapon.id}")]
    own, theirs = square(me.cell, me.span), square(option.foe.cell, option.foe.span)
    is_crowded = survey.is_anyone_in(cells_around(survey.field, own))
    if is_crowded and not sight_of(game, figure, foe).visible:  # somebody stands where it would lean out
        return []
    beside = by_the_line(survey.field, own, theirs, *me.facing(option.foe, me.cell))
    friends, foes = survey.heads_in(beside.difference(own, theirs))
    strays_on = 2 if arm.weapon.shotgun or arm.blow.dice > 1 else 1
    risk = friends and min(1, 4 * strays_on / arm.blow.sides * friends / (friends + foes))
    return [Choice(option.worth * (1 - STRAY * risk), arm.line(figure.id, foe.id))]


def _price(arm: AttackMode, at_hand: list[Figure]) -> float:
    if arm.melee:
        return _open_to(at_hand) if arm.wild else 0
    return AMMO_COST * arm.rounds / arm.weapon.shots if arm.weapon.shots else 0


def _sign(survey: Survey, target: Figure) -> int:
    """A sweep spares nobody, and a friend counts double."""
    return -2 if allied(survey.game, survey.side, target.side) else 1


def _blasts(survey: Survey, me: Fighter, arm: AttackMode, foes: list[Fighter]) -> Iterator[Choice]:
    game, figure, weapon = survey.game, me.figure, arm.weapon
    assert weapon.blast
    near = [foe for foe in foes if arm.blow_at(me.away_from(foe))]
    for cell in aiming_points(survey, me, weapon.blast, near, margin=1)[:SHORTLIST]:
        try:
            planned = plan_blast(game, figure, cell, weapon=weapon)
        except AgainstRules:
            continue
        bonus = total_of(planned.check.modifiers) - arm.blow.bonus
        caught = [each for each in caught_in_blast(game, planned, cell) if each.figure in survey.theirs]
        targets = (survey.fighter(each.figure).against(arm).behind(each.cover) for each in caught)
        value = UNDODGED * sum(
            worth(arm.blow, bonus, planned.check.target or SUCCESS, defences) for defences in targets
        )
        if value >= LAST_GRENADE or weapon.shots != 1 or all(each.melee or each is arm for each in me.arms):
            yield Choice(value, arm.line(figure.id, f"@{cell}"))
