"""The one table of actions. It feeds the keys, the footer, the menu, the palette, the help and the manual."""

from collections.abc import Callable, Iterator, Mapping
from enum import Flag, auto
from functools import cached_property
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from core.commands.grammar import Command, Effect, InEditor, MenuGroup, OnBoard
from core.commands.registry import COMMANDS, GROUPS
from core.model.errors import Refusal
from tui.board import availability as when
from tui.board import editor_keys as editor
from tui.board.model import Board

Passing = Literal["log", "aiming", "joining", "picking", "question", "free", "walking", "halted"]
Scope = Literal["board", "everywhere", "war", "grid"] | Passing | editor.Tools


class Trait(Flag):
    NONE = 0
    GM_ONLY = auto()
    NO_SPECTATORS = auto()
    IN_PLAY = auto()  # a scenario that is being edited has no use for it
    IN_EDITOR = auto()  # one of the GM's commands that a scenario does have a use for
    ANY_TIME = auto()  # even while a place is being picked
    IN_MENU = auto()  # a piece's menu has it, besides the actions of the piece's scale
    ONLY_SEARCHED = auto()  # it only looks, or has a screen, or is seldom wanted, so it would pad every menu
    UNLISTED = auto()  # the palette leaves it out: nobody searches for an arrow key


class Action(Struct, frozen=True, dict=True):
    """An action is the command that has this id, or else a control that `controls/bindings.py` defines."""

    scope: Scope
    id: str
    key_names: str = ""
    traits: Trait = Trait.NONE
    footer: Callable[[Board], bool] | None = None  # when the footer has it, provided that it can be done
    needs: Callable[[Board], Refusal | None] | None = None  # why it cannot; without this, a command is tried out
    meant: Callable[[Board], bool] | None = None  # when a key that it shares is taken for it, if none can be done
    gives: str = ""  # the command that a control leads to, and that a seat must have the right to
    hint: str = ""  # the footer's words for it, if not its label
    hint_keys: str = ""  # how the footer writes its keys, if not as the first of them
    renamed: str = ""  # its label, where the rules in play have another word for it
    heading: MenuGroup | None = None  # in a piece's menu, if not the usual one
    in_menu: Callable[[Board], bool] = when.always  # when a piece's menu has it, provided that it can be done
    yields: Callable[[Board], bool] | None = None  # when a key that it shares goes to another, though it can be done

    @cached_property
    def keys(self) -> list[str]:
        return self.key_names.split()

    @property
    def command(self) -> Command | None:
        return COMMANDS.get(self.id) if self.scope in GROUPS else None

    @property
    def leads_to(self) -> Command | None:
        return self.command or COMMANDS.get(self.gives)

    @property
    def on_board(self) -> OnBoard:
        return self.command.board if self.command else OnBoard()

    @property
    def ends_turn(self) -> bool:
        return bool(self.command and self.command.ends_turn)

    @property
    def label(self) -> str:
        return self.renamed or (f"verb.{self.id}" if self.command else f"control.{self.id}")

    @property
    def footer_keys(self) -> str:
        return self.hint_keys or next(iter(self.keys), "")

    @property
    def help(self) -> str:
        return f"command.{self.id}" if self.command else f"control.{self.id}-help"

    @property
    def group(self) -> str:
        """A piece's menu lists the action under this heading."""
        return self.heading or {"grid": "battle", "war": "turn", "free": "move"}.get(self.scope, "table")

    @property
    def is_of_the_war(self) -> bool:
        return self.scope == "war" or (self.id in COMMANDS and COMMANDS[self.id].board.needs_war)

    @property
    def rank(self) -> int:
        return get_args(MenuGroup).index(self.group)


def _editors_tools() -> Iterator[Action]:
    for scope, tools in editor.KEYS.items():
        for name, keys in tools.items():
            traits = Trait.UNLISTED if name in editor.FANS or keys == "escape" else Trait.NONE
            footer = when.always if name in editor.IN_FOOTER else None
            yield Action(scope, name, keys, Trait.GM_ONLY | traits, footer, hint_keys=editor.FANS.get(name, ""))


