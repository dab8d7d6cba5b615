"""What a caster's powers are worth now (P2-P7). A power is judged by what its data does, and never by its name."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from core.autopilot.grid.attack_modes import SHAKEN_WORTH, harm_worth
from core.autopilot.grid.fighter import Fighter
from core.autopilot.grid.positioning import CellScorer
from core.autopilot.grid.survey import Choice, Errand, Survey
from core.autopilot.grid.templates import aiming_points
from core.model.base import put
from core.model.errors import AgainstRules
from core.model.grid import Figure
from core.model.powers import Power
from core.rules.abilities.edges import condition_named
from core.rules.characters.character import Character, character
from core.rules.characters.conditions import level_of
from core.rules.grid.attacking.plans import attack_skill
from core.rules.grid.attacking.templates import CONE_LENGTH
from core.rules.grid.figures import enemies_in_melee
from core.rules.powers.book import powers_of
from core.rules.powers.curing import SHAKEN, to_cure
from core.rules.powers.odds import Outlook, cast_odds
from core.rules.powers.plans import Cast, plan_cast
from core.rules.powers.points import points_left
from core.rules.powers.recharging import points_bought
from core.rules.powers.running import bearing_on, cast_by, upkeep_of
from core.rules.powers.targets import Target
from core.rules.powers.terms import is_for_the_ground, is_hostile, range_in_cells, working

POINT = 0.05
"""A power point is worth this share of a wound, so a casting that would do less is not made."""
SPARE_POINTS = 3
"""No power is maintained with the last of these."""
TARGETS_TRIED = 3

HELPLESS, HINDERED, PUT_OFF, THROWN = 0.7, 0.25, 0.12, 0.3
REVIVED, MENDED = 0.8, 0.3
HERO_FACTOR = 2
SHARE_OF_FIRE = 0.6
"""About this share of the enemies who could attack a figure will."""
ROUNDS_AHEAD = 3
IN_DANGER = 0.1


def attack_casts(survey: Survey, me: Fighter, foes: list[Fighter]) -> Iterator[Choice]:
    """Yield the castings at enemies that catch no friend. Paid options are tried only on a power's best aim."""
    for power in _affordable(me.who):
        if not is_hostile(power) or is_for_the_ground(power):
            continue
        aims = _aims(survey, me, power, foes)
        tried = [(choice, aim) for aim in aims for choice in _attack(survey, me, power, [aim])]
        if not tried:
            continue
        tried.sort(key=lambda each: -each[0].worth)
        plain, best = tried[0]
        yield plain
        for option in power.options or ():
            yield from _attack(survey, me, power, [best], option)
        several = [best] * (power.targets or 1) if power.volley else [aim for _, aim in tried][: power.targets or 1]
        for count in range(2, min(len(several), TARGETS_TRIED) + 1):
            yield from _attack(survey, me, power, several[:count])


def helping_casts(survey: Survey, places: CellScorer) -> Iterator[Errand]:
    """Yield the castings that heal or rouse a friend, and those that protect the caster."""
    me = places.me
    for power in _affordable(me.who):
        if is_hostile(power):
            continue
        if power.heals or power.relieves or power.cures:
            for friend in (*survey.ours, *survey.our_fallen):
                if stake := _need(character(survey.game, friend), power):
                    yield from _help(survey, me.figure, power, friend, stake)
        elif power.bonus and all(each.power != power.id for each in bearing_on(survey.game, me.figure)):
            spared = places.danger(me.cell) - places.danger_with(power.bonus)
            enemy_turns = min(ROUNDS_AHEAD, (power.rounds or 1) - 1)
            yield from _help(survey, me.figure, power, me.figure, SHARE_OF_FIRE * spared * enemy_turns)


def upkeep(survey: Survey, figure: Figure) -> Iterator[str]:
    """Keep up what would end with this turn, while it still hinders an enemy or protects a friend in danger."""
    for casting in [each for each in cast_by(survey.game, figure) if each.rounds == 1 and survey.theirs]:
        caster = character(survey.game, survey.game.figures[figure.id])
        hinders = any(foe.id in casting.targets for foe in survey.theirs)
        useful = hinders or any(_in_danger(survey, each) for each in survey.ours if each.id in casting.targets)
        if useful and points_left(caster) - upkeep_of(casting) >= SPARE_POINTS:
            yield f"maintain {figure.id} {casting.power}"


def recharge(survey: Survey, figure: Figure) -> Iterator[str]:
    """Spend a benny on points once a power is out of his means, but keep the last one for a soak (S3)."""
    if not (survey.options.benny_points and survey.theirs and (caster := survey.fighter(figure).who).sheet.arcane):
        return
    known = powers_of(survey.game, caster.sheet)
    if caster.bennies > 1 and points_bought(caster) == survey.options.benny_points and _affordable(caster) != known:
        yield f"benny {figure.id} points"


