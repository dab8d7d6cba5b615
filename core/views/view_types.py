"""The view: all that the board draws, and what `show --json` prints. Its texts are already in one language."""

from typing import Literal

from msgspec import Struct

from core.language.language import Language
from core.model.cell import Cell, cell_named, corners_named, square
from core.model.phrase import Phrase
from core.model.players import PUBLIC_SEAT


class ViewRecord(Struct, kw_only=True, omit_defaults=True):
    """A field with a default is left out of the JSON while it has that value."""


class ObjectiveView(ViewRecord, kw_only=True):
    text: str
    met: bool


class SideView(ViewRecord, kw_only=True):
    name: str
    entry: list[str]
    reserve: int | None = None  # these are not known of an enemy
    rear: dict[str, int] | None = None
    reinforcements_in: int | None = None
    objectives: list[ObjectiveView] = []


class TroopView(ViewRecord, kw_only=True):
    name: str
    line: str = ""  # these are not known of a kind that has only been counted
    goblins: int | None = None


class ZoneView(ViewRecord, kw_only=True):
    name: str
    at: tuple[int, int]
    control: str | None
    key: bool = False
    defence: int = 0
    numbers_cap: int | None = None
    fortified: bool = False
    text: str = ""


class PassageView(ViewRecord, kw_only=True):
    between: tuple[str, str]
    secret: bool = False
    worked_from: str | None = None
    shut: bool = False  # broken, or a lift that nobody works


class TrapView(ViewRecord, kw_only=True):
    name: str
    zone: str
    armed: bool
    owner: str | None = None


class SquadView(ViewRecord, kw_only=True):
    name: str
    side: str
    zone: str
    status: str
    troops: dict[str, int]
    fallen: dict[str, int]
    dead: dict[str, int]
    heroes: list[str]
    strength: int
    fighting_strength: int
    tokens: int
    tokens_lost: int
    fatigue: int
    hunger: int
    supplied: bool
    pace: int
    pace_left: int
    can_act: bool  # it may still march or fight this turn
    token_worth: int | None = None
    inside: bool | None = None
    hiding: bool = False
    work: str = ""  # what it is making, and for how long yet
    effects: list[str] = []  # each with the time left
    counters: dict[str, int] = {}
    text: str = ""


class Glimpse(ViewRecord, kw_only=True):
    """A glimpse is an enemy squad that a side knows only in part (W33).

    The JSON lists those in sight among the squads.
    """

    side: str
    zone: str
    rough: str
    about: int  # the round number in `rough`
    troops: dict[str, int] | None = None
    heroes: list[str] | None = None
    hero_names: list[str] = []  # a scout learns nothing more of them
    strength: int | None = None
    turn: int | None = None  # the turn in which a report was made


class SkirmishView(ViewRecord, kw_only=True):
    attacker: str
    defender: str
    zone: str  # the defender's zone
    inside: bool


class HeroView(ViewRecord, kw_only=True):
    name: str
    wounds: int
    most_wounds: int = 3  # that he bears
    bennies: int | None = None  # not known of a stranger (X5)
    status: str
    injuries: list[str]
    role: str | None = None  # his role in his squad's next round
    power_points: int | None = None
    effects: list[str] = []
    counters: dict[str, int] = {}


class LastSeenView(ViewRecord, kw_only=True):
    """This marks where an enemy who is now out of sight was last seen (X2)."""

    name: str
    label: str
    side: str
    at: str


class RoomView(ViewRecord, kw_only=True):
    area: str
    name: str = ""
    text: str = ""
    gm_notes: str = ""


TurnState = Literal["acted", "up", "interrupted", "waiting", "holding"]


class TurnView(ViewRecord, kw_only=True):
    """This is the turn of one Wild Card or one group in a round of cards (B1)."""

    figures: list[str]
    side: str
    card: str | None = None  # one who has held since an earlier round has none
    state: TurnState


class BattleView(ViewRecord, kw_only=True):
    name: str
    round: int
    side: str | None
    next_side: str | None = None
    up: list[str] | None = None  # with cards, those whose turn it is; if the viewer knows none, `side` is None
    turns: list[TurnView] = []  # with cards, in order; the first that is `interrupted` or `waiting` is next
    over: bool
    frozen: bool = False  # the players may not move in free time
    heights: list[str]
    light: str = "day"
    rough: list[str] = []  # these are all cells
    light_cover: list[str] = []
    medium_cover: list[str] = []
    dim: list[str] = []
    dark: list[str] = []
    lit: list[str] = []  # by a power, a lamp or a torch
    lamps: list[str] = []
    secret: list[str] = []
    barriers: list[str] = []  # the walls that a power has raised
    # With fog, by rows: `*` is in sight, `.` remembered and `?` unknown, as in `heights`. The GM gets the party's.
    sight: list[str] = []
    last_seen: dict[str, LastSeenView] = {}
    rooms: list[RoomView] = []  # only the GM has these

    def room_at(self, cell: Cell) -> RoomView | None:
        """Where rooms overlap, the later one holds, so a niche may be listed after its hall."""
        for room in reversed(self.rooms):
            first, last = corners_named(room.area)
            if first.x <= cell.x <= last.x and first.y <= cell.y <= last.y:
                return room
        return None


