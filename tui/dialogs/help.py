"""The help, made from the tables of actions and commands."""

from core.commands.table import GROUPS
from tui.actions import Action, Scope
from tui.dialogs.dialog import styled
from tui.draw.lines import fit, wrap
from tui.draw.picture import Line, Look
from tui.keyboard import key_label

KEYS_WIDTH = 16


def help_lines(look: Look, actions: tuple[Action, ...], scale: Scope, width: int) -> list[Line]:
    """What is of use at this scale comes first."""
    lang, other = look.lang, "grid" if scale == "war" else "war"
    keys_width = min(KEYS_WIDTH, width // 4)
    lines = wrap([styled(look, lang("help.intro"))], width)
    for scope in (scale, "aiming", "question", "everywhere", "board", other):
        lines += [[], [styled(look, lang(f"help.{scope}"), "title")]]
        for action in actions:
            if action.scope == scope and action.keys:
                keys = fit([styled(look, " ".join(key_label(look, key) for key in action.keys), "key")], keys_width)
                text = wrap([styled(look, lang(action.help))], width - keys_width - 1)
                lines += [
                    [*(fit([], keys_width) if n else keys), styled(look, " "), *each] for n, each in enumerate(text)
                ]
    lines += [[], [styled(look, lang("help.signs"), "title")]]
    for legend in (scale, other):
        lines += wrap([styled(look, _legend(look, legend))], width, 2)
    lines += [[], [styled(look, lang("help.commands"), "title")], *wrap([styled(look, lang("help.language"))], width)]
    for group in (scale, "everywhere", other):
        for command in GROUPS[group]:
            lines += wrap([styled(look, command.usage, "accent")], width, 4)
            lines += wrap([styled(look, "  " + lang(f"command.{command.name}"), "muted")], width, 2)
    return lines


_SIGNS = {
    "war": ("key", "entry", "fortified", "fight", "asleep", "token", "lost-token"),
    "grid": ("wall", "door", "open-door", "rough", "reach", "stretch", "fire", "cover"),
    "figures": ("ready", "shaken", "crouching", "prone", "down", "benny"),
}


def _legend(look: Look, scale: str) -> str:
    signs = _SIGNS[scale] + (_SIGNS["figures"] if scale == "grid" else ())
    meanings = ", ".join(f"{look.theme.glyph(sign)}\N{NO-BREAK SPACE}{look.lang(f'sign.{sign}')}" for sign in signs)
    return look.lang(f"help.signs-{scale}", signs=meanings)