# These look at the board, so a command's entry cannot hold them.
_NEEDS: dict[str, Callable[[Board], Refusal | None]] = {
    "enter": when.reinforcements,
    "benny": when.a_roll_to_reroll,
    "undo": when.a_step_to_undo,
    "redo": when.a_step_to_redo,
}
_MEANT: dict[str, Callable[[Board], bool]] = {
    "sleep": when.is_awake,
    "strike": when.fights_hand_to_hand,
    "start": when.battle_is_to_start,
    "crouch": when.is_not_crouching,
    "prone": when.is_not_prone,
    "escape": when.is_held,
    "crush": when.holds_a_captive,
    "challenge": when.always,
}
_IN_MENU: dict[str, Callable[[Board], bool]] = {"follow": when.battle_is_to_start, "ambush": when.has_the_turn}
_YIELDS: dict[str, Callable[[Board], bool]] = {"strike": when.would_rather_shoot}
_COMMAND_SCOPES: tuple[Scope, ...] = ("war", "grid", "everywhere")


def _action_of(command: Command, scope: Scope) -> Action:
    shown, traits = command.board, Trait.NONE
    if shown.every_menu:
        traits |= Trait.IN_MENU
    if shown.only_searched:
        traits |= Trait.ONLY_SEARCHED
    if not shown.listed:
        traits |= Trait.UNLISTED
    if command.effect is Effect.HISTORY and command.in_editor is not InEditor.NO:
        traits |= Trait.IN_EDITOR  # the editor has tools of its own for the rest
    return Action(
        "everywhere" if shown.both_scales else scope,
        command.name,
        shown.keys,
        traits,
        footer=when.always if shown.footer else None,
        needs=_NEEDS.get(command.name),
        meant=_MEANT.get(command.name),
        heading=shown.group,
        in_menu=_IN_MENU.get(command.name, when.always),
        yields=_YIELDS.get(command.name),
    )


_OF_COMMANDS = {command.name: _action_of(command, scope) for scope in _COMMAND_SCOPES for command in GROUPS[scope]}


def _commands(names: str) -> list[Action]:
    """Naming a command in the table only gives it a place. Those that are not named come last."""
    return [_OF_COMMANDS[name] for name in names.split()]


_ARROW = Trait.ANY_TIME | Trait.UNLISTED
_SEARCHED = Trait.NO_SPECTATORS | Trait.ONLY_SEARCHED
_GM_IN_PLAY = Trait.GM_ONLY | Trait.IN_PLAY
_PLAYER_IN_PLAY = Trait.NO_SPECTATORS | Trait.IN_PLAY
_ROAMING = _PLAYER_IN_PLAY | Trait.IN_MENU
_STEP = _PLAYER_IN_PLAY | Trait.UNLISTED

