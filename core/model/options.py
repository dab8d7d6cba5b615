"""The `[rules]` table: options, and the numbers of the rules."""

from typing import Literal

from core.model.base import Count, DamageText, Positive, Record


class Options(Record, kw_only=True):
    shaken_on: Literal["above", "equal"] = "above"  # C7
    unshake: Literal["vigor", "spirit"] = "vigor"  # G33
    morale_modifiers: bool = True  # W17
    interim_recovery: Literal["d10", "tokens"] = "d10"  # W23
    wild_card_clash: Literal["ask", "grid", "mass"] = "ask"  # W16
    long_guns_in_melee: bool = True  # G24

    least_token: Positive = 10  # W3
    most_tokens: Positive = 10
    winner_share: Positive = 10  # W8: a tenth, a fifth and a twentieth
    raise_share: Positive = 5
    loser_share: Positive = 20
    least_damage: Count = 10
    turns_in_day: Positive = 12  # W28
    fatigue_limit: Count = 10  # W29
    sleep_turns: Positive = 2
    hunger_limit: Count = 12  # W31
    hunger_per_token: Positive = 3
    reinforcement_dice: DamageText = "3d6"  # W32
    goblins_per_zone: Count = 10
    goblins_per_charisma: Count = 10
