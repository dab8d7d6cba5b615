"""The battle's maps and figures, and its link to the skirmish that it fights out (G41)."""

import re
from functools import lru_cache
from typing import Literal

from msgspec import field

from core.model.base import (
    AreaText,
    CellText,
    Count,
    FigureId,
    MapId,
    Named,
    Positive,
    Record,
    SheetId,
    SideId,
    SquadId,
    TroopId,
    WeaponId,
    Words,
    in_every_language,
)
from core.model.cards import Card, Deal
from core.model.cell import Cell, cell_named
from core.model.powers import Running
from core.model.sheets import Status, TimedEffect

CountedIn = Literal["ranks", "rear", "dead"]


class Soldier(Record, kw_only=True):
    """A soldier links a figure to a squad's fighter. The squad goes on counting him until the battle ends."""

    squad: SquadId
    kind: TroopId
    counted: CountedIn = "ranks"


class Zoom(Record, kw_only=True):
    attacker: SquadId
    defender: SquadId
    came_from: str = ""  # the zone behind the attacker's doorway; not a reference, since a side may not know it
    generated: bool = False  # a generated map is removed when the board is cleared
    soldiers: dict[str, Soldier] = {}  # by figure; one whose figure is gone stays as he is counted


Posture = Literal["standing", "crouching", "prone"]
Light = Literal["day", "dim", "dark", "pitch"]

_NUMBERED = re.compile(r"(.*?)[ #№]*(?<![0-9])([0-9]{1,4})", re.DOTALL)
_ENDS_IN_A_CELL = re.compile(r"-[a-z]{1,2}[0-9]+$")
_ONE_WORD = re.compile(r"[\w-]+")


@lru_cache(maxsize=4096)
def split_number(name: str) -> tuple[str, str]:
    """Split a name such as `Robot 7` into `Robot` and `7`."""
    match = _NUMBERED.fullmatch(name)
    return (match[1], match[2]) if match else (name, "")


def typed_as(key: str, name: str) -> str:
    """Return a word to type for a record: its id, or its name if the two are numbered differently.

    The id `g7` would tell those who have met only Goblin 1 that there are more, and `monk-e2` where Monk 2 began.
    """
    (stem, written), shown, word = split_number(key), split_number(name)[1], name.replace(" ", "-")
    if not (written and shown) or (written == shown and not _ENDS_IN_A_CELL.search(key)):
        return key
    # Among the ids `goblin-1` to `goblin-7`, the hyphenated name would be another's id.
    return word if _ONE_WORD.fullmatch(word) and not stem.endswith("-") else f"«{name}»"


class Room(Record, kw_only=True):
    """A room is a part of a map that the GM has notes on. No side is told of it."""

    area: AreaText
    name: Words = ""
    text: Words = ""  # to be read aloud
    gm_notes: Words = ""


class Map(Named, kw_only=True):
    heights: str  # a row a line: 0-9 are levels, `.` is 0, `#` a wall, `+` a shut door, `/` an open one
    light: Light = "day"
    rough: list[AreaText] = []
    light_cover: list[AreaText] = []
    medium_cover: list[AreaText] = []
    dim: list[AreaText] = []
    dark: list[AreaText] = []
    secret: list[AreaText] = []  # the doors that are secret
    fog: bool = False  # a side knows only what it has seen (X2)
    lamps: dict[CellText, Count] = {}  # how far each one lights (X3)
    entrance: CellText | None = None  # where a party comes in
    rooms: list[Room] = []


class Battle(Record, kw_only=True):
    map: MapId
    round: Count = 0  # 0 before the start
    first: SideId | None = None
    side: SideId | None = None
    over: bool = False
    frozen: bool = False  # the players may not move in free time (X1)
    zoom: Zoom | None = None  # the skirmish that it settles (G41)
    running: list[Running] = []  # the powers that are in effect (P5)
    deal: Deal | None = None  # only while the round is played by cards, in which `side` is that of those who are up


class Alert(Record, kw_only=True):
    """This is what a figure is ready to react to, from the start of one of its turns to the next (G16, G17, G34)."""

    watching: list[CellText] = []
    watch_seen_by: list[str] = []  # the sides that saw it go on overwatch, and have had it in sight since
    ready: bool = False  # it has had a turn, and no prepared shot since that began
    pouncing: bool = False  # an attack has sprung its side's ambush in the order that is being played (G15)
    # How it stood when the present turn began, whichever side's that is. Who saw whom then is worked out on demand.
    at: CellText | None = None
    posture: Posture = "standing"
    doors: list[CellText] = []  # those that it has worked since, once for each time
    # Enemies, by id. They may have left the game since.
    passed_up: list[str] = []  # it has had its chance of a prepared shot at these
    spared_by: list[str] = []  # these have had theirs at it
    struck_by: list[str] = []  # these have had their free attack on it
    slips: Count | None = None  # how many more of those it may slip; None until it first withdraws


class Openings(Record, kw_only=True):
    """These are the enemies at whom a figure's edges have given it a free blow in one round (C6)."""

    round: Count = 0
    met: list[str] = []  # with a first strike
    answered: list[str] = []  # with a counterattack


