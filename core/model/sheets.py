"""Character sheets, and the edges, abilities, weapons and timed effects on them."""

from typing import Annotated, Literal

from msgspec import Meta

from core.model.base import (
    AbilityWord,
    Bonus,
    BonusKey,
    ConditionWord,
    Count,
    DamageText,
    DamageType,
    DieText,
    EdgeWord,
    Fact,
    Named,
    Penalty,
    Positive,
    PowerWord,
    Record,
    SideId,
    Subject,
    Trait,
    TroopId,
    WeaponId,
    Word,
    Words,
    put,
)


class TimedEffect(Record, kw_only=True):
    """A timed effect works as an edge does (C6).

    With no bonus it is a marker, and with no time it stays until dispelled.
    """

    label: str
    bonus: dict[BonusKey, Bonus] = {}
    rounds: Positive | None = None  # left
    turns: Positive | None = None
    since: str = ""  # the side in whose turn its rounds began; not a reference, since the side may be gone
    secret: bool = False  # only the GM knows of it
    casting: str = ""  # the key of the running power that it ends with (P5)
    name: Words = ""  # of that power
    rules: "list[Rule]" = []
    condition: ConditionWord | None = None  # the one that it stands for (M14)
    level: Positive = 1  # of a condition that has levels
    own_turns: Positive | None = None  # how many of its bearer's turns must end before it does
    raised: bool = False  # its power was cast with a raise
    wears_off: Trait | None = None  # rolled as each of its bearer's turns ends
    wears_to: "list[Rule]" = []  # what a plain success on that roll leaves of it
    grip: Bonus = 0  # added to his rolls to be rid of it
    supports: dict[Trait, Bonus] = {}  # what it adds to his next roll of a trait (S8)
    held: bool = False  # it ends with the hold on him (S10)

    @property
    def title(self) -> Named:
        return put({}, self.label, Named(name=self.name or self.label))

    @property
    def rule(self) -> str:
        return "GM" if self.secret else "P7" if self.casting or self.wears_off else "C6"


ATTRIBUTES = ("agility", "smarts", "spirit", "strength", "vigor")

Line = Literal["front", "second", "support"]
Size = Literal["small", "medium", "large"]
Peril = Literal["knocked-out", "unconscious", "bleeding", "dying"]
Status = Literal["ok", Peril, "dead", "captured", "down", "walking", "carried", "out", "fled"]
DEAD_OR_CAPTURED = ("dead", "captured")
Role = Literal["command", "fight", "both", "safe"]
Injury = Literal["private", "arm", "agility", "vigor", "strength", "leg", "scar", "eye", "smarts"]


class Rule(Record, kw_only=True):
    """A rule is one thing that an ability does, in the words of rules/abilities/vocabulary.toml."""

    on: Subject
    add: Bonus = 0
    steps: Bonus = 0  # sizes of a trait's die
    ignore: Penalty | None = None
    inflicts: ConditionWord | None = None  # unless the victim makes a roll, with `add` (M5, M8)
    when: list[Fact] = []  # all must hold
    to: Literal["self", "troops", "extras"] = "self"
    given: bool = False  # a number on the sheet replaces `add`, and a word `inflicts`
    reroll: bool = False  # a failure is rolled again, with no benny


class Ability(Named, kw_only=True):
    """A named list of rules (C6). `bonus`, `die_steps` and `ignores` are short ways to write the plain ones."""

    bonus: dict[BonusKey, Bonus] = {}
    die_steps: dict[Trait, Bonus] = {}
    ignores: list[Penalty] = []
    rules: list[Rule] = []
    running: DieText | None = None


class Condition(Ability, kw_only=True):
    """A state that is laid on a character, with what it does to him and when it ends (M14)."""

    types: list[DamageType] = []  # one who is immune to any of these is spared
    forbids: list[Literal["move", "act", "attack", "move-and-act", "parry"]] = []
    implies: list[ConditionWord] = []  # these count for as long as it lasts
    brings: list[ConditionWord] = []  # these are laid with it, and end by themselves
    shakes: bool = False
    fells: bool = False  # he falls prone
    levels: Count = 0  # how many he can bear; one more puts him out
    ends: list[Literal["at-once", "next-turn", "start-roll", "end-roll", "escape", "unshaken", "harm", "rest"]] = []
    roll: dict[Trait, Bonus] = {}  # what he may roll to end it, of which he takes the best
    leaves: ConditionWord | None = None  # what follows a success on that roll
    aliases: list[str] = []  # other names that it answers to


class Edge(Ability, kw_only=True):
    """A hindrance is an edge too."""

    improves: EdgeWord | None = None  # the edge whose effects this one replaces
    leadership: bool = False
    rage: bool = False  # it works only while he is berserk, as a wound may make him
    needs_cards: bool = False  # and so does nothing (G1)


