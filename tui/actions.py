"""The one table of actions. It feeds the keys, the footer, the menu, the palette, the help and the manual."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from core.commands.grammar import Command
from core.commands.table import COMMANDS, GROUPS
from tui.editor import keys as editor

Scope = Literal["board", "aiming", "picking", "question", "everywhere", "war", "grid"] | editor.Tools

_MENU = {
    "move": "move charge crouch prone stand lean door flee",
    "attack": "shoot strike suppress execute reload sight lookout",
    "ready": "aim watch defend declare ambush",
    "close": "grapple escape crush release pickup push trick",
    "care": "aid kit unshake heal",
    "battle": "",
    "table": "",
}


@dataclass(frozen=True)
class Action:
    """It gives the command that has its id, or else is a control of the board, with a method of that name."""

    id: str
    keys: tuple[str, ...]
    scope: Scope
    footer: bool = False
    form: bool = False  # its optional arguments are asked for too

    @property
    def command(self) -> Command | None:
        return COMMANDS.get(self.id) if self.scope in GROUPS else None

    @property
    def listed(self) -> bool:
        """Whether the palette has it: nobody searches for an arrow key."""
        unsought = ("up", "down", "left", "right", "back", "palette", "force-it", "put-down", *editor.FANS)
        return self.id.removeprefix("far-") not in unsought

    @property
    def group(self) -> str:
        """Its heading in the grid's menu."""
        rest = "battle" if self.scope == "grid" or self.id == "aftermath" else "table"
        return next((name for name, ids in _MENU.items() if self.id in ids.split()), rest)

    @property
    def rank(self) -> int:
        return list(_MENU).index(self.group) if self.scope != "war" else 0

    @property
    def label(self) -> str:
        return f"verb.{self.id}" if self.command else f"control.{self.id}"

    @property
    def help(self) -> str:
        return f"command.{self.id}" if self.command else f"control.{self.id}-help"


def _action(scope: Scope, name: str, keys: str = "", *, footer: bool = False, form: bool = False) -> Action:
    return Action(name, tuple(keys.split()), scope, footer, form)