class Turn(Record, kw_only=True):
    """This is what a figure has done since its turn last began."""

    declared: Positive = 1  # how many actions it has declared (G2)
    actions: Count = 0  # how many it has taken
    used: list[str] = []  # the weapons that it has used
    spent: Count = 0  # the Pace that it has spent
    diagonals: Count = 0
    walked: Count = 0  # cells (G31)
    done: Literal["acting", "moving"] | None = None  # what it has finished with, by starting the other (G3)
    split: bool = False  # an action does not end the move that it has begun (B7)
    running: bool = False  # declared or begun (G7)
    run: Count | None = None  # what the running die gave
    stepped_up: bool = False
    climbed: bool = False
    recovering: bool = False  # no longer Shaken, but with no action (G33)
    aiming: bool = False  # G19
    aimed: bool = False  # it aimed in the turn before
    wild: bool = False
    hands: list[Literal["main", "off"]] = []  # those that have made their attack of a pair (G19)
    feats: list[Literal["frenzy", "rapid-fire"]] = []  # its uses of what an edge limits (C6)
    guard: Literal["defend", "full"] | None = None  # G28
    full_parry: Count = 0  # what its full defence rolled
    alert: Alert = field(default_factory=Alert)


class Lean(Record, kw_only=True):
    """A figure that leans out of cover can see, and be seen, past it (G12)."""

    over: list[CellText] = []  # the cells that it is seen across
    out_to: list[CellText] = []  # the cells at its side that it is seen in


class Climb(Record, kw_only=True):
    """This is a climb that takes more than a turn (G8). The figure keeps its cell until the end."""

    to: CellText
    levels: Positive  # how many levels it has climbed so far


class Care(Record, kw_only=True):
    """This is the treatment that a hurt figure has had, or that a medic has given (G35-G39)."""

    fell_in: Count | None = None  # the round in which an Extra went down
    aided: bool = False  # he has had first aid since
    out_for: Count = 0  # hours until he wakes from a nonlethal blow (G19)
    treated: bool = False  # an Extra's wound has had its one try; a hero keeps count of his own
    kit_out: bool = False
    patients: Count = 0  # treated after the battle


class Figure(Named, kw_only=True):
    label: str = ""  # given when it takes the field, unless the file gives one
    sheet: SheetId | None = None  # None: the sheet with the figure's own id
    side: SideId
    at: CellText
    posture: Posture = "standing"
    shaken: bool = False
    status: Status = "ok"  # an Extra's; a hero keeps his own, and his wounds
    wounds: Count = 0
    seared: Count = 0  # those of an Extra's wounds that he cannot regenerate (M6)
    faced: list[str] = []  # the sheets of the fearsome that it has seen in this battle (M5)
    spent_points: Count = 0  # power points
    shots: dict[WeaponId, Count] = {}  # the shots left; a weapon that is not listed is full
    dropped: dict[WeaponId, CellText] = {}  # its weapons that lie on the ground (G29)
    last_weapon: WeaponId | None = None
    blinded: bool = False  # G14
    hidden: bool = False  # in ambush (G15)
    lurking: bool = False  # it goes on hiding when the ambush is sprung
    aware: bool = False  # on a map with fog, it has seen an enemy or been attacked (X4)
    follows: str = ""  # its leader in free time, who may have left the game since (X1)
    held_by: FigureId | None = None  # G30
    tricked: Count = 0  # how many of its turns must end before the trick wears off (G32)
    weary: Count = 0  # its squad's tokens lost to fatigue and hunger (G41)
    effects: list[TimedEffect] = []
    counters: dict[str, int] = {}  # an Extra's, where they are no longer those of his sheet
    secret_counters: list[str] = []
    care: Care = field(default_factory=Care)
    lean: Lean | None = None
    climb: Climb | None = None
    turn: Turn = field(default_factory=Turn)
    openings: Openings | None = None
    card: Card | None = None  # in this round (B1)
    holding: bool = False  # B3

    @property
    def sheet_id(self) -> str:
        return self.sheet or self.id

    @property
    def cell(self) -> Cell:
        return cell_named(self.at)

    def fall_prone(self) -> None:
        self.posture, self.lean, self.climb = "prone", None, None

    @property
    def called(self) -> Words:
        """The number in its name is its label, so that the log and the map agree."""
        written = self.name or self.borrowed_name
        if not self.label.isdecimal():
            return written
        if not written:
            return "" if split_number(self.id)[1] == self.label else f"{self.id} ({self.label})"
        if isinstance(written, str):
            return self._numbered(written)
        return {language: self._numbered(name) for language, name in written.items()}

    @property
    def names(self) -> list[str]:
        return [*dict.fromkeys(in_every_language(self.name or self.borrowed_name) + in_every_language(self.called))]

    @property
    def word(self) -> str:
        """A side is shown this in orders, in place of the id."""
        return typed_as(self.id, next(iter(in_every_language(self.called)), ""))

    def _numbered(self, name: str) -> str:
        stem, number = split_number(name)
        return name if number == self.label or not name else f"{stem} {self.label}".lstrip()
