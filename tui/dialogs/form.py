"""Any command's arguments and options as a form, made from its grammar. It shows what each change does."""

from contextlib import suppress
from dataclasses import dataclass

from rich.cells import cell_len

from core.commands.complete import offered, subject
from core.commands.grammar import Form, Param
from core.commands.kinds import CELL
from core.commands.verbs.campaign import RECRUITS
from core.commands.verbs.zoom import WAITING
from core.errors import NotUnderstood, Refusal
from core.fiat.keys import key_name
from core.model.base import Named
from core.model.preview import Aims
from core.model.war import Side, Squad
from core.war.skirmish.fight import zoom_under_way
from core.words import fold
from core.zoom.ranks import waiting
from core.zoom.reserves import parties
from tui.dialogs.dialog import Dialog, Hint, Key, fitted, highlighted, span, window_top
from tui.dialogs.editor import Editor
from tui.draw.lines import wrap
from tui.draw.picture import Line
from tui.orders.aiming import Aiming
from tui.orders.draft import Draft
from tui.panes.forecast import forecast
from tui.state import Board

OUTLOOK_LINES = 5
COUNT_COLUMN = 4


@dataclass
class Field:
    param: Param
    label: str
    editor: Editor
    choices: list[str]
    counted: str = ""  # the kind of troop, in a row of KIND=N
    fresh: bool = True  # typing replaces what it holds