class Weapon(Named, kw_only=True):
    damage: DamageText | tuple[DamageText, DamageText, DamageText] = "str"  # or one for each band of range
    types: list[DamageType] = []
    range: tuple[Positive, Positive, Positive] | None = None
    ap: Count = 0
    rof: Annotated[int, Meta(ge=1, le=20)] = 1
    shots: Positive | None = None
    modes: list[Literal["auto", "semi", "burst"]] = []
    recoil: bool = False
    skill: Trait | None = None
    pistol: bool = False
    shotgun: bool = False
    blast: Literal[Size, "cone"] | None = None
    improvised: Size | None = None
    blunt: bool = False
    reach: Annotated[int, Meta(ge=0, le=10)] = 0
    natural: bool = False  # a part of the body, which is never dropped (M12)
    abilities: list[AbilityWord] = []  # those that work through this weapon alone (M8)
    two_handed: bool = False  # only edges ask

    @property
    def damage_text(self) -> str:
        return self.damage if isinstance(self.damage, str) else "/".join(self.damage)

    def damage_at(self, band: int) -> str:
        """Band 0 is short range, and melee. A shot that is forced past long range is at long range."""
        return self.damage if isinstance(self.damage, str) else self.damage[min(band, len(self.damage) - 1)]


class Sheet(Named, kw_only=True):
    secret_text: bool = False  # the text tells of the sheet, so only a side that knows the sheet reads it (X5)
    agility: DieText = "d6"
    smarts: DieText = "d6"
    spirit: DieText = "d6"
    strength: DieText = "d6"
    vigor: DieText = "d6"
    skills: dict[Trait, DieText] = {}
    pace: Annotated[int, Meta(ge=0, le=100)] = 6
    running: DieText = "d6"
    parry: Count | None = None
    toughness: Count | None = None
    size: Bonus = 0
    span: Annotated[int, Meta(ge=1, le=4)] | None = None  # None: by its Size (M13)
    armor: Count = 0
    charisma: Bonus = 0
    shield: Size | None = None
    edges: list[EdgeWord] = []
    hindrances: list[EdgeWord] = []
    abilities: list[AbilityWord] = []
    arcane: Trait | None = None  # the skill that he casts with (P1)
    power_points: Count = 0  # when rested
    powers: list[PowerWord] = []
    power_names: dict[PowerWord, Words] = {}  # what he calls them
    weapons: list[WeaponId] = []
    trademark: WeaponId | None = None  # the weapon of that edge; None: his first
    gear: list[Word] = []
    light: Count | None = None  # how far what he carries lights; None: by his gear (X3)
    tags: list[Word] = []
    counters: dict[str, int] = {}
    # A hero's sheet may be `like` a troop's, so both have these, though only troops use them.
    goblins: Positive = 1
    line: Line = "front"
    battle_bonus: Bonus = 0
    sort: str | dict[str, str] = ""

    @property
    def cells_across(self) -> int:
        """Every 4 of Size widen a figure by a cell, up to 4 (M13)."""
        return self.span or (1 if self.size < 4 else min(4, 1 + self.size // 4))

    @property
    def marks(self) -> list[str]:
        """List the words by which another's rule may know this sheet, as in `target:undead`."""
        return self.abilities + self.edges + self.hindrances + self.tags


class Troop(Sheet, kw_only=True):
    """A troop is a kind of Extra."""


class PassingInjury(Record, kw_only=True):
    """A passing injury heals by itself (B8)."""

    injury: Injury
    hours: Positive | None = None  # left; None: until his wounds are healed


class Hero(Sheet, kw_only=True):
    """A Wild Card has a sheet, and also a condition that follows him between the war and the grid."""

    wounds: Count = 0
    bennies: Count | None = None  # None: as many as he starts with
    status: Status = "ok"
    perils: list[Peril] = []  # each lasting effect of C10; the worst is his status
    injuries: list[Injury] = []
    shaken: bool = False  # off the grid; on it, his figure is
    berserk: bool = False
    effects: list[TimedEffect] = []
    secret_counters: list[str] = []
    spent_points: Count = 0  # power points
    seared: Count = 0  # those of his wounds that he cannot regenerate (M6)
    treated: Count = 0  # those of his wounds that a medic has had his one try at (G39)
    passing: list[PassingInjury] = []
    # While he has no figure:
    shots: dict[WeaponId, Count] = {}  # left; a weapon that is not listed is full
    fought_for: SideId | None = None
    # In the war, until changed (W11):
    role: Role | None = None  # None: he takes a vacant command, or else fights
    skill: Trait | None = None  # None: his best
    front: str = ""  # the one squad that he commands (W24); not a reference, since a front may be gone
    # For one round (W13, W14):
    stakes: list[EdgeWord] = []
    target: TroopId | None = None
    deed: str = ""
    mod: Bonus = 0

    @property
    def is_somebody(self) -> bool:
        return True
