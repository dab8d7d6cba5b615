"""Adding "and then" to the order that is being aimed. The next part is aimed from where this one will end."""

from tui.board.controls import menus
from tui.board.controls.control_set import ControlSet


def and_then(controls: ControlSet) -> None:
    """A move goes on to an attack and an action to a move. Where there is none to be had, the menu opens."""
    board, orders = controls.board, controls.orders
    draft = orders.aimed
    if not draft.complete:
        orders.confirm()
    elif board.hold(draft.line):
        if action := controls.offers.sequel_to(draft.command):
            orders.begin(action)
        else:
            menus.open_menu(controls)
