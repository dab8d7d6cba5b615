"""A shot or a blow before Enter, and what readies a weapon for one."""

from typing import Any

from core.forecast.grid.areas import blast_preview
from core.forecast.grid.creatures import creature_phrases
from core.forecast.grid.phrases import attempt_of, dice_text, previewing
from core.forecast.grid.seeing import draw_line, leaning_dangers
from core.forecast.odds.attack import told_odds
from core.model.cell import Cell
from core.model.events import modifier_phrase
from core.model.game import Game
from core.model.grid import Figure
from core.model.phrase import Atom, Phrase, say
from core.model.preview import Attempt, Preview
from core.model.sheets import Weapon
from core.rules.characters.character import character
from core.rules.grid.actions import require_action
from core.rules.grid.attacking.modifiers import AIM
from core.rules.grid.attacking.openings import may_counter
from core.rules.grid.attacking.plans import Attack, plan_attack
from core.rules.grid.attacking.shooting import as_a_blast, require_aim
from core.rules.grid.attacking.weapons import shots_left, weapon_name, weapon_to_reload
from core.rules.grid.manoeuvres.disarming import weapon_to_pick_up
from core.rules.grid.moving.pace import pace_left
from core.rules.grid.reactions.watch import chance_to_shoot
from core.rules.grid.seeing.ambush import is_hidden_from
from core.rules.grid.seeing.sight import sight_of
from core.rules.grid.seeing.strangers import marked_if_guessed


def shoot_preview(game: Game, figure: Figure, target: Figure | Cell, **options: Any) -> Preview:
    with previewing() as shown:
        draw_line(shown, game, sight_of(game, figure, target))
        require_action(game, figure)
        if thrown := as_a_blast(game, figure, **options):
            return blast_preview(game, figure, target, **thrown)
        return attack_preview(game, figure, target, melee=False, **options)
    return shown


def attack_preview(
    game: Game, figure: Figure, target: Figure | Cell, *, melee: bool, arrives: float = 1.0, **options: Any
) -> Preview:
    """Preview a shot or a blow. For a charge, `arrives` is the chance that the figure gets there fit to strike."""
    with previewing() as shown:
        if not melee:
            draw_line(shown, game, sight_of(game, figure, target))
        require_action(game, figure)
        planned = plan_attack(game, figure, target, melee=melee, **options)
        shown.modifiers, shown.says = planned.check.modifiers, _attack_phrases(game, planned)
        shown.attempt, shown.dangers = _attempt(game, planned), _dangers(game, planned)
        shown.area = [each.sight.mark.cell for each in planned.others]
        if any(seen.needs_lean for seen in planned.lines):
            shown.dangers += leaning_dangers(game, figure)
        shown.odds = told_odds(game, planned, arrives * chance_to_shoot(game, figure, planned.lines))
    return shown


def aim_preview(game: Game, figure: Figure) -> Preview:
    with previewing() as shown:
        require_aim(game, figure)
        cancels = game.options.aim_cancels
        gain = say("gunfire.would-aim", bonus=AIM, n=cancels) if cancels else say("tactics.would-aim", bonus=AIM)
        shown.says.append(gain)
    return shown


def reload_preview(game: Game, figure: Figure, weapon: Weapon | None = None) -> Preview:
    with previewing() as shown:
        weapon = weapon_to_reload(game, figure, weapon)
        shown.says.append(say("attack.would-reload", weapon=weapon, left=figure.shots[weapon.id], n=weapon.shots or 0))
    return shown


def pick_up_preview(game: Game, figure: Figure, weapon: Weapon | None = None) -> Preview:
    with previewing() as shown:
        shown.says.append(say("disarm.would-pick-up", weapon=weapon_to_pick_up(game, figure, weapon)))
    return shown


def _attempt(game: Game, planned: Attack) -> Attempt:
    check, needs, cells = planned.check, _needs(game, planned), planned.sight.distance
    skill, weapon = say(f"trait.{check.trait}"), weapon_name(planned.weapon)
    says = say("attack.would-roll", weapon=weapon, n=cells, skill=skill, die=_die(planned), target=needs)
    return attempt_of(check, says, needs, weapon if isinstance(weapon, Weapon) else None, cells)