# Where actions share a key, it goes to the first that can be done.
_KEYED = (
    _action("board", "help", "? f1", footer=True),
    _action("aiming", "confirm", "enter", footer=True),
    _action("aiming", "next-target", "tab", footer=True),
    _action("aiming", "previous-target", "shift+tab"),
    _action("aiming", "options", "o", footer=True),
    _action("aiming", "side-view", "v", footer=True),
    _action("aiming", "add-target", "space", footer=True),
    _action("aiming", "raise-mod", "+ ="),
    _action("aiming", "lower-mod", "-"),
    _action("aiming", "cancel", "escape", footer=True),
    _action("picking", "pick-here", "enter", footer=True),
    _action("picking", "drop-pick", "escape", footer=True),
    *(
        _action(scope, name, keys, footer=name in editor.IN_FOOTER)
        for scope, tools in editor.KEYS.items()
        for name, keys in tools.items()
    ),
    _action("question", "reply", "enter", footer=True),
    _action("question", "other-choice", "tab", footer=True),
    _action("question", "yes", "y", footer=True),
    _action("question", "no", "n", footer=True),
    _action("question", "other-words", "o", footer=True),
    _action("question", "always", "A", footer=True),
    _action("board", "approve-shown", "Y", footer=True),
    _action("board", "reject-shown", "X", footer=True),
    _action("board", "queue", "Q", footer=True),
    _action("board", "menu", "enter", footer=True),
    _action("war", "round", "r", footer=True),
    _action("war", "march", "m", footer=True),
    _action("war", "engage", "a", footer=True),
    _action("war", "retreat", "x", footer=True),
    _action("war", "turn", "n", footer=True),
    _action("war", "roles", "h", footer=True),
    _action("war", "split", "p"),
    _action("war", "merge", "g"),
    _action("war", "scout", "v"),
    _action("war", "hide", "H"),
    _action("war", "recruit", "e"),
    _action("war", "craft", "c"),
    _action("war", "overlay", "o"),
    _action("war", "breach", "B"),
    _action("war", "sleep", "s"),
    _action("war", "wake", "s"),
    _action("war", "zoom", "Z", form=True),
    _action("board", "aftermath", "F", footer=True),
    _action("grid", "move", "m", footer=True),
    _action("grid", "strike", "a s", footer=True),
    _action("grid", "shoot", "a f", footer=True),
    _action("grid", "start", "n", footer=True, form=True),
    _action("grid", "next", "n", footer=True),
    _action("grid", "reload", "r"),
    _action("grid", "crouch", "c"),
    _action("grid", "prone", "p"),
    _action("grid", "stand", "c p"),
    _action("grid", "lean", "l"),
    _action("grid", "door", "o"),
    _action("grid", "sight", "v"),
    _action("grid", "lookout", "O"),
    _action("grid", "charge", "C"),
    _action("grid", "aim", "t"),
    _action("grid", "watch", "w"),
    _action("grid", "suppress", "S"),
    _action("grid", "defend", "e"),
    _action("grid", "escape", "g"),
    _action("grid", "crush", "g"),
    _action("grid", "grapple", "g"),
    _action("grid", "push", "x"),
    _action("grid", "trick", "y"),
    _action("grid", "pickup", "k"),
    _action("grid", "execute", "K"),
    _action("grid", "aid", "h"),
    _action("grid", "ambush", "H", form=True),
    _action("grid", "enter", "E", form=True),
    _action("everywhere", "place", "P"),
    _action("grid", "finish", form=True),
    _action("grid", "mark-waiting", "*"),
    _action("grid", "mark-kind", "M"),
    _action("everywhere", "benny", "b", footer=True),
    _action("board", "autopilot", "A"),
    _action("board", "simulate", "%"),
    _action("board", "hand", ";", footer=True),
    _action("board", "force-it", "ctrl+f"),
    _action("board", "next-piece", "tab", footer=True),
    _action("everywhere", "undo", "u", footer=True),
    _action("everywhere", "redo", "U ctrl+r"),
    _action("everywhere", "dice", "d"),
    _action("everywhere", "roll", "R"),
    _action("everywhere", "damage", "D"),
    _action("everywhere", "note", "N"),
    _action("board", "speak", "'", footer=True),
    _action("board", "ping-here", "!", footer=True),
    _action("board", "whisper", "W"),
    _action("board", "table", "@"),
    _action("board", "command-line", ":", footer=True),
    _action("board", "palette", "/ ctrl+p"),
    _action("board", "previous-piece", "shift+tab"),
    _action("board", "mark", "space"),
    _action("board", "repeat", "."),
    _action("board", "back", "escape"),
    _action("board", "up", "up"),
    _action("board", "down", "down"),
    _action("board", "left", "left"),
    _action("board", "right", "right"),
    _action("board", "far-up", "shift+up pageup"),
    _action("board", "far-down", "shift+down pagedown"),
    _action("board", "far-left", "shift+left home"),
    _action("board", "far-right", "shift+right end"),
    _action("board", "zones", "1"),
    _action("board", "roster", "2"),
    _action("board", "grid", "3"),
    _action("board", "log", "4"),
    _action("board", "fill", "z"),
    _action("board", "sheet", "i"),
    _action("board", "look-as", "V"),
    _action("board", "briefing", "I"),
    _action("board", "post-bbcode", ">"),
    _action("board", "post-markdown"),
    _action("board", "theme", "T"),
    _action("board", "language", "L"),
    _action("board", "games", "G"),
    _action("board", "quit", "q ctrl+q ctrl+c", footer=True),
)

_SCOPES: tuple[Scope, ...] = ("war", "grid", "everywhere")
ACTIONS = _KEYED + tuple(
    _action(scope, command.name)
    for scope in _SCOPES
    for command in GROUPS[scope]
    if not any(action.command is command for action in _KEYED)
)
"""Every command is an action, with a key or without, so that no rule is reachable only by typing."""


def rebound(keys: Mapping[str, list[str]]) -> tuple[Action, ...]:
    """The table with the user's keys, each of which is taken from the actions that had it at the same scale."""
    taken = [(key, action.scope) for action in ACTIONS for key in keys.get(action.id, ())]

    def is_free(key: str, scope: Scope) -> bool:
        return not any(key == lost and _meet(scope, other) for lost, other in taken)

    return tuple(
        replace(action, keys=tuple(keys.get(action.id, [key for key in action.keys if is_free(key, action.scope)])))
        for action in ACTIONS
    )


def _meet(scope: Scope, other: Scope) -> bool:
    apart = {scope, other} in ({"war", "grid"}, {"zoning", "painting"})
    apart |= (scope in editor.KEYS) != (other in editor.KEYS)
    return scope == other or not (apart or {scope, other} & {"aiming", "picking", "question"})
