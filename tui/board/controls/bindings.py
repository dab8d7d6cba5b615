"""What each control does, by its id in the table of actions."""

from collections.abc import Callable
from functools import partial

from tui.board.controls import exploring, leaving, marking, menus, opening, viewing
from tui.board.controls.command_line import open_command_line
from tui.board.controls.control_set import ControlSet
from tui.board.controls.holders import call_holder
from tui.board.controls.sequel import and_then
from tui.board.dialogs.rolling import choose_trait
from tui.board.layout import PaneName

Handler = Callable[[], None]

FAR = 5
_ARROWS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_PANES: tuple[PaneName, ...] = ("zones", "roster", "grid", "log")


def bindings(controls: ControlSet) -> dict[str, Handler]:
    board, host = controls.board, controls.host
    orders, answers, table = controls.orders, controls.answers, controls.table
    move = partial(viewing.move, board, controls.logbook)
    return {
        # Aiming an order, or picking a place.
        "confirm": orders.confirm,
        "options": orders.adjust,
        "add-target": orders.add_target,
        "next-target": partial(board.aim_at_next, 1),
        "previous-target": partial(board.aim_at_next, -1),
        "raise-mod": partial(orders.change_mod, 1),
        "lower-mod": partial(orders.change_mod, -1),
        "cancel": board.stop_aiming,
        "and-then": partial(and_then, controls),
        "give-parts": partial(orders.give, ""),
        "next-part": partial(menus.open_menu, controls),
        "drop-parts": board.let_go,
        "pick-here": board.pick_here,
        "drop-pick": board.stop_picking,
        # Answering a question.
        "reply": answers.give_chosen,
        "always": answers.give_chosen_always,
        "yes": partial(answers.say, yes=True),
        "no": partial(answers.say, yes=False),
        "other-choice": answers.choose_next,
        "other-words": answers.give_freely,
        # Choosing pieces, and other ways to an order.
        "next-piece": partial(viewing.select_next, board, 1),
        "previous-piece": partial(viewing.select_next, board, -1),
        "mark": partial(marking.mark, board),
        "mark-waiting": partial(marking.mark_waiting, board),
        "mark-kind": partial(marking.mark_kind, board),
        "menu": partial(menus.open_menu, controls),
        "palette": partial(menus.open_palette, controls),
        "hand": partial(menus.open_hand, controls),
        "command-line": partial(open_command_line, board, host.settings),
        "call-holder": partial(call_holder, orders),
        "repeat": orders.repeat,
        "force-it": controls.force.nothing_refused,
        "roles": partial(opening.open_roles, board),
        "autopilot": partial(opening.open_plan, board),
        "simulate": partial(opening.open_simulation, board),
        "aftermath": partial(opening.open_aftermath, board),
        "amend-step": controls.logbook.amend,
        # Between the fights.
        **{f"step-{way}": partial(exploring.step, board, *step) for way, step in exploring.STEPS.items()},
        "walk": partial(exploring.walk, board),
        "walk-on": partial(exploring.walk, board),
        "look": partial(board.give_arrows, "look"),
        "choose-leader": partial(exploring.choose_leader, board),
        "freeze-table": partial(orders.give, "freeze"),
        "thaw-table": partial(orders.give, "thaw"),
        "go-on": partial(orders.give, "finish"),
        "roll-trait": partial(choose_trait, board),
        # Looking and reading.
        **{way: partial(move, dx, dy) for way, (dx, dy) in _ARROWS.items()},
        **{f"far-{way}": partial(move, dx * FAR, dy * FAR) for way, (dx, dy) in _ARROWS.items()},
        **{pane: partial(viewing.turn_to, board, pane) for pane in _PANES},
        "back": partial(viewing.back, board),
        "fill": partial(viewing.toggle_fill, board),
        "card": partial(viewing.toggle_card, board),
        "side-view": partial(viewing.toggle_side_view, board),
        "overlay": partial(viewing.next_overlay, board),
        "lookout": partial(viewing.next_lookout, board),
        "look-as": partial(viewing.next_side, board),
        "theme": partial(viewing.next_theme, board, host),
        "language": partial(viewing.next_language, board, host),
        "help": partial(opening.open_help, board, controls.offers),
        "briefing": partial(opening.open_briefing, board),
        "sheet": partial(opening.open_sheets, board, controls.offers),
        "oldest": controls.logbook.to_oldest,
        "newest": controls.logbook.to_newest,
        "unfold": controls.logbook.unfold,
        "explain": partial(opening.open_sum, board, controls.logbook),
        # Playing with others.
        "speak": table.speak,
        "whisper": table.whisper,
        "ping-here": table.ping,
        "approve-shown": partial(table.settle, "approve"),
        "reject-shown": partial(table.settle, "reject"),
        "be-ready": partial(orders.give, "ready"),
        "not-ready": partial(orders.give, "ready no"),
        "queue": table.open_queue,
        "table": table.open_table,
        "post-bbcode": partial(table.copy_post, "bbcode"),
        "post-discord": partial(table.copy_post, "discord"),
        "post-markdown": partial(table.copy_post, "markdown"),
        # Leaving.
        "skip-lesson": partial(leaving.skip_lesson, board),
        "games": partial(leaving.leave, controls, to_start=True),
        "quit": partial(leaving.leave, controls, to_start=False),
    }
