"""The menu of the GM's hand. Each command has a letter, and starts from the selected piece and the cursor."""

from collections.abc import Callable
from functools import partial

from core.commands.grammar import InEditor
from core.commands.registry import COMMANDS, GROUPS
from core.language.words import capitalised
from core.model.cell import Cell
from core.model.phrase import Phrase, say
from core.model.preview import Place
from tui.board.controls.control_set import ControlSet
from tui.board.dialogs.form import OrderForm
from tui.board.orders.draft import Draft
from tui.board.places import piece_views
from tui.board.state import Picking
from tui.kit.menu import Item, Menu

LETTERS = {
    "world": "s:spawn p:place x:remove g:terrain l:link u:unlink o:open c:close b:build B:tables F:open-form i:import",
    "fiat": "e:effect E:dispel n:counter t:test r:roll D:dice d:damage h:heal f:force S:secret",
    "telling": "P:party v:reveal y:say w:tell !:ping N:note",
    "mistakes": "a:amend =:set",
    "weeks": "m:battle k:keep C:clear z:session A:policies",
}
COLUMN_WIDTH = 19
"""Four such columns hold the whole menu under the map of an 80×24 window."""


class HandMenu(Menu):
    foot_share = 8

    def __init__(self, controls: ControlSet) -> None:
        self.controls, self.board = controls, controls.board
        listed = [(group, *entry.split(":")) for group, entries in LETTERS.items() for entry in entries.split()]
        known = {name for _, _, name in listed}
        others = (each for each in GROUPS["everywhere"] if each.name not in known and each.board.in_hand)
        listed += [("other", "", each.name) for each in others if each.board.listed and not each.board.every_menu]
        items = [self._item(group, letter, name) for group, letter, name in listed if self._suits(name)]
        super().__init__(self.board.look, self._title(), items)
        self.column_width = min(self.column_width, COLUMN_WIDTH)

    def _title(self) -> str:
        """Name the piece and the cell that the commands start from."""
        board = self.board
        lang, at = board.look.lang, board.selection
        pieces = piece_views(board.view, at.scale)
        about = [pieces[at.selected].name] if at.selected and at.selected in pieces else []
        about += [str(at.cursor)] if isinstance(at.cursor, Cell) else []
        return f"{lang('menu.hand')}: {', '.join(about)}" if about else lang("menu.hand")

    def _suits(self, name: str) -> bool:
        board = self.board
        if command := COMMANDS.get(name):
            shown, scale = command.board, board.selection.scale
            has_its_map = not (shown.needs_war and scale != "war") and not (shown.needs_grid and scale != "grid")
            return has_its_map and command.in_editor is not (InEditor.NO if board.editing else InEditor.INCLUDES)
        match name:
            case "build":
                return not board.building
            case "policies":
                return not board.editing
            case "import":
                return board.session is not None
            case "party":
                return board.session is not None and board.selection.scale == "grid"
        return True

    def _item(self, group: str, letter: str, name: str) -> Item:
        lang = self.board.look.lang
        labels = (f"menu.short-{name}", f"verb.{name}" if name in COMMANDS else f"control.{name}")
        label = lang(next(filter(lang.has, labels)))
        about = lang(f"command.{name}" if name in COMMANDS else f"control.{name}-help")
        pick = partial(self._begin, name)
        return Item(capitalised(label), pick, letter, about=about, group=lang(f"menu.hand-{group}"))

    def _begin(self, name: str) -> None:
        controls, board = self.controls, self.board
        board.close_dialog()
        own: dict[str, Callable[[], None]] = {
            "spawn": controls.tools.add_forces,
            "place": controls.tools.carry,
            "remove": self._remove,
            "terrain": self._terrain,
            "build": board.start_building,
            "battle": self._battle,
            "amend": self._amend,
            "policies": self._policies,
            "import": self._import,
            "party": self._party,
            "tables": controls.tools.tables,
            "open-form": controls.tools.open_form,
        }
        if name in own:
            own[name]()
        elif not (command := COMMANDS[name]).board.listed:
            controls.do(next(each for each in controls.offers.actions if each.gives == name))
        elif command.board.needs_war:
            self._passage(name)
        elif command.board.typed or command.forces or command.hides:
            controls.table.speak(name)
        elif command.params:
            board.show_dialog(OrderForm(board, controls.offers.draft(command)))
        else:
            controls.orders.give(name)

    def _battle(self) -> None:
        board, command = self.board, COMMANDS["battle"]
        which = command.params[0]
        first = next(iter(which.kind.words(board.game)), "")
        form = OrderForm(board, Draft(command).given(which, first))
        board.show_dialog(form)
        form.at = 0

    def _amend(self) -> None:
        from tui.board.dialogs.amend import open_steps

        open_steps(self.board)

    def _policies(self) -> None:
        from tui.board.dialogs.policies import open_policies

        open_policies(self.board)

    def _import(self) -> None:
        from tui.board.dialogs.importing import open_import

        open_import(self.board)

    def _party(self) -> None:
        from tui.board.dialogs.party import open_party

        open_party(self.board)

    def _remove(self) -> None:
        tools = self.controls.tools

        def prompt() -> Phrase:
            return say("build.would-remove", what=what) if (what := tools.to_erase) else say("menu.remove-what")

        self.board.start_picking(Picking(prompt(), lambda _: tools.erase(), reworded=prompt))

    def _terrain(self) -> None:
        first = self.board.selection.cursor

        def ask(last: Place) -> None:
            area = str(first) if first == last else f"{first}:{last}"
            self.board.show_dialog(self.controls.tools.ground_menu(area))

        if isinstance(first, Cell):
            self.board.start_picking(Picking(say("menu.far-corner", cell=first), ask, corner=first))

    def _passage(self, verb: str) -> None:
        board, here = self.board, self.controls.tools.zoning.zone

        def give(there: Place) -> None:
            if there == here:
                board.notify(say("world.two-ends", zone=board.game.zones[str(there)]))
                self._passage(verb)
            else:
                self.controls.orders.give(f"{verb} {here} {there}")

        if here:
            prompt = say("menu.other-end", zone=board.game.zones[here], what=say(f"verb.{verb}"))
            board.start_picking(Picking(prompt, give))
        else:
            board.notify(say("build.no-zone"))
