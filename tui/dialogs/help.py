"""The help, made from the tables of actions and commands."""

from core.commands.table import GROUPS
from core.table.access import Access
from tui.actions import Action, Scope
from tui.dialogs.dialog import fitted, span
from tui.draw.lines import blank, wrap
from tui.draw.picture import Line, Look
from tui.keyboard import key_label

KEYS_WIDTH = 16
_SIGNS = {
    "war": (
        "key",
        "entry",
        "fight",
        "asleep",
        "token",
        "lost-token",
        "hero",
        "hiding",
        "work",
        "glimpse",
        "report",
        "secret",
        "lift",
        "shut",
        "trap",
        "spent-trap",
        "choke",
        "met",
        "unmet",
        "ping",
    ),
    "grid": (
        *("wall", "door", "open-door", "secret-door", "rough", "light-cover", "medium-cover", "dim", "dark"),
        *("watched", "dropped", "reach", "stretch", "fire", "cover", "area"),
        *("seen", "half-seen", "exposed", "sheltered", "safe", "ping"),
    ),
    "figures": ("ready", "shaken", "crouching", "prone", "held", "hidden", "caught", "down", "wound", "benny"),
}


def help_lines(
    look: Look, access: Access, actions: tuple[Action, ...], scale: Scope, building: bool, width: int
) -> list[Line]:
    """What is of use at this scale comes first."""
    lang, other = look.lang, "grid" if scale == "war" else "war"
    lines = wrap([span(look, lang("help.intro-building" if building else "help.intro"))], width)
    tools: tuple[Scope, ...] = ("zoning", "painting") if scale == "war" else ("painting", "zoning")
    playing = (scale, "aiming", "question", "log", "everywhere", "board", other)
    for scope in (tools[0], "building", tools[1], "board") if building else playing:
        keyed = [action for action in actions if action.scope == scope and action.keys]
        lines += [[], [span(look, lang(f"help.{scope}"), "title")]] * bool(keyed)
        for action in keyed:
            lines += _key_lines(look, action, width)
    lines += [[], [span(look, lang("help.signs"), "title")]]
    for legend in (scale, other):
        lines += wrap([span(look, _legend(look, legend))], width, 2)
    lines += [[], [span(look, lang("help.commands"), "title")], *wrap([span(look, lang("help.language"))], width)]
    for group in (scale, "everywhere", other):
        for command in filter(access.may, GROUPS[group]):
            usage = " ".join([command.name, *(param.usage for param in access.params(command))])
            lines += wrap([span(look, usage, "accent")], width, 4)
            lines += wrap([span(look, "  " + lang(f"command.{command.name}"), "muted")], width, 2)
    return lines


def _key_lines(look: Look, action: Action, width: int) -> list[Line]:
    indent = min(KEYS_WIDTH, width // 4)
    keys = fitted(look, [span(look, " ".join(key_label(look, key) for key in action.keys), "key")], indent - 1)
    first, *rest = wrap([span(look, look.lang(action.help))], width - indent)
    return [keys + blank(1) + first, *(blank(indent) + line for line in rest)]


def _legend(look: Look, scale: str) -> str:
    signs = _SIGNS[scale] + (_SIGNS["figures"] if scale == "grid" else ())
    meanings = ", ".join(f"{look.theme.glyph(sign)}\N{NO-BREAK SPACE}{look.lang(f'sign.{sign}')}" for sign in signs)
    return look.lang(f"help.signs-{scale}", signs=meanings)
