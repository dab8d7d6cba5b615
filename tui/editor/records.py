"""A record as a form, made from the schema. It is checked as one types, and Enter gives it as one line."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from msgspec import inspect as shapes
from rich.cells import cell_len

from core.check import Fault
from core.check.fault import KeyPath
from core.model.phrase import Phrase
from tui.dialogs.dialog import Dialog, Hint, Key, fitted, highlighted, span, window_top
from tui.dialogs.editor import Editor
from tui.draw.lines import wrap
from tui.draw.picture import Line
from tui.editor.fields import LINE_END, Field, item_of
from tui.editor.fields_of import ADD, fields_for, label, summary, value_in
from tui.editor.records_draft import RecordDraft
from tui.state import Board

TOLD_LINES = 2
_STEPS = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1, "pageup": -8, "pagedown": 8}


@dataclass
class Page:
    """The record itself, or a table or a list within it."""

    path: KeyPath
    title: str
    held: Any
    fields: list[Field]
    at: int = 0
    top: int = 0


class RecordForm(Dialog):
    width = 76

    def __init__(self, board: Board, draft: RecordDraft, then: Callable[[], None] | None = None) -> None:
        self.board, self.draft, self._then = board, draft, then or board.close_dialog
        self._lang = lang = board.look.lang
        title = label(lang, draft.table, "game")
        title = lang("record.new-in", table=title) if draft.new else " · ".join([title, *map(str, draft.home[1:])])
        self.pages = [Page((), title, draft.values, draft.fields(lang))]
        self._editor: Editor | None = None  # until he types, the field shows its value, and typing replaces it
        self._rows = 0
        self._suggest()
        self._arrive()

    @property
    def page(self) -> Page:
        return self.pages[-1]

    @property
    def field(self) -> Field:
        return self.page.fields[self.page.at]

    def stands(self) -> bool:
        self.draft.game = self.board.game
        return True

    def hints(self) -> list[Hint]:
        field = self.field
        done = ("enter", "record.done" if self.page.path else "record.save")
        if field.opens:
            own = [("right", "record.open"), ("delete", "record.clear")]
        elif field.is_flag:
            own = [("space", "hint.toggle")]
        else:
            own = [("left right", "hint.change")] * bool(field.words or field.is_number)
            own += [(",", "record.more")] * field.is_list + [("ctrl+n", "record.new-line")] * self._has_lines
        return [done, ("up down", "hint.field"), *own, ("escape", "hint.back")]

    def back(self) -> bool:
        self._leave() if self.page.path else self._then()
        return True

    def press(self, key: Key) -> None:
        page, field = self.page, self.field
        if key.name in ("enter", "tab", "down") and field.key == ADD and self._editor and self._editor.text.strip():
            self._add(field.read(self._editor.text, None, self._lang))
        elif key.name == "enter":
            if not page.path:
                return self._save()
            self._leave()
        elif step := _STEPS.get(key.name):
            last = len(page.fields) - 1
            self._go((page.at + step) % (last + 1) if abs(step) == 1 else min(max(page.at + step, 0), last))
        elif key.name == "delete" and not self._editor:
            self._put(None)
        elif field.opens:
            if key.name == "right" or key.text:
                self._open()
                if key.text.strip():
                    self.press(key)
        elif field.is_flag:
            if key.name in ("space", "left", "right"):
                self._put(field.turned(self._value, 1))
        elif key.name in ("left", "right") and (field.words or field.is_number) and field.key != ADD:
            adding = bool(self._editor and self._editor.text.rstrip().endswith(","))
            self._put(field.turned(self._value, 1 if key.name == "right" else -1, adding=adding))
            self._editor = None
        else:
            self._type(key)
        return self._arrive()

    def click(self, y: int) -> None:
        if y < self._rows:
            again = self.page.at == self.page.top + y
            self._go(self.page.top + y)
            if again or self.field.is_flag or self.field.opens:
                self.press(Key("right"))

    def draw(self, width: int, height: int) -> list[Line]:
        look, page = self.board.look, self.page
        self._rows = max(1, min(len(page.fields), height - TOLD_LINES - 1))
        page.top = window_top(page.top, page.at, len(page.fields), self._rows)
        labels = min(max(cell_len(each.label) for each in page.fields) + 3, width // 2)
        lines = [self._row(each, labels, width) for each in page.fields[page.top :][: self._rows]]
        below = len(page.fields) - page.top - self._rows
        more = f" {look.theme.glyph('more-down')} {below} " if below else ""
        lines.append(
            [span(look, look.theme.glyph("lines")[2] * (width - len(more)), "faint"), span(look, more, "muted")]
        )
        return [*lines, *(wrap(self._told(), width, TOLD_LINES) + [[]] * TOLD_LINES)[:TOLD_LINES]]

    @property
    def _value(self) -> Any:
        return value_in(self.page.held, self.field.key)

    @property
    def _has_lines(self) -> bool:
        return self.field.key in ("text", "gm_notes")

    def _arrive(self) -> None:
        self.title = " › ".join(page.title for page in self.pages)
        self.board.typing = self.draft.line

    def _go(self, at: int) -> None:
        self.page.at, self._editor = at, None

    def _suggest(self) -> None:
        """A key that is needed starts at the first thing that it may be."""
        for field in self.page.fields:
            if field.required and field.words and not field.is_list:
                self.page.held.setdefault(field.key, next(iter(field.words)))

    def _type(self, key: Key) -> None:
        field = self.field
        if key.name == "ctrl+n" and self._has_lines:
            key = Key(key.name, LINE_END)
        if not self._editor:
            counted = field.is_number or (field.is_die and key.text not in "dк")
            if counted and key.text.isalpha() and self.page.fields[-1].key == ADD:
                self._go(len(self.page.fields) - 1)  # a name, so he is looking for another entry
            goes_on = not key.text or self._has_lines or (key.text == "," and field.is_list)
            self._editor = Editor(self.field.text(self._value, self._lang) if goes_on else "")
        before = self._editor.text
        self._editor.press(key)
        if self.field.key != ADD and (self._editor.text != before or key.text):
            self._put(self.field.read(self._editor.text, self._value, self._lang))

    def _put(self, value: Any) -> None:
        page, key = self.page, self.field.key
        if key == "like" and not page.path:
            self.draft.take_after(value)
        elif isinstance(key, int):
            page.held[key : key + 1] = [] if value is None else [value]
            self._refresh()
        elif value is None or value == self.field.usual:
            page.held.pop(key, None)
        else:
            page.held[key] = value

    def _add(self, key: str) -> None:
        page = self.page
        if all(each.key != key for each in page.fields[:-1]):
            page.fields.insert(-1, fields_for(self.board.game, self._lang, self._opener.shape, {key: None})[0])
        self._go(next(n for n, each in enumerate(page.fields) if each.key == key))

    @property
    def _opener(self) -> Field:
        return self.pages[-2].fields[self.pages[-2].at]

    def _refresh(self) -> None:
        self.page.fields = fields_for(self.board.game, self._lang, self._opener.shape, self.page.held)

    def _open(self) -> None:
        field = self.field
        held = self._value or ([] if isinstance(field.kind, shapes.ListType) else {})
        self._put(held)
        fields = fields_for(self.board.game, self._lang, field.shape, held)
        self.pages.append(Page((*self.page.path, field.key), field.label, held, fields))
        self._editor = None
        self._suggest()
        if held == []:
            self._open()

    def _leave(self) -> None:
        left, self._editor = self.pages.pop(), None
        if not left.held:
            self._put(None)
        self._arrive()

    def _save(self) -> None:
        faults, _ = self.draft.judged()
        if faults:
            keys = [each.key for each in self.page.fields]
            self._go(next((keys.index(key) for each in faults for key in each.path[:1] if key in keys), self.page.at))
        elif not self.draft.line or self.board.give(self.draft.line):
            self.board.typing = ""
            self._then()

    def _about(self, faults: list[Fault], field: Field) -> list[Fault]:
        path = (*self.page.path, field.key)
        return [each for each in faults if each.path[: len(path)] == path]

    def _row(self, field: Field, labels: int, width: int) -> Line:
        look, lang, pointed = self.board.look, self._lang, field is self.field
        value, wrong = value_in(self.page.held, field.key), self._about(self.draft.judged()[0], field)
        name = field.label + " *" * field.required + " !" * bool(wrong and not field.required)
        role = "warning" if wrong else "text" if pointed or value is not None else "muted"
        line = [span(look, look.theme.glyph("selected") if pointed else " ", "accent")]
        line += fitted(look, [span(look, name, role)], labels)
        shown, role = (field.usual, "muted") if value is None else (value, "key")
        if field.opens:
            line.append(span(look, "› " + summary(self.board.game, lang, field.shape, value), role))
        elif field.is_flag:
            line.append(span(look, "[x]" if shown else "[ ]", role))
        elif pointed and self._editor:
            line += self._editor.draw(look, max(1, width - labels - 1))
            if field.words and (meant := field.text(value, lang)) != self._editor.text:
                line.append(span(look, f" {meant}", "muted"))
        else:
            line += [span(look, field.text(shown, lang), role), span(look, " " * pointed, "cursor")]
        return highlighted(look, fitted(look, line, width)) if pointed else fitted(look, line, width)

    def _worded(self, fault: Fault) -> str:
        """Where it lists the file's keys, the form has its own labels for them."""
        fields = self.page.fields
        if self.field.opens and fault.path != self.page.path:
            fields = fields_for(self.board.game, self._lang, item_of(self.field.shape), {})
        labels = {each.key: each.label for each in fields}
        args = dict(fault.phrase.args)
        if isinstance(keys := args.get("keys"), list):
            args["keys"] = [labels.get(str(key), key) for key in keys]
        return self._lang.word(Phrase(fault.phrase.key, args))

    def _told(self) -> Line:
        """What is wrong with this field; or what it may be; or what is wrong elsewhere."""
        look, lang, field = self.board.look, self._lang, self.field
        faults, doubts = self.draft.judged()
        words = field.matches(self._editor.text if self._editor else "")
        if own := self._about(faults, field) or self._about(doubts, field):
            return [span(look, self._worded(own[0]), "warning")]
        if general := [each for each in faults if each.path in ((), self.page.path)]:
            return [span(look, self._worded(general[0]), "warning")]
        if words:
            return [span(look, " · ".join(field.words[each] for each in words[:40]), "muted")]
        if lang.has(key := f"example.{field.key}"):
            return [span(look, lang(key), "muted")]
        return []