class FigureView(ViewRecord, kw_only=True):
    name: str
    label: str
    side: str
    at: str
    span: int  # the side of the square that it fills, of which `at` is the top left
    posture: str
    shaken: bool
    status: str
    wounds: int
    parry: int | None = None  # these and its Pace are not known of a stranger (X5)
    toughness: int | None = None
    armor: int | None = None
    held_by: str | None
    weapons: list[str]
    shots: dict[str, int]
    pace: int | None = None
    pace_left: int | None = None
    can_act: bool  # it is up, and has an action left
    can_move: bool
    card: str | None = None  # such as `10H` or `joker`
    holding: bool
    hero: str | None = None
    leaning: bool = False
    hidden: bool = False
    conditions: list[str]  # the ids of those laid on it, without those that they imply (M14)
    fatigue: int
    afflictions: list[str] = []  # the same in words
    bound: bool = False  # `escape` may end one of them
    marks: list[str] = []  # what else is true of it for now, such as `aiming`
    status_name: str = ""  # where a machine has a word of its own for its status (M2)
    effects: list[str] = []
    power_points: int | None = None  # left, of a caster whose sheet is known
    most_points: int | None = None
    powers: list[str] = []  # those that run on it, or that it keeps up, each with its rounds left
    counters: dict[str, int] = {}
    watching: list[str] = []  # the cells that it watches
    dropped: dict[str, str] = {}  # the cell in which each such weapon lies
    skills: dict[str, str] = {}  # the die of each, as edges and injuries leave it
    text: str = ""

    @property
    def kind_name(self) -> str:
        """`Robot 7` is a `Robot`."""
        return self.name.removesuffix(f" {self.label}")

    @property
    def unaware(self) -> bool:
        return "unaware" in self.marks

    @property
    def cells(self) -> tuple[Cell, ...]:
        return square(cell_named(self.at), self.span)


class WeaponView(ViewRecord, kw_only=True):
    name: str
    damage: str
    range: tuple[int, int, int] | None = None
    shots: int | None = None


class QuestionView(ViewRecord, kw_only=True):
    who: str
    kind: str
    choices: list[str]
    text: str
    rule: str
    free: bool = False
    pieces: dict[str, str] = {}  # those on a list, each with what is at stake for it

    def answer_line(self, choice: str) -> str:
        return f"answer {self.who} {self.kind} {choice}"


class Waiting(ViewRecord, kw_only=True):
    """This is one thing that is open in this turn. The board words it, and the JSON leaves it out."""

    kind: str  # question, orders, bleeding, failing, lapsing, to-act, round, idle, or one of the turn's warnings
    says: Phrase
    count: int = 1  # of the orders, or of those who bleed
    pieces: list[str] = []  # the squads or figures that it is about


class View(ViewRecord, kw_only=True):
    title: str
    turn: int
    day: int
    fatigue_limit: int
    hunger_limit: int  # where the first token goes
    winners: list[str]
    sides: dict[str, SideView]
    troops: dict[str, TroopView]
    weapons: dict[str, WeaponView]
    zones: dict[str, ZoneView]
    passages: list[PassageView]
    squads: dict[str, SquadView]
    skirmishes: list[SkirmishView]
    heroes: dict[str, HeroView]
    battle: BattleView | None
    figures: dict[str, FigureView]
    traps: dict[str, TrapView]
    glimpses: dict[str, Glimpse] = {}
    reports: list[Glimpse] = []
    warnings: list[str] = []  # what the end of this turn will bring
    waiting: list[Waiting] = []  # the most pressing first
    seen_as: str | None = None  # a side, or `public`; None is the GM
    step: int | None = None
    question: QuestionView | None = None
    held_up: bool = False  # the last action waits for an answer, which may be another side's to give
    text: str = ""

    @property
    def has_war(self) -> bool:
        """Zones with nobody on them, such as a dungeon's rooms, are kept out of a battle's way."""
        return bool(self.zones and (self.squads or self.glimpses or not self.battle))

    def glimpse_label(self, key: str, lang: Language) -> str:
        """Label a glimpse with the word that a side types in orders, or for spectators with its side's name."""
        if self.seen_as == PUBLIC_SEAT:
            return self.sides[self.glimpses[key].side].name
        return key.replace("enemy", lang("fog.alias"))
