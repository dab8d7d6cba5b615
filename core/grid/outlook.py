"""A planned attack in words, for the preview."""

from core.character import character
from core.grid.foresight import dice_text
from core.grid.plans import Attack
from core.grid.weapons import shots_left, weapon_name
from core.model.game import Game
from core.model.grid import Figure
from core.model.phrase import Phrase, say


def outlook(game: Game, planned: Attack) -> list[Phrase]:
    check, figure = planned.check, planned.figure
    says = [
        say(
            "attack.would-roll",
            weapon=weapon_name(planned.weapon),
            n=planned.sight.distance,
            skill=say(f"trait.{check.trait}"),
            die=_die(planned),
            target=check.target or 0,
        ),
        *[say("attack.would-volley", n=check.shots)] * (check.shots > 1),
        _effect(game, planned),
    ]
    for each in planned.others:
        says.append(say("attack.would-also", target=each.target, die=_die(each), needs=each.check.target or 0))
    if planned.rounds > 1 and (left := shots_left(figure, planned.weapon)) is not None:
        says.append(say("attack.would-spend", n=planned.rounds, left=left))
    shots = [planned, *planned.others]
    if at_risk := {each.id: each for shot in shots for each in shot.bystanders if not each.hidden}:
        faces = "1" if planned.strays_on == 1 else f"1–{planned.strays_on}"
        says.append(say("attack.would-stray", face=faces, figures=[*at_risk.values()]))
    costs = {
        "sight.would-lean": not planned.melee and any(shot.sight.needs_lean for shot in shots),
        "attack.would-stand": planned.stands_still,
        "attack.would-expose": planned.tactics.wild,
    }
    return says + [say(key) for key, paid in costs.items() if paid]


def _die(planned: Attack) -> str:
    return dice_text([planned.check.sides], planned.check.modifiers)


def _effect(game: Game, planned: Attack) -> Phrase:
    dice = dice_text(planned.damage, planned.damage_modifiers)
    if planned.tactics.touch or not isinstance(planned.target, Figure):
        return say("attack.would-touch")
    if planned.tactics.disarm:
        return say("attack.would-disarm", dice=dice)
    return say("attack.would-deal", dice=dice, toughness=character(game, planned.target).toughness + planned.armor)