# In the footer's order. Where actions of one scope share a key, it goes to the first that can be done;
# or else to the first that is `meant`, or to the last, which says why not.
_TABLE = (
    Action("board", "help", "? f1", Trait.ANY_TIME, footer=when.always),
    Action("aiming", "confirm", "enter", footer=when.always),
    Action("aiming", "next-target", "tab", footer=when.has_targets),
    Action("aiming", "and-then", ";", footer=when.always, needs=when.room_for_a_part),
    Action("aiming", "previous-target", "shift+tab"),
    Action("aiming", "options", "o", footer=when.always),
    Action("aiming", "side-view", "v", footer=when.always, needs=when.a_line_of_fire),
    Action("aiming", "add-target", "space", footer=when.always, needs=when.room_for_a_target),
    Action("aiming", "raise-mod", "+ =", Trait.GM_ONLY),
    Action("aiming", "lower-mod", "-", Trait.GM_ONLY),
    Action("aiming", "cancel", "escape", footer=when.always),
    Action("joining", "give-parts", "enter", footer=when.always),
    Action("joining", "next-part", ";", footer=when.always),
    Action("joining", "drop-parts", "escape", footer=when.always),
    Action("picking", "pick-here", "enter", Trait.GM_ONLY, footer=when.always),
    Action("picking", "drop-pick", "escape", Trait.GM_ONLY, footer=when.always),
    *_editors_tools(),
    Action("question", "reply", "enter", footer=when.always),
    Action("question", "other-choice", "tab", footer=when.always),
    Action("question", "yes", "y", footer=when.always, needs=when.a_yes),
    Action("question", "no", "n", footer=when.always, needs=when.a_no),
    Action("question", "other-words", "o", footer=when.always, needs=when.a_free_answer),
    Action("question", "always", "A", footer=when.always, needs=when.own_question, gives="policy"),
    Action("log", "explain", "enter", footer=when.always),
    Action("log", "oldest", "home"),
    Action("log", "newest", "end"),
    Action("log", "amend-step", "e", Trait.GM_ONLY, footer=when.always),
    Action("halted", "walk-on", "enter", footer=when.always),
    Action("walking", "step-up", "up", _STEP, when.is_not_halted, hint="control.walk", hint_keys="left up down right"),
    Action("walking", "step-down", "down", _STEP),
    Action("walking", "step-left", "left", _STEP),
    Action("walking", "step-right", "right", _STEP),
    Action("walking", "step-up-left", "home", _STEP),
    Action("walking", "step-up-right", "pageup", _STEP),
    Action("walking", "step-down-left", "end", _STEP),
    Action("walking", "step-down-right", "pagedown", _STEP),
    Action("walking", "look", "w", _STEP, footer=when.always),
    Action("free", "walk", "w", _ROAMING, footer=when.is_exploring, gives="move"),
    Action("free", "choose-leader", "g", _PLAYER_IN_PLAY, footer=when.is_exploring),
    Action("free", "freeze-table", "S", _GM_IN_PLAY, when.is_exploring, when.a_table_that_moves, when.always),
    Action("free", "thaw-table", "S", _GM_IN_PLAY, footer=when.always, needs=when.a_frozen_table),
    Action("free", "roll-trait", "t", _ROAMING, when.guest_explores, when.own_figures, gives="test", heading="ready"),
    Action("board", "approve-shown", "Y", Trait.GM_ONLY, footer=when.order_is_shown, meant=when.always),
    Action("board", "reject-shown", "X", Trait.GM_ONLY, footer=when.order_is_shown),
    Action("board", "queue", "Q", _PLAYER_IN_PLAY, footer=when.more_orders_wait),
    Action("board", "be-ready", "Y", _PLAYER_IN_PLAY, when.may_be_ready, when.an_unready_player, when.always, "ready"),
    Action("board", "not-ready", "Y", _PLAYER_IN_PLAY, when.may_be_ready, when.a_ready_player, gives="ready"),
    Action("board", "menu", "enter", footer=when.is_playing),
    Action("board", "skip-lesson", "]", _GM_IN_PLAY | Trait.UNLISTED, when.is_idle, when.a_lesson),
    *_commands("round march engage retreat turn"),
    Action("war", "roles", "h", footer=when.always, needs=when.a_hero, gives="role", heading="ready"),
    *_commands("split merge scout hide recruit craft"),
    Action("war", "overlay", "o", _SEARCHED),
    *_commands("breach sleep wake zoom"),
    Action("board", "go-on", "F", _GM_IN_PLAY, when.aftermath_is_due, when.a_fight_won_in_fog, when.is_exploring),
    Action(
        "board",
        "aftermath",
        "F",
        _GM_IN_PLAY | Trait.IN_MENU,
        footer=when.aftermath_is_due,
        needs=when.a_battle,
        heading="battle",
    ),
    *_commands("move strike shoot start next hold"),
    Action("grid", "call-holder", "=", _PLAYER_IN_PLAY | Trait.UNLISTED, when.always, when.a_holder, gives="interrupt"),
    *_commands("reload crouch prone stand lean door sight"),
    Action("grid", "lookout", "O", _SEARCHED, heading="attack"),
    *_commands("charge aim watch suppress defend escape crush grapple push challenge trick support pickup execute"),
    *_commands("aid heal recharge ambush enter place finish"),
    Action("grid", "mark-waiting", "*", _SEARCHED),
    Action("grid", "mark-kind", "M", _SEARCHED),
    *_commands("benny"),
    Action("board", "autopilot", "A", _GM_IN_PLAY | Trait.IN_MENU),
    Action("board", "simulate", "%", _GM_IN_PLAY | Trait.IN_MENU | Trait.ONLY_SEARCHED),
    Action("board", "sheet", "i", Trait.IN_MENU),
    Action("board", "hand", ";", Trait.GM_ONLY | Trait.IN_MENU, footer=when.is_idle),
    Action("board", "force-it", "ctrl+f", _GM_IN_PLAY | Trait.UNLISTED),
    Action("board", "next-piece", "tab", footer=when.always),
    *_commands("undo redo dice roll damage note"),
    Action("board", "speak", "'", Trait.IN_PLAY, footer=when.has_company, gives="say"),
    Action("board", "ping-here", "!", Trait.IN_PLAY, footer=when.has_company, gives="ping"),
    Action("board", "whisper", "W", Trait.IN_PLAY, gives="tell"),
    Action("board", "table", "@", _GM_IN_PLAY),
    Action("board", "command-line", ":", Trait.NO_SPECTATORS, footer=when.always),
    Action("board", "palette", "/ ctrl+p", Trait.NO_SPECTATORS | Trait.UNLISTED),
    Action("board", "previous-piece", "shift+tab"),
    Action("board", "mark", "space", _PLAYER_IN_PLAY),
    Action("board", "repeat", ".", _PLAYER_IN_PLAY),
    Action("board", "back", "escape", Trait.ANY_TIME | Trait.UNLISTED, footer=when.is_reading_log),
    Action("board", "up", "up", _ARROW, footer=when.is_reading_log, hint="hint.scroll", hint_keys="up down"),
    Action("board", "down", "down", _ARROW),
    Action("board", "left", "left", _ARROW),
    Action("board", "right", "right", _ARROW),
    Action("board", "far-up", "shift+up pageup", _ARROW),
    Action("board", "far-down", "shift+down pagedown", _ARROW),
    Action("board", "far-left", "shift+left home", _ARROW),
    Action("board", "far-right", "shift+right end", _ARROW),
    Action("board", "zones", "1"),
    Action("board", "roster", "2"),
    Action("board", "grid", "3"),
    Action("board", "log", "4"),
    Action("board", "unfold", "6", footer=when.is_reading_log),
    Action("board", "card", "5"),
    Action("board", "fill", "z", Trait.ANY_TIME),
    Action("board", "look-as", "V", Trait.GM_ONLY),
    Action("board", "briefing", "I"),
    Action("board", "post-bbcode", ">", _GM_IN_PLAY),
    Action("board", "post-discord", "<", _GM_IN_PLAY),
    Action("board", "post-markdown", "", _GM_IN_PLAY),
    Action("board", "theme", "T"),
    Action("board", "language", "L"),
    Action("board", "games", "G", Trait.GM_ONLY, footer=when.nothing_to_play),
    Action("board", "quit", "q ctrl+q ctrl+c", Trait.ANY_TIME, footer=when.is_guest),
)

ACTIONS = _TABLE + tuple(action for action in _OF_COMMANDS.values() if action not in _TABLE)
"""Every command is an action, with a key or without, so that no rule is reachable only by typing."""


def rebound(chosen: Mapping[str, list[str]]) -> tuple[Action, ...]:
    """Put the user's keys in the table, taking each from the actions that it would clash with."""
    taken = [(key, action.scope) for action in ACTIONS for key in chosen.get(action.id, ())]

    def with_users_keys(action: Action) -> Action:
        lost = {key for key, scope in taken if _clash(action.scope, scope)}
        keys = chosen.get(action.id, [key for key in action.keys if key not in lost])
        return action if keys == action.keys else replace(action, key_names=" ".join(keys), hint_keys="")

    return tuple(map(with_users_keys, ACTIONS))


def _clash(scope: Scope, other: Scope) -> bool:
    """Say whether one key cannot serve both. A passing scope, such as a question's, covers others only for a time."""
    pair = {scope, other}
    never_together = pair in ({"war", "grid"}, {"zoning", "painting"}) or len(pair & editor.KEYS.keys()) == 1
    passing = pair.intersection(get_args(Passing))
    return scope == other or not (never_together or passing)
