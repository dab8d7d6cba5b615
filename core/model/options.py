"""The options of the rules. An edition is a set of them, and any that the game's `[rules]` names goes over it."""

from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, Annotated, Any, Literal, get_args

import msgspec

from core.model.base import Count, DamageText, Positive, Record, Trait
from core.model.resources import shipped

Edition = Literal["house", "deluxe", "swade"]
EDITIONS: tuple[Edition, ...] = get_args(Edition)
CriticalFailure = Literal["natural-one", "both-dice", "most-dice"]
CoverPenalties = Annotated[list[Positive], msgspec.Meta(min_length=3, max_length=4)]


class Options(Record, kw_only=True):
    """The defaults are the house rules. A save's checksum rests on this order, so a new option goes at the end."""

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

    initiative: Literal["sides", "cards"] = "sides"  # B1
    acts_after_unshake: Literal["raise", "success"] = "raise"  # B6
    shaken_pace: Literal["half", "full"] = "half"
    split_move: bool = False  # B7
    prepared_fire: bool = True  # G17
    incapacitation: Literal["wounds", "vigor"] = "wounds"  # B8

    edge_list: Edition = "house"  # whose edges, hindrances and injuries ship (S14)
    ability_list: Edition = "house"  # whose abilities and conditions do
    power_list: Edition = "house"  # whose powers do (P7)

    tests_and_support: bool = False  # S8
    grapple: Literal["attack", "athletics"] = "attack"  # S10
    push: Literal["strength", "athletics"] = "strength"
    run_up: Positive = 3  # cells

    cover_penalties: CoverPenalties = msgspec.field(default_factory=lambda: [1, 2, 4])  # S4
    light_penalties: tuple[Count, Count, Count] = (1, 2, 4)  # dim, dark and pitch
    prone_cover_from: Count = 0  # the least distance at which lying prone is cover
    prone_in_blast: Count = 0  # taken off the damage, in place of that cover
    aim_cancels: Count = 0  # S5
    rounds_by_dice: list[Positive] = []  # S6; with none, each die uses as many as the rate of fire
    fewer_dice: bool = False
    burst_bonus: Count = 2
    double_tap_needs_edge: bool = False
    shotgun_bonus: Count = 0
    shotgun_damage: list[DamageText] = []  # by band of range, for one that gives no list of its own
    hits_can_stray: bool = True
    wild_attack_exposes: bool = False  # S9: it makes him Vulnerable, and leaves his Parry alone
    defend_bonus: Count = 2
    full_defence: bool = True
    allies_cancel_gang: bool = False
    shots_out_of_melee: bool = False  # S11
    bolts_in_melee_as_shots: bool = False
    scale: bool = False  # S12

    failed_cast: Literal["price", "point"] = "price"  # P2
    backlash: Literal["shaken", "fatigue"] = "shaken"  # P3
    maintaining: Literal["round", "duration"] = "round"  # P5
    maintaining_penalty: Count = 1
    disruption: bool = True
    points_an_hour: Count = 1  # P6
    wounds_hinder_healing: bool = True  # P7

    critical_failure: CriticalFailure = "natural-one"  # C3, B9, S1
    critical_reroll: bool = True  # a benny may reroll one
    dies_on: Literal["low-total", "critical"] = "low-total"  # B8
    most_actions: Count = 0  # S2; 0 is no limit
    weapon_reuse: bool = False
    benny_damage: bool = False  # S3
    benny_points: Count = 0
    core_skills: list[Trait] = []  # S13: everyone has these at d4

    joker_bennies: bool = False  # B2
    interrupt_trait: Literal["agility", "athletics"] = "agility"  # B3
    benny_card: bool = False  # S3

    @property
    def deals_cards(self) -> bool:
        return self.initiative == "cards"


@cache
def lineage(edition: str) -> tuple[str, ...]:
    """List the editions that this one builds on, from the house rules to itself."""
    like = shipped("model/editions")[edition].get("like")
    return (*lineage(like), edition) if like else (edition,)


def options_in(edition: str) -> dict[str, Any]:
    """Return the options in which an edition differs from the house rules."""
    tables = (shipped("model/editions")[each] for each in lineage(edition))
    return {key: value for table in tables for key, value in table.items() if key != "like"}


BY_EDITION = frozenset(key for edition in shipped("model/editions") for key in options_in(edition))
"""These options are left to the edition unless the game names them."""


class _Rules(Record, kw_only=True, frozen=True, dict=True):  # type: ignore[misc]  # msgspec allows it.
    """Nearly every rule asks for the options, so they are frozen, and what follows from them is kept."""

    edition: Edition = "house"

    @cached_property
    def written(self) -> bytes:
        return msgspec.msgpack.encode(self)

    @cached_property
    def in_effect(self) -> Options:
        return _in_effect(self.written)


if TYPE_CHECKING:

    class RuleOptions(_Rules, kw_only=True, frozen=True):  # type: ignore[misc]
        """This is `[rules]` as it is written. Its options are hidden from mypy, so that rules read `game.options`."""

else:
    RuleOptions = msgspec.defstruct(
        "RuleOptions",
        [
            (each.name, each.type | None, None) if each.name in BY_EDITION else (each.name, each.type, each.default)
            for each in msgspec.structs.fields(Options)
        ],
        bases=(_Rules,),
        module=__name__,
        kw_only=True,
    )


@lru_cache(maxsize=32)
def _in_effect(written: bytes) -> Options:
    named = msgspec.msgpack.decode(written)
    return msgspec.convert(options_in(named.pop("edition", "house")) | named, Options)
