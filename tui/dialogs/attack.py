"""Every option of an attack at once, each with a key, above the modifiers that they come to."""

from dataclasses import replace
from string import ascii_lowercase

from core.commands import foresee
from core.commands.grammar import Form
from core.errors import Refusal
from core.model.phrase import Name
from tui.dialogs.dialog import Hint, Key, fitted, highlighted, span, window_top
from tui.dialogs.form import Field, OrderForm
from tui.draw.lines import blank, width_of, wrap
from tui.draw.picture import Line
from tui.orders.draft import Draft
from tui.panes.forecast import forecast
from tui.state import Board

OUTLOOK_LINES = 4
COLUMN = 34
LETTERS = {
    "weapon": "w",
    "called": "c",
    "double-tap": "d",
    "burst": "b",
    "auto": "a",
    "rapid": "r",
    "drop": "p",
    "wild": "i",
    "touch": "t",
    "two-weapons": "x",
    "disarm": "s",
    "cover": "v",
    "through": "h",
    "then-move": "m",
    "frenzy": "f",
    "sweep": "e",
    "run": "g",
    "off-hand": "o",
    "unstable": "u",
    "nonlethal": "n",
    "mod": "+",
}
"""The same in every attack, so that fingers learn them. Any other option takes a letter that is free."""


class AttackForm(OrderForm):
    """It opens over an attack that is being aimed, and Esc goes back to the map with what has been chosen."""

    width = 76

    def __init__(self, board: Board, draft: Draft) -> None:
        self._aimed = {param.name: draft.value(param) for param in draft.command.params if param.positional}
        super().__init__(board, draft)
        self.fields, self.at = [field for field in self.fields if not field.param.positional], 0
        self._letters = _letters([field.param.word for field in self.fields])
        self._reasons: dict[str, Refusal | None] = {}
        self._columns = self._rows = 1
        self._column_width = COLUMN

    @property
    def draft(self) -> Draft:
        return Draft(self.command, self._aimed | super().draft.values)

    def hints(self) -> list[Hint]:
        return [
            *super().hints()[:1],
            ("a-z", "lookout.letter"),
            *super().hints()[1:-1],
            ("escape", "lookout.to-the-map"),
        ]

    def press(self, key: Key) -> None:
        letter = "+" if key.name in ("=", "-") else key.name
        if letter in self._letters:
            self.at = self._letters.index(letter)
            self._change(self._field, -1 if key.name == "-" else 1)
        elif key.name in ("space", "left", "right"):
            self._change(self._field, -1 if key.name == "left" else 1)
        elif not key.text or (key.text.isdigit() and self._bounds(self._field)):
            super().press(key)
        board = self.board
        if board.pointer.aiming and board.dialog is self:
            board.typing = self.draft.line
            values = board.pointer.aiming.draft.values | super().draft.values
            board.pointer.aiming = replace(board.pointer.aiming, draft=Draft(self.command, values))

    def click_at(self, x: int, y: int) -> None:
        n = (self._top + y) + min(x // self._column_width, self._columns - 1) * self._depth
        if y < self._rows and n < len(self.fields):
            self.at = n
            self.press(Key("space"))

    def draw(self, width: int, height: int) -> list[Line]:
        look = self.board.look
        self._columns = max(1, width // COLUMN)
        self._column_width = width // self._columns
        told = wrap(self._outlook(), width)
        outlook = min(max(OUTLOOK_LINES, len(told)), max(1, height // 2))
        self._rows = max(1, min(self._depth, height - outlook - 1))
        self._top = window_top(self._top, self.at % self._depth, self._depth, self._rows)
        lines = [
            [part for n in range(row, len(self.fields), self._depth) for part in self._option(n)]
            for row in range(self._top, self._top + self._rows)
        ]
        lines.append([span(look, look.theme.glyph("lines")[2] * width, "faint")])
        return lines + (told + [[]] * outlook)[:outlook]

    @property
    def _depth(self) -> int:
        return -(-len(self.fields) // self._columns)

    def _change(self, field: Field, step: int) -> None:
        bounds = self._bounds(field)
        if field.param.form is Form.FLAG:
            field.editor.set("" if field.editor.text else "yes")
        elif bounds and bounds[0] > 0 and not field.editor.text:
            field.editor.set(str(bounds[step < 0]))
        elif bounds and bounds[0] > 0 and field.editor.text == str(bounds[step > 0]):
            field.editor.set("")
        elif field.param.word == "weapon" and not field.editor.text and (usual := self._usual_weapon(field)):
            field.editor.set(field.choices[(field.choices.index(usual) + step) % len(field.choices)])
        elif bounds or field.choices:
            self._turn(field, step)

    def _usual_weapon(self, field: Field) -> str:
        """The one that the rules take when none is named."""
        says = foresee.preview(self.board.game, self.draft.line).says
        named = (each.id for phrase in says if isinstance(each := phrase.args.get("weapon"), Name))
        return next((key for key in named if key in field.choices), next(iter(field.choices), ""))

    def _reason(self, line: str) -> Refusal | None:
        if line not in self._reasons:
            self._reasons[line] = self.board.objection_to(line)
        return self._reasons[line]

    def _barred(self, field: Field) -> Refusal | None:
        """Why the option would spoil an order that is otherwise good."""
        draft, bounds = self.draft, self._bounds(field)
        if field.editor.text or self._reason(draft.line):
            return None
        values = ["yes"] if field.param.form is Form.FLAG else [str(max(1, bounds[0]))] if bounds else field.choices
        reasons = (self._reason(draft.given(field.param, value).line) for value in values)
        first = next(reasons, None)
        return first if first and all(reasons) else None

    def _option(self, n: int) -> Line:
        look, field, width = self.board.look, self.fields[n], self._column_width - 1
        text, barred, flag = field.editor.text, self._barred(field), field.param.form is Form.FLAG
        box = f"[{'x' if text else look.theme.glyph('none') if barred else ' '}] "
        value = [span(look, f": {self._gloss(field, False) or text}", "key")] if text and not flag else []
        if field.param.word == "weapon" and not text and (usual := self._usual_weapon(field)):
            value = [span(look, f": {look.lang.name(self.board.game.weapons[usual])}", "muted")]
        head = [
            span(look, look.theme.glyph("selected") if n == self.at else " ", "accent"),
            span(look, f"{self._letters[n]} ", "muted" if barred else "key"),
            span(look, box, "key" if text else "muted"),
        ]
        label = [span(look, field.label, "muted" if barred else "text")]
        label = fitted(look, label, max(4, min(width_of(label), width - width_of(head + value))))
        line = fitted(look, head + label + value, width)
        return (highlighted(look, line) if n == self.at else line) + blank(1)

    def _outlook(self) -> Line:
        board, look = self.board, self.board.look
        told = forecast(board, self._reason(self.draft.line))
        if barred := self._barred(self._field):
            return [*told, span(look, f" {look.theme.glyph('dot')} {look.lang.refusal(barred)}", "warning")]
        if look.lang.has(gloss := f"gloss.{self._field.param.word}"):
            return [*told, span(look, f" {look.theme.glyph('dot')} {look.lang(gloss)}", "muted")]
        return told


def _letters(words: list[str]) -> list[str]:
    taken, found = set(LETTERS.values()), list[str]()
    for word in words:
        free = (letter for letter in word + ascii_lowercase if letter.isalpha() and letter not in taken)
        found.append(LETTERS.get(word) or next(free, " "))
        taken.add(found[-1])
    return found