def _dangers(game: Game, planned: Attack) -> list[Phrase]:
    shots = [planned, *planned.others]
    targets = [each.target for each in shots if isinstance(each.target, Figure)]
    dangers = [say("attack.would-find", target=each) for each in targets if is_hidden_from(game, each, planned.figure)]
    dangers += [say("attack.already-down", target=each) for each in targets if not character(game, each).able]
    if planned.melee and (ready := [each for each in targets if may_counter(game, each, planned.figure)]):
        dangers.append(say("feat.would-counter", figures=ready))
    at_risk = {each.id: each for shot in shots if shot.strays_on for each in shot.bystanders if not each.hidden}
    if at_risk:
        most = max(shot.strays_on for shot in shots)
        faces = "1" if most == 1 else f"1–{most}"
        dangers.append(say("attack.would-stray", face=faces, figures=[*at_risk.values()]))
    if any(shot.exposes for shot in shots):
        return [*dangers, say("fray.would-expose")]
    return [*dangers, say("attack.would-expose")] if planned.tactics.wild else dangers


def _attack_phrases(game: Game, planned: Attack) -> list[Phrase]:
    check, figure = planned.check, planned.figure
    says = [say("attack.would-volley", n=check.shots)] if check.shots > 1 else []
    says.append(_effect(game, planned))
    if isinstance(planned.target, Figure) and not planned.tactics.disarm:
        says += creature_phrases(game, figure, planned.weapon, planned.target, melee=planned.melee, attack=planned)
    for each in planned.others:
        says.append(say("attack.would-also", target=each.target, die=_die(each), needs=_needs(game, each)))
        if each.check.modifiers != check.modifiers:
            says.append(_differences(planned, each))
    if planned.rounds > 1 and (left := shots_left(figure, planned.weapon)) is not None:
        says.append(say("attack.would-spend", n=planned.rounds, left=left))
    if planned.steadied_by:
        says.append(_standing_still(planned))
    if figure.turn.spent and not (figure.turn.done or figure.turn.split) and pace_left(game, figure):
        says.append(say("attack.would-end-move"))
    return says


def _differences(first: Attack, other: Attack) -> Phrase:
    """Word how the modifiers against another target differ from those listed for the first."""
    own = [modifier_phrase(each) for each in other.check.modifiers if each not in first.check.modifiers]
    spared = [modifier_phrase(each) for each in first.check.modifiers if each not in other.check.modifiers]
    parts = [
        say(key, terms=terms) for key, terms in (("attack.would-add", own), ("attack.would-spare", spared)) if terms
    ]
    return say("attack.would-differ", parts=parts)


def _standing_still(planned: Attack) -> Phrase:
    if bracing := [each.ability for each in planned.steadied_by if each.rule.ignore]:
        return say("attack.would-brace", edges=bracing)
    bonuses = [each.modifier for each in planned.steadied_by]
    return say("attack.would-stand", edges=[each.why for each in bonuses], bonus=sum(each.value for each in bonuses))


def _needs(game: Game, planned: Attack) -> Atom:
    needs = planned.check.target or 0
    return marked_if_guessed(game, planned.target, "parry", needs) if planned.against_parry else needs


def _die(planned: Attack) -> str:
    return dice_text([planned.check.sides], planned.check.modifiers)


def _effect(game: Game, planned: Attack) -> Phrase:
    dice = dice_text(planned.damage, planned.damage_modifiers)
    if planned.only_touches or not isinstance(planned.target, Figure):
        return say("attack.would-touch")
    if planned.tactics.disarm:
        return say("attack.would-disarm", dice=dice)
    defender = character(game, planned.target)
    toughness = marked_if_guessed(game, planned.target, "toughness", defender.toughness + planned.armor)
    if planned.weapon.ap and defender.armor:
        return say("attack.would-pierce", dice=dice, ap=planned.weapon.ap, toughness=toughness)
    return say("attack.would-deal", dice=dice, toughness=toughness)
