"""The selected piece's menu and the search for an action, both made from the table of actions."""

from functools import partial
from typing import TYPE_CHECKING

from tui.actions import Action
from tui.controls import readings
from tui.dialogs.menu import Item, Menu
from tui.editor.keys import KEYS as TOOLS

if TYPE_CHECKING:
    from tui.controls.keys import Controls


def open_menu(controls: "Controls") -> None:
    board = controls.board
    if board.pane == "log":
        if event := controls.logbook.event:
            readings.open_sum(board, event)
        return
    names = board.view.squads if board.scale == "war" else board.view.figures
    title = ", ".join(names[key].name for key in board.acting) or board.look.lang("control.menu")
    board.dialog = Menu(board.look, title, [_item(controls, each) for each in controls.offers.in_menu()])


def open_palette(controls: "Controls") -> None:
    board = controls.board
    board.aiming = None
    scopes = {"board", *TOOLS} & set(controls.offers.scopes)
    keyed = [each for each in controls.offers.actions if each.scope in scopes and each.listed]
    orders = [] if board.building else controls.offers.in_menu(whole=True)
    items = [_item(controls, each) for each in dict.fromkeys(orders + keyed)]
    board.dialog = Menu(board.look, board.look.lang("control.palette").capitalize(), items, search=True)


def _item(controls: "Controls", action: Action) -> Item:
    lang, command, refusal = controls.board.look.lang, action.command, controls.offers.why_not(action)
    label, about = lang(action.label), lang.refusal(refusal) if refusal else lang(action.help)
    params = controls.board.access.params(command) if command and command.rule else ()
    has_options = not refusal and any(not param.required for param in params)
    return Item(
        label=label[0].upper() + label[1:],
        pick=partial(controls.do, action),
        key=next((key for key in action.keys[::-1] if len(key) == 1), ""),
        note=about,
        about=about,
        greyed=bool(refusal),
        adjust=partial(controls.orders.begin, action, form=True) if has_options else None,
        alias=action.id,
        group=lang(f"group.{action.group}") if controls.board.scale == "grid" else "",
    )