def _in_danger(survey: Survey, friend: Figure) -> bool:
    pressed = enemies_in_melee(survey.game, friend)
    return bool(pressed) or CellScorer(survey, friend, acting=True).danger(friend.cell) > IN_DANGER


def _affordable(caster: Character) -> list[Power]:
    known = powers_of(caster.game, caster.sheet) if caster.sheet.arcane else []
    return [power for power in known if (power.cost or 0) <= points_left(caster)]


def _aims(survey: Survey, me: Fighter, power: Power, foes: list[Fighter]) -> Sequence[Target]:
    reach = CONE_LENGTH if power.blast == "cone" else range_in_cells(me.who, power.range)
    if power.blast and not reach:
        return [me.figure]
    near = [foe for foe in foes if me.away_from(foe) <= reach]
    if power.blast:
        return aiming_points(survey, me, power.blast, near, margin=0)[:TARGETS_TRIED]
    seen = (foe for foe in near if survey.lines_of_fire(me, foe).penalties[me.cell] is not None)
    return [foe.figure for foe in seen][:TARGETS_TRIED]


def _attack(survey: Survey, me: Fighter, power: Power, targets: Sequence[Target], *options: str) -> list[Choice]:
    """Score a casting by its exact odds. The list is empty if it is refused, catches a friend or wastes its points."""
    trait = _best_attack_skill(survey, targets[0]) if power.choose == "trait" else None
    try:
        planned = plan_cast(survey.game, me.figure, power.id, targets, options, trait=trait)
    except AgainstRules:
        return []
    if survey.has_friend_among([mark.figure for mark in planned.marks]):
        return []
    outlooks = (each for each in cast_odds(survey.game, planned).outlooks if each.figure in survey.theirs)
    value = sum(_harm(character(survey.game, each.figure), planned.power, each) for each in outlooks)
    value -= POINT * planned.cost
    return [Choice(value, _line(planned, *options))] if value > 0 else []


def _harm(victim: Character, power: Power, outlook: Outlook) -> float:
    hindrances = [SHAKEN_WORTH * bool(power.shakes and not victim.shaken), THROWN * bool(power.throws)]
    if power.condition and not level_of(victim, power.condition):
        hindrances.append(_burden(victim, power.condition))
    if power.wears_off and all(each.label != power.id for each in victim.lasting):
        hindrances.append(HINDERED)
    value = harm_worth(outlook.shaken, outlook.wound, bool(victim.hero)) + outlook.works * max(hindrances)
    for chance, also in ((outlook.works - outlook.raised, power.also), (outlook.raised, working(power, True).also)):
        value += chance * _burden(victim, also) if also and not level_of(victim, also) else 0
    return value


def _burden(bearer: Character, key: str) -> float:
    condition = condition_named(bearer.game, key)
    if "act" in condition.forbids:
        return HELPLESS
    return PUT_OFF if "next-turn" in condition.ends and not condition.shakes else HINDERED


def _best_attack_skill(survey: Survey, target: Target) -> str:
    """Name the skill that a power should lower, as far as the side can tell it by his arms."""
    if not isinstance(target, Figure):
        return "fighting"
    foe = survey.fighter(target)
    guns = [arm for arm in foe.arms if not (arm.melee or arm.cast or arm.weapon.blast)]
    return attack_skill(foe.who, guns[0].weapon, False) if guns else "fighting"


def _need(friend: Character, power: Power) -> float:
    """Return what the power would be worth to a friend if it worked."""
    stake = SHAKEN_WORTH if power.relieves and friend.able and friend.shaken else 0.0
    if friend.able and (cured := to_cure(friend, power)):
        stake = max(stake, SHAKEN_WORTH if cured[0] == SHAKEN else _burden(friend, cured[0]))
    if power.heals and friend.wounds:
        if friend.able:
            stake += MENDED * friend.wounds / HERO_FACTOR
        elif friend.wounds - power.heals <= friend.most_wounds:
            stake += REVIVED
    return stake * (HERO_FACTOR if friend.hero else 1)


def _help(survey: Survey, caster: Figure, power: Power, friend: Figure, stake: float) -> Iterator[Errand]:
    """He casts from where he stands if he can, and otherwise walks to the friend."""
    for there, beside in ((caster, None), (put({}, caster.id, replace(caster, at=friend.at)), friend)):
        try:
            planned = plan_cast(survey.game, there, power.id, [friend])
        except AgainstRules:
            continue
        if (value := stake * cast_odds(survey.game, planned).success - POINT * planned.cost) > 0:
            yield Errand(value, _line(planned), beside)
        return


def _line(planned: Cast, *options: str) -> str:
    targets = (each.id if isinstance(each, Figure) else f"@{each}" for each in planned.aimed_at)
    chosen = [f"trait={planned.trait}"] if planned.trait else []
    return " ".join(["cast", planned.figure.id, planned.power.id, *targets, *options, *chosen])
