"""What a command is: its words, the rule that it calls, and all else that the program knows about it."""

from collections.abc import Callable
from enum import Enum, auto
from functools import cached_property
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from core.commands.kinds import FIGURE, SQUAD, TARGET, WORD, Kind, listed, number
from core.model.game import Game
from core.model.preview import Aims, Preview


class Form(Enum):
    ONE = auto()
    OPTIONAL = auto()
    MANY = auto()  # one or more, as a list
    ANY = auto()  # none or more
    OPTION = auto()  # name=value
    FLAG = auto()
    COUNTS = auto()  # KIND=N…, as a dict by id
    REST = auto()  # the rest of the line, as it was typed


class Param(Struct, frozen=True):
    name: str  # of the rule's argument; also the word of a flag or an option, with `-` for `_`
    kind: Kind = WORD
    form: Form = Form.ONE
    label: str = ""
    acts: bool = False  # the piece that acts: a list will do, and the rule is called for each
    offers: Callable[..., list[str]] | None = None  # (game, piece): those of the kind's words that suit the actor
    optional: bool = False  # of counts, which are otherwise required
    automatic: bool = False  # of counts that the rule chooses if none is given
    amount: Kind | None = None  # of counts that are not of troops
    ruling: bool = False  # the GM judges a case by it, so a player may not give it
    claims: Callable[..., bool] | None = None  # (game, earlier arguments, word): it takes that word from a list
    reads: Callable[..., Any] | None = None  # (game, earlier arguments, word), where the kind alone cannot tell
    owned: bool = False  # it must be the player's own, as the first argument always must

    @property
    def word(self) -> str:
        return self.name.strip("_").replace("_", "-")

    @property
    def positional(self) -> bool:
        return self.form not in (Form.OPTION, Form.FLAG, Form.COUNTS)

    @property
    def required(self) -> bool:
        return self.form in (Form.ONE, Form.MANY, Form.REST, Form.COUNTS) and not self.optional


def actor(name: str, kind: Kind) -> Param:
    return Param(name, listed(kind), acts=True)


def option(name: str, kind: Kind, offers: Callable[..., list[str]] | None = None) -> Param:
    return Param(name, kind, Form.OPTION, offers=offers)


def flag(name: str) -> Param:
    return Param(name, form=Form.FLAG)


def ruling(param: Param) -> Param:
    return replace(param, ruling=True)


def owned(param: Param) -> Param:
    return replace(param, owned=True)


FIG = actor("figure", FIGURE)
ACTING_SQUAD = actor("squad", SQUAD)
AT = Param("target", TARGET)
ON = Param("target", FIGURE, label="TARGET")
MOD = ruling(option("mod", number(-100, 100)))
INNER = Param("order", form=Form.REST, label="COMMAND")
"""The rest of the line is another command, and the rule is given it as an order."""


class Effect(Enum):
    STEP = auto()
    ASIDE = auto()  # a step that `benny` looks past, since it settles nothing
    WRAPS = auto()  # a step that plays other lines, each of which is settled as it would be alone
    TALK = auto()  # saved, but no step: undo looks past it, and an open question does not stop it
    LOOK = auto()  # changes nothing, and is not saved
    HISTORY = auto()  # works on earlier steps, so the session does it and it has no rule


class Right(Enum):
    GM = auto()
    ORDER = auto()  # to a piece that the seat owns, as `[table] orders` has it
    OWN = auto()  # a decision about a piece that it owns, which needs nobody's leave
    TURN = auto()  # about when its own piece acts, which needs no leave unless orders are off (B3)
    TALK = auto()  # any seat but the spectators'


class InEditor(Enum):
    NO = auto()
    BUILDS = auto()
    INFORMS = auto()  # it builds, and what a side learns by it is kept as knowledge to start with
    INCLUDES = auto()  # it names a file for the scenario to include, so play has no use for it
    PLACES = auto()  # it only puts the piece at the end of its way


class Crowd(Struct, frozen=True):
    """How several figures obey one order. Both functions take `crowd` in place of the figure that acts."""

    rule: Callable[..., None]
    preview: Callable[..., Preview]


MenuGroup = Literal["move", "attack", "ready", "close", "care", "forces", "battle", "turn", "table"]
Arguments = dict[str, Any]


