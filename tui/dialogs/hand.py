"""The menu of the GM's hand. Each command has a letter, and starts from the selected piece and the cursor."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import groupby, zip_longest
from typing import TYPE_CHECKING

from core.commands.table import COMMANDS, GROUPS
from core.model.cell import Cell
from core.model.phrase import Phrase, say
from core.model.preview import Place
from tui.dialogs.dialog import Key, fitted, span
from tui.dialogs.form import OrderForm
from tui.dialogs.menu import ABOUT_LINES, Item, Menu
from tui.draw.lines import wrap
from tui.draw.picture import Line
from tui.looking.pointer import Picking
from tui.orders.draft import Draft

if TYPE_CHECKING:
    from tui.controls.keys import Controls

NARROWEST, TALLEST = 18, 14  # a column
LETTERS = {
    "world": "s:spawn p:place x:remove g:terrain l:link u:unlink o:open c:close b:build B:tables F:open-form i:import",
    "fiat": "e:effect E:dispel n:counter t:test r:roll D:dice d:damage h:heal f:force S:secret",
    "telling": "v:reveal y:say w:tell !:ping N:note",
    "mistakes": "a:amend =:set",
    "weeks": "m:battle k:keep C:clear z:session A:policies",
}
_ELSEWHERE = ("undo", "redo", "benny", "answer", "approve", "reject", "policy", "together", "make", "change")
_IN_A_SCENARIO = (
    "spawn",
    "place",
    "remove",
    "terrain",
    "link",
    "unlink",
    "open",
    "close",
    "set",
    "battle",
    "keep",
    "clear",
)
_CONTROLS = {"say": "speak", "tell": "whisper", "ping": "ping-here"}
_TYPED = ("force", "secret", "set")  # the command line completes what follows them


class HandMenu(Menu):
    def __init__(self, controls: "Controls") -> None:
        self.controls, self.board = controls, controls.board
        listed = [(group, *entry.split(":")) for group, entries in LETTERS.items() for entry in entries.split()]
        known = {*_ELSEWHERE, *(name for _, _, name in listed)}
        listed += [("other", "", command.name) for command in GROUPS["everywhere"] if command.name not in known]
        items = [self._item(group, letter, name) for group, letter, name in listed if self._suits(name)]
        super().__init__(self.board.look, self.board.look.lang("menu.hand"), items)
        self._columns: list[list[Item | str]] = []
        self._column_width = 1

    def press(self, key: Key) -> None:
        if key.name in ("left", "right") and self._columns:
            here = next(n for n, column in enumerate(self._columns) if self.items[self.at] in column)
            row = self._columns[here].index(self.items[self.at])
            column = self._columns[(here + (1 if key.name == "right" else -1)) % len(self._columns)]
            near = min((each for each in column if isinstance(each, Item)), key=lambda it: abs(column.index(it) - row))
            self.at = self.items.index(near)
        else:
            super().press(key)

    def click_at(self, x: int, y: int) -> None:
        if not self._columns:
            self.click(y)
        for column in self._columns[max(0, x) // self._column_width :][:1]:
            if y < len(column) and isinstance(item := column[y], Item):
                item.pick()

    def draw(self, width: int, height: int) -> list[Line]:
        """In columns, so that every letter is in sight; a screen too small for that gets the list."""
        look, columns = self.look, self._in_columns(height - ABOUT_LINES - 1)
        self._column_width = each = width // len(columns)
        self._columns = columns if each >= NARROWEST and max(map(len, columns)) + ABOUT_LINES < height else []
        if not self._columns:
            return super().draw(width, height)

        def cell(entry: Item | str) -> Line:
            if isinstance(entry, str):
                return fitted(look, [span(look, entry, "title")], each)
            return self._row(replace(entry, note=""), entry is self.items[self.at], each - 5, each)

        lines = [[part for entry in row for part in cell(entry)] for row in zip_longest(*columns, fillvalue="")]
        about = wrap([span(look, self.items[self.at].about, "muted")], width) + [[]] * ABOUT_LINES
        return [*lines, [span(look, look.theme.glyph("lines")[2] * width, "faint")], *about[:ABOUT_LINES]]

    def _in_columns(self, rows: int) -> list[list[Item | str]]:
        columns: list[list[Item | str]] = [[]]
        for group, items in groupby(self.items, lambda item: item.group):
            block: list[Item | str] = [group, *items]
            if columns[-1] and len(columns[-1] + block) > min(rows, TALLEST):
                columns.append([])
            columns[-1] += block
        return columns

    def _suits(self, name: str) -> bool:
        board = self.board
        if name in ("build", "policies"):
            return not (board.building if name == "build" else board.editing)
        if name == "import":
            return board.session is not None
        if name in ("tables", "open-form"):
            return True
        if name in {"war": ("terrain",), "grid": ("link", "unlink", "open", "close")}[board.pointer.scale]:
            return False
        return name in COMMANDS and (name in _IN_A_SCENARIO or not board.editing)

    def _item(self, group: str, letter: str, name: str) -> Item:
        lang = self.board.look.lang
        label = lang(f"verb.{name}" if name in COMMANDS else f"control.{name}")
        about = lang(f"command.{name}" if name in COMMANDS else f"control.{name}-help")
        pick = partial(self._begin, name)
        return Item(label[0].upper() + label[1:], pick, letter, about, about, group=lang(f"menu.hand-{group}"))

    def _begin(self, name: str) -> None:
        controls, board = self.controls, self.board
        board.close_dialog()
        own: dict[str, Callable[[], None]] = {
            "spawn": controls.tools.add_forces,
            "place": controls.tools.carry,
            "remove": self._remove,
            "terrain": self._terrain,
            "build": partial(setattr, board, "building", True),
            "battle": self._battle,
            "amend": self._amend,
            "policies": self._policies,
            "import": self._import,
            "tables": controls.tools.tables,
            "open-form": controls.tools.open_form,
            **{each: partial(self._passage, each) for each in ("link", "unlink", "open", "close")},
            **{each: partial(controls.table.speak, f"{each} ") for each in _TYPED},
        }
        if name in own:
            own[name]()
        elif name in _CONTROLS:
            controls.do(next(each for each in controls.offers.actions if each.id == _CONTROLS[name]))
        elif COMMANDS[name].params:
            board.dialog = OrderForm(board, controls.offers.draft(COMMANDS[name]))
        else:
            controls.orders.give(name)

    def _battle(self) -> None:
        board, command = self.board, COMMANDS["battle"]
        which = command.params[0]
        first = next(iter(which.kind.words(board.game)), "")
        board.dialog = form = OrderForm(board, Draft(command).given(which, first))
        form.at = 0

    def _amend(self) -> None:
        from tui.dialogs.amend import open_steps

        open_steps(self.board)

    def _policies(self) -> None:
        from tui.dialogs.policies import open_policies

        open_policies(self.board)

    def _import(self) -> None:
        from tui.dialogs.importing import open_import

        open_import(self.board)

    def _remove(self) -> None:
        tools = self.controls.tools

        def prompt() -> Phrase:
            return say("build.would-remove", what=what) if (what := tools.to_erase) else say("menu.remove-what")

        self.board.pointer.picking = Picking(prompt(), lambda _: tools.erase(), reworded=prompt)

    def _terrain(self) -> None:
        first = self.board.pointer.cursor

        def ask(last: Place) -> None:
            area = str(first) if first == last else f"{first}:{last}"
            self.board.dialog = self.controls.tools.ground_menu(area)

        if isinstance(first, Cell):
            self.board.pointer.picking = Picking(say("menu.far-corner", cell=first), ask, corner=first)

    def _passage(self, verb: str) -> None:
        board, here = self.board, self.controls.tools.zoning.zone

        def give(there: Place) -> None:
            if there == here:
                board.notice = say("world.two-ends", zone=board.game.zones[str(there)])
                self._passage(verb)
            else:
                self.controls.orders.give(f"{verb} {here} {there}")

        if here:
            prompt = say("menu.other-end", zone=board.game.zones[here], what=say(f"verb.{verb}"))
            board.pointer.picking = Picking(prompt, give)
        else:
            board.notice = say("build.no-zone")
