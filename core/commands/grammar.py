"""What a command is: its words, and the rule that it calls."""

from collections.abc import Callable
from enum import Enum, auto

from msgspec import Struct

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
    amount: Kind | None = None  # of counts that are not of troops

    @property
    def word(self) -> str:
        return self.name.strip("_").replace("_", "-")

    @property
    def positional(self) -> bool:
        return self.form not in (Form.OPTION, Form.FLAG, Form.COUNTS)

    @property
    def required(self) -> bool:
        return self.form in (Form.ONE, Form.MANY, Form.REST, Form.COUNTS) and not self.optional

    @property
    def usage(self) -> str:
        label = self.label or self.kind.label
        return {
            Form.OPTIONAL: f"[{label}]",
            Form.MANY: f"{label}…",
            Form.REST: f"[{label}]" if self.optional else label,
            Form.ANY: f"[{label}…]",
            Form.OPTION: f"[{self.word}={label}]",
            Form.FLAG: f"[{self.word}]",
            Form.COUNTS: f"[{label}=N…]" if self.optional else f"{label}=N…",
        }.get(self.form, label)


def actor(name: str, kind: Kind) -> Param:
    return Param(name, listed(kind), acts=True)


def option(name: str, kind: Kind, offers: Callable[..., list[str]] | None = None) -> Param:
    return Param(name, kind, Form.OPTION, offers=offers)


def flag(name: str) -> Param:
    return Param(name, form=Form.FLAG)


FIG = actor("figure", FIGURE)
ACTING_SQUAD = actor("squad", SQUAD)
AT = Param("target", TARGET)
ON = Param("target", FIGURE, label="TARGET")
MOD = option("mod", number(-100, 100))
WRAPPERS = ("force", "secret")
"""The commands that play another in their own way."""
LINE = Param("line", form=Form.REST, label="COMMAND")
"""Another command, which is completed as it would be alone."""


class Effect(Enum):
    STEP = auto()
    ASIDE = auto()  # a step that `benny` looks past, since it settles nothing
    WRAPS = auto()  # a step that plays other lines, each of which is settled as it would be alone
    TALK = auto()  # saved, but no step: undo looks past it, and an open question does not stop it
    LOOK = auto()  # changes nothing, and is not saved
    HISTORY = auto()  # works on earlier steps, so the session does it and it has no rule


class Command(Struct, frozen=True):
    """Its help is `command.NAME` in the catalogue. Arguments are passed by name; those not given are left out."""

    name: str
    rule: Callable[..., None] | None  # (step, **arguments)
    params: tuple[Param, ...] = ()
    effect: Effect = Effect.STEP
    aims: Callable[..., Aims] | None = None  # (game, piece); it refuses if the piece cannot do this at all
    requires: Callable[[Game], object] | None = None  # all that can refuse the bare verb, where trying it is slow
    has_target: Callable[..., bool] | None = None  # (game, piece), where `aims` is too slow to ask at every step
    preview: Callable[..., Preview] | None = None  # (game, **arguments); it rolls nothing and changes nothing

    @property
    def usage(self) -> str:
        return " ".join([self.name, *(param.usage for param in self.params)])

    @property
    def actor(self) -> Param | None:
        return next((param for param in self.params if param.acts), None)
