"""Orders played again and again by the real rules, to hold their odds against."""

from collections import Counter
from math import sqrt

from core.characters.character import character
from core.commands import foresee
from core.commands.parse import parse
from core.step import Step
from tests.grid.yard import yard

SMG = "weapons.gun = { modes = ['auto', 'semi'], rof = 3, shots = 30 }"
NEAR = "figures.rat.at = 'B5'"
BAT = "figures.bat = { sheet = 'vermin', side = 'pests', at = 'G2' }"
GRENADE = "weapons.sling = { blast = 'medium', damage = '2d6' }"
ORDERS = {
    "armour": ("shoot ann rat", "troops.vermin.armor = 2\nweapons.gun.ap = 1"),
    "Shaken already": ("shoot vik rat mod=3", "figures.rat.shaken = true\nrules.shaken_on = 'equal'"),
    "automatic fire and strays": ("shoot vik rat auto mod=4", SMG, BAT),
    "rapid fire": ("shoot vik rat rapid=3 mod=2", SMG),
    "a blow": ("strike vik rat wild", NEAR),
    "a grenade": ("shoot vik rat weapon=sling", GRENADE),
    "suppression": ("suppress vik rat mod=2", SMG),
    "a trick": ("trick vik rat smarts",),
    "a shove into a wall": ("push vik rat back", "figures.rat.at = 'A5'\nfigures.ann.at = 'A4'"),
    "a grapple": ("grapple vik rat", NEAR),
}


def errors(name, plays):
    """How far the rat's fate is from its odds, in standard errors."""
    line, *patches = ORDERS[name]
    game = yard("", "heroes.vik.bennies = 0", *patches).do("start crew").game
    odds, seen = foresee.preview(game, line).odds.facts, Counter()
    for seed in range(plays):
        step = Step(game.copy())
        step.save.seed = f"{name} {seed}"
        order = parse(step.game, line)
        order.command.rule(step, **next(order.calls()))
        rat = character(step.game, step.game.figures["rat"])
        seen["wound"] += not rat.able
        seen["shaken"] += not rat.able or (rat.shaken and not game.figures["rat"].shaken)
        seen["stray"] += any(event.type == "strays" for event in step.events)
    odds = {key: odds.get(key, 0) for key in seen}
    return {key: abs(seen[key] / plays - p) / (sqrt(p * (1 - p) / plays) or 1e-9) for key, p in odds.items()}