class OrderForm(Dialog):
    width = 58
    beside_map = True

    def __init__(self, board: Board, draft: Draft) -> None:
        self.board, self.command = board, draft.command
        self.title = board.look.lang(f"verb.{draft.command.name}")
        self._piece = subject(board.game, draft.command, draft.value(draft.command.params[0]))
        # Those who enter are chosen here, and then their cell on the map.
        cells = (each for each in draft.command.params if each.kind is CELL and not draft.value(each))
        self._on_map = next(cells, None) if draft.command.name == "enter" else None
        asked = [param for param in board.access.params(draft.command) if param is not self._on_map]
        self.fields = [field for param in asked for field in self._fields(param, draft.value(param))]
        self.at = next((n for n, field in enumerate(self.fields) if _is_open(draft, field.param)), 0)
        self._top = 0
        board.typing = self.draft.line

    @property
    def draft(self) -> Draft:
        draft = Draft(self.command)
        for field in self.fields:
            text = field.editor.text.strip()
            if not field.counted:
                draft = draft.given(field.param, text)
            elif text not in ("", "0"):
                draft = draft.extended(field.param, f"{field.counted}={text}")
        return draft

    def hints(self) -> list[Hint]:
        change = ("space", "hint.toggle") if self._field.param.form is Form.FLAG else ("left right", "hint.change")
        return [("enter", "control.confirm"), ("up down", "hint.field"), change, ("escape", "hint.back")]

    def press(self, key: Key) -> None:
        field = self._field
        if key.name == "enter":
            self._enter()
            return
        if key.name in ("down", "tab", "up", "shift+tab"):
            self._complete(field)
            self.at = (self.at + (1 if key.name in ("down", "tab") else -1)) % len(self.fields)
        elif field.param.form is Form.FLAG:
            if key.name in ("space", "left", "right"):
                field.editor.set("" if field.editor.text else "yes")
        elif key.name in ("left", "right") and (field.choices or self._bounds(field)):
            self._turn(field, 1 if key.name == "right" else -1)
        else:
            if key.text and field.fresh:
                field.editor.set("")
            field.editor.press(key)
            field.fresh = False
        self.board.typing = self.draft.line

    def click(self, y: int) -> None:
        if y < self._rows:
            self.at = self._top + y
            self.press(Key("right"))

    def draw(self, width: int, height: int) -> list[Line]:
        look = self.board.look
        told = wrap(self._outlook(), width)
        outlook = max(min(OUTLOOK_LINES, height // 3), min(len(told), height - len(self.fields) - 1))
        self._rows = max(1, min(len(self.fields), height - outlook - 1))
        self._top = window_top(self._top, self.at, len(self.fields), self._rows)
        labels = min(max(cell_len(field.label) for field in self.fields) + 2, width * 3 // 5)
        lines = [self._row(field, labels, width) for field in self.fields[self._top : self._top + self._rows]]
        more = f" {look.theme.glyph('more-down')} " if self._top + self._rows < len(self.fields) else ""
        lines.append([span(look, look.theme.glyph("lines")[2] * (width - len(more)), "faint"), span(look, more)])
        return lines + (told + [[]] * outlook)[:outlook]

    @property
    def _field(self) -> Field:
        return self.fields[self.at]

    def _fields(self, param: Param, value: str) -> list[Field]:
        board, lang = self.board, self.board.look.lang
        choices = offered(board.game, param, self._piece)
        if param.form is Form.COUNTS:
            given = dict(word.partition("=")[::2] for word in value.split())
            names = {kind: self._counted_name(param, kind) for kind in choices}
            return [Field(param, name, Editor(given.get(kind, "")), [], kind) for kind, name in names.items()]
        if param.offers and self._piece and not (choices or value or param.required):
            return []
        key = f"param.{(param.label or param.kind.label).lower()}" if param.positional else f"option.{param.word}"
        label = lang(key if lang.has(key) else "param.choice")
        if not value and param.required and param.offers and choices:
            value = choices[0]
        return [Field(param, label[:1].upper() + label[1:], Editor(value), choices)]

    def _counted_name(self, param: Param, key: str) -> str:
        lang = self.board.look.lang
        name = lang.word(key_name(key)) if param.amount else lang.name(self.board.game.troops[key])
        return name[:1].upper() + name[1:] if param.amount else name

    def _bounds(self, field: Field) -> tuple[int, int] | None:
        if field.param.amount:
            return field.param.amount.bounds
        return (0, 1_000_000) if field.counted else field.param.kind.bounds

    def _turn(self, field: Field, step: int) -> None:
        text = field.editor.text
        if bounds := self._bounds(field):
            with suppress(ValueError):
                field.editor.set(str(min(max(int(text or 0) + step, bounds[0]), bounds[1])))
        else:
            choices = field.choices if field.param.required else ["", *field.choices]
            at = choices.index(text) + step if text in choices else min(step, 0)
            field.editor.set(choices[at % len(choices)])
        field.fresh = True

    def _complete(self, field: Field) -> None:
        typed = fold(field.editor.text)
        found = [word for word in field.choices if fold(word).startswith(typed)]
        if typed and len(found) == 1:
            field.editor.set(found[0])
        field.fresh = True

    def _enter(self) -> None:
        """It goes on to what is missing, and gives the order when nothing is."""
        self._complete(self._field)
        draft, board = self.draft, self.board
        missing = [n for n, field in enumerate(self.fields) if field.param.required and not draft.value(field.param)]
        if missing and missing[0] == self.at and self._field.choices:
            self._turn(self._field, 1)
            board.typing = self.draft.line
        elif missing and missing[0] == self.at:
            board.notice = NotUnderstood("build.needs-field", field=self._field.label)
        elif missing:
            self.at = missing[0]
        elif self._on_map and not (draft.values.get("troops") or draft.values.get("heroes")):
            board.notice = NotUnderstood("pick.who-enters")
        elif self._on_map:
            board.close_dialog()
            board.pointer.aim(Aiming(draft, self._on_map, Aims()))
        elif board.give(draft.line):
            board.close_dialog()

    def _row(self, field: Field, labels: int, width: int) -> Line:
        look, pointed = self.board.look, field is self._field
        line = [
            span(look, look.theme.glyph("selected") if pointed else " ", "accent"),
            *fitted(look, [span(look, field.label, "text" if field.editor.text or pointed else "muted")], labels),
        ]
        if field.param.form is Form.FLAG:
            line.append(span(look, "[x]" if field.editor.text else "[ ]", "key" if field.editor.text else "muted"))
        elif field.counted:
            line += [*self._count(field, pointed), span(look, f"  {self._gloss(field, pointed)}", "muted")]
        else:
            text = field.editor.text
            line += field.editor.draw(look, max(1, width - labels - 1)) if pointed else [span(look, text, "key")]
            line.append(span(look, f"  {self._gloss(field, pointed)}", "muted"))
        return highlighted(look, fitted(look, line, width)) if pointed else fitted(look, line, width)

    def _count(self, field: Field, pointed: bool) -> Line:
        """As wide in every row, so that what follows stays in line."""
        look, text = self.board.look, field.editor.text
        width = max(COUNT_COLUMN, *(cell_len(each.editor.text) + 1 for each in self.fields if each.counted))
        if not text:
            return fitted(look, [span(look, "0", "cursor" if pointed else "muted")], width)
        return fitted(look, field.editor.draw(look, width) if pointed else [span(look, text, "key")], width)

    def _gloss(self, field: Field, pointed: bool) -> str:
        """What the word means; or, where there is none yet, what it may be."""
        board, text = self.board, field.editor.text
        if not text and board.look.lang.has(usual := f"usual.{self.command.name}-{field.param.word}"):
            return board.look.lang(usual)
        if field.counted:
            return "" if field.param.amount else self._stock(field)
        if text not in field.choices:
            return " ".join(word for word in field.choices[:40] if fold(word).startswith(fold(text))) if pointed else ""
        with suppress(Refusal):
            value = field.param.kind.read(board.game, text)
            value = value[0] if isinstance(value, list) else value
            if isinstance(value, Named):
                return board.look.lang.pick(value.called)
        stems = (f"choice.{self.command.name}-", "kind.", "question.", "choice.", "trait.")
        known = (key for stem in stems if board.look.lang.has(key := stem + text))
        gloss = next(map(board.look.lang, known), "")
        return "" if fold(gloss) == text else gloss

    def _stock(self, field: Field) -> str:
        """How many of a kind there are to choose from."""
        game, lang, kind = self.board.game, self.board.look.lang, field.counted
        if field.param.kind is WAITING and (zoom := zoom_under_way(game)):
            squads = [each for each in parties(game, zoom) if self.draft.values.get("side") in ("", each.side)]
            left = [(game.sides[each.side], waiting(zoom, each).get(kind, 0)) for each in squads]
            return ", ".join(f"{lang.name(side)}: {lang('pick.waiting', n=n)}" for side, n in left if n)
        n = self._piece.troops.get(kind, 0) if isinstance(self._piece, Squad) else 0
        if self.command.name == "zoom" and not self.draft.value(field.param):
            return lang("pick.automatic", n=n)
        return lang("board.kind-in-squad", n=n, goblins=game.troops[kind].goblins)

    def _outlook(self) -> Line:
        board, draft = self.board, self.draft
        refusal = board.notice if isinstance(board.notice, Refusal) else None
        if not refusal and draft.complete and self.command.preview:
            refusal = board.objection_to(draft.line)
        told = forecast(board, refusal)
        if not told and (payer := self._payer()):
            return [span(board.look, board.look.lang("reserve.to-spend", side=payer, n=payer.reserve))]
        return told or [span(board.look, board.look.lang(f"command.{self.command.name}"), "muted")]

    def _payer(self) -> Side | None:
        """The side whose reserve the order spends."""
        if RECRUITS not in self.command.params:
            return None
        named = self.draft.values.get("side") or (self._piece.side if isinstance(self._piece, Squad) else "")
        return self.board.game.sides.get(named)


def _is_open(draft: Draft, param: Param) -> bool:
    """It is yet to be given, or it is the choice that the order is about, and not one that the map has settled."""
    if not draft.value(param):
        return True
    last = [each for each in draft.command.params if each.positional][-1:]
    return [param] == last and bool(param.offers) and param is not draft.pointed
