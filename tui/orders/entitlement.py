"""Which actions a seat is offered at all. The game itself refuses the rest, whatever the board sends."""

from core.commands.table import COMMANDS
from core.table.access import Access
from tui.actions import Action
from tui.editor.keys import KEYS

_GM_ONLY = (
    "hand",
    "autopilot",
    "simulate",
    "post-bbcode",
    "post-markdown",
    "force-it",
    "games",
    "look-as",
    "table",
    "aftermath",
    "approve-shown",
    "reject-shown",
    "raise-mod",
    "lower-mod",
)
_GIVES = {"speak": "say", "whisper": "tell", "ping-here": "ping", "always": "policy", "roles": "role"}
_FOR_ORDERS = ("command-line", "palette", "repeat", "mark", "mark-waiting", "mark-kind", "queue", "overlay", "lookout")


def entitled(access: Access, action: Action) -> bool:
    if access.seat.is_gm:
        return True
    if action.scope in (*KEYS, "picking"):
        return False
    if command := action.command or COMMANDS.get(_GIVES.get(action.id, "")):
        return access.may(command)
    if access.seat.watches and (action.id in _FOR_ORDERS or action.scope in ("aiming", "question")):
        return False
    return action.id not in _GM_ONLY