class OnBoard(Struct, frozen=True):
    """How the board offers a command. One with no key is still in the menu and the search."""

    keys: str = ""
    group: MenuGroup | None = None  # its heading in a piece's menu
    footer: bool = False  # the footer has it whenever it can be done
    form: bool = False  # its optional arguments are asked for too
    asks: bool = False  # its form opens once the target is picked
    every_menu: bool = False  # every piece's menu has it, at either scale
    both_scales: bool = False  # its key works at either scale, though the manual lists it under one
    only_searched: bool = False  # it can nearly always be done and seldom is, so it would pad every piece's menu
    in_hand: bool = True  # the GM's hand has it, if it is of no one scale and not in every menu
    typed: bool = False  # the command line completes its words, so it has no form
    follows: Literal["", "move", "action"] = ""  # it is the usual next part of an order after one of these
    listed: bool = True  # or else it is reached only through a control of the board
    repeats: bool = True  # the key that repeats the last order takes it
    attack: bool = False  # its options are chosen in the form that compares their odds
    line_of_fire: bool = False  # it is aimed along one
    only_with: str = ""  # the option of the rules without which the board leaves it out
    needs_war: bool = False  # a game with no war leaves it out, though it is not given on the zone map
    needs_grid: bool = False  # it starts from the grid's cursor
    zooms: bool = False  # it takes a skirmish to the grid
    of_a_power: bool = False  # the power is picked from a list first
    skips_form: Callable[[Game], bool] = lambda game: False  # there is nothing worth asking in this game
    cell_last: bool = False  # its form is filled in first, and then its cell is picked on the map
    takes_cards: bool = False  # where cards are dealt, its form takes real ones too
    no_target: str = "pick.no-enemy"  # the sentence for when it has nobody to be aimed at


class Command(Struct, frozen=True, dict=True):
    """Its help is `command.NAME` in the catalogue. Arguments are passed by name; those not given are left out."""

    name: str
    rule: Callable[..., None] | None  # (step, **arguments); None if only the session can carry it out
    params: tuple[Param, ...] = ()
    effect: Effect = Effect.STEP

    aims: Callable[..., Aims] | None = None  # (game, piece); it refuses if the piece cannot do this at all
    requires: Callable[[Game], object] | None = None  # all that can refuse the bare verb, where trying it is slow
    later_aims: Callable[..., Aims] | None = None  # in place of `aims`, where it follows another part of an order
    has_target: Callable[..., bool] | None = None  # (game, piece), where `aims` is too slow to ask at every step
    preview: Callable[..., Preview] | None = None  # (game, **arguments); it rolls nothing and changes nothing
    odds: bool = False  # its preview has odds, so `odds` takes it
    crowd: "Callable[[Command], Crowd] | None" = None  # without one, all of a list obey or the order is refused

    right: Right = Right.GM  # so a new command is safe until it says otherwise
    free: bool = False  # in free time it needs no approval, unless the GM has frozen the table (X1)
    needs_leave: Callable[[Arguments], bool] | None = None  # whether a player asks for what only the GM can grant
    pin: Callable[[Game, Arguments], Arguments] | None = None  # finds in a side's game what the rule would look up
    private: bool = False  # a side's is worked out on what it knows, and nobody else hears of it
    meets_secret_doors: bool = False  # the real game would let it through a door that the side has not found

    harmless: bool = False  # unless it sets off a roll, it changes its own figure and no other
    while_asked: bool = False  # it is taken while a question is open
    alone: bool = False  # it cannot be a part of a compound order
    out_of_turn: bool = False  # it is given in another's turn, and so does not wait for the seat's queued orders
    ends_battle: bool = False
    ends_war_turn: bool = False
    fights_round: bool = False  # it rolls a round of its squad's skirmish
    sets_keys: bool = False  # it writes keys of the game file, at its `path`
    answers: bool = False  # it may be the reply to the open question
    sets_policy: bool = False  # a player's is kept as talk, and is told to him alone
    withdraws: bool = False  # a player's takes back an order of his own, by its number among his own
    replays: bool = False  # it plays the latest step again, and is a new step in place of that one (C4)
    amends: bool = False  # it puts its command in the place of an earlier step
    redoes: bool = False  # it brings back the step that was undone
    in_editor: InEditor = InEditor.NO
    forces: bool = False  # it plays its inner order past the rules
    hides: bool = False  # it plays its inner order out of the players' sight
    autopilot: bool = False  # the autopilot carries it out
    benny_for: str = ""  # it is also typed as `benny WHO` and this word (S3)
    board: OnBoard = OnBoard()

    def is_offered_in(self, game: Game) -> bool:
        return not self.board.only_with or bool(getattr(game.options, self.board.only_with))

    def for_players(self) -> "Command":
        """Give the same command without the words by which the GM judges a case."""
        return replace(self, params=tuple(param for param in self.params if not param.ruling))

    @property
    def ends_turn(self) -> bool:
        return self.right is Right.TURN and not self.actor

    @property
    def moves(self) -> bool:
        """Tell whether its second argument is the way that its piece goes."""
        return self.in_editor is InEditor.PLACES

    @cached_property
    def actor(self) -> Param | None:
        return next((param for param in self.params if param.acts), None)
