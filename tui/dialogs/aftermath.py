"""One screen for the end of a battle: who is hurt, finishing it, who treats whom, the road, and clearing the board."""

from contextlib import suppress
from typing import Literal, NamedTuple

from core.characters.character import Character, character
from core.characters.healing import plan_healing, require_treatable
from core.dice.rolls import Check
from core.errors import Refusal
from core.model.events import modifier_phrase, total_of
from core.model.phrase import say
from core.sides import allied
from tui.dialogs.dialog import Dialog, Hint, Key, fitted, highlighted, span, window_top
from tui.draw.lines import dot, joined, phrase_line, wrap
from tui.draw.picture import Line
from tui.state import Board

LABELS = 22
HOURS_IN_DAY = 24
OUTLOOK_LINES = 4
_MOVES = {"up": -1, "down": 1, "shift+tab": -1, "tab": 1}
_TURNS = {"left": -1, "right": 1, "space": 1}


class Row(NamedTuple):
    does: Literal["serious", "holds", "heal", "travel", "clear", "hurt"]
    figure: str = ""

    @property
    def subject(self) -> str:
        """It stays the same when a patient has been treated."""
        return f"@{self.figure}" if self.figure else self.does


class Aftermath(Dialog):
    width = 76  # with its frame, the whole of 80 columns

    def __init__(self, board: Board) -> None:
        self.board, self.title = board, board.look.lang("aftermath.title")
        self._chosen: dict[Row, str] = {}
        self._top = 0
        self._shown: list[Row] = []
        self.rows: list[Row] = []
        self._read()
        self._point(self.rows[0])

    def hints(self) -> list[Hint]:
        self._follow()
        verb = self._line().partition(" ")[0]
        hints = [("enter", f"aftermath.hint-{verb}")] * bool(verb) + [("up down", "hint.field")]
        return hints + [("left right", "hint.change")] * (len(self._choices(self.row)) > 1) + [("escape", "hint.back")]

    def press(self, key: Key) -> None:
        self._follow()
        if key.name == "enter":
            self._give()
        elif key.name in _MOVES:
            self._point(self.rows[(self.rows.index(self.row) + _MOVES[key.name]) % len(self.rows)])
        elif key.name in _TURNS and (words := self._choices(self.row)):
            self._chosen[self.row] = words[(words.index(self._choice(self.row)) + _TURNS[key.name]) % len(words)]
            self._point(self.row)

    def click(self, y: int) -> None:
        if y < len(self._shown):
            if self._shown[y] == self.row:
                self.press(Key("space"))
            else:
                self._point(self._shown[y])

    def draw(self, width: int, height: int) -> list[Line]:
        self._follow()
        look = self.board.look
        room = max(1, min(len(self.rows), height - OUTLOOK_LINES - 2))
        self._top = window_top(self._top, self.rows.index(self.row), len(self.rows), room)
        self._shown = self.rows[self._top : self._top + room]
        lines = [fitted(look, self._row_line(row), width) for row in self._shown]
        lines = [
            highlighted(look, line) if row == self.row else line for row, line in zip(self._shown, lines, strict=True)
        ]
        more = f" {look.theme.glyph('more-down')} " if self._top + room < len(self.rows) else ""
        rule = [span(look, look.theme.glyph("lines")[2] * (width - len(more)), "faint"), span(look, more)]
        told = [line for each in self._outlook() for line in wrap(each, width)]
        return [*lines, rule, *(told + [[]] * OUTLOOK_LINES)[:OUTLOOK_LINES]][:height]

    def _read(self) -> None:
        """The rows, from the game as it now is. Those who can be treated come first."""
        game = self._game = self.board.game
        self._over = not game.battle or game.battle.over
        everyone = {key: character(game, figure) for key, figure in game.figures.items()}
        listed = {row.figure for row in self.rows}
        self._hurt = {key: each for key, each in everyone.items() if each.wounds or not each.able or key in listed}
        self._medics = {key: self._rolls_on(each) for key, each in self._hurt.items()}
        patients = [Row("heal", key) for key in self._hurt if self._medics[key]]
        others = [Row("hurt", key) for key in self._hurt if not self._medics[key]]
        others.sort(key=lambda row: self._hurt[row.figure].status == "dead")
        if self._over:
            waiting = any(
                each.status == "carried" or game.figures[key].care.out_for for key, each in self._hurt.items()
            )
            old = self.rows if Row("clear") in self.rows else []
            rows = [*patients, *[Row("travel")] * (waiting or Row("travel") in old), Row("clear"), *others]
            # Once the battle is over a row keeps its place, so that none slides under the cursor.
            places = {row.subject: n for n, row in enumerate(old)}
            self.rows = sorted(rows, key=lambda row: places.get(row.subject, len(old)))
        else:
            self.rows = [Row("serious"), *[Row("holds")] * bool(game.battle and game.battle.zoom), *others]

    def _rolls_on(self, patient: Character) -> dict[str, Check]:
        """By medic: friends before enemies, and the best first."""
        game, hurt = self.board.game, patient.figure
        rolls: dict[str, Check] = {}
        if not hurt:
            return rolls
        with suppress(Refusal):
            require_treatable(patient)
            for key, medic in game.figures.items():
                if character(game, medic).able:
                    rolls[key] = plan_healing(game, medic, hurt)
        order = sorted(
            rolls, key=lambda key: (not allied(game, game.figures[key].side, hurt.side), -rolls[key].promise)
        )
        return {key: rolls[key] for key in order}

    def _point(self, row: Row) -> None:
        self.row = row
        self.board.typing = self._line()

    def _give(self) -> None:
        board, line = self.board, self._line()
        if line and board.give(line) and (not board.game.battle or board.view.question):
            board.close_dialog()

    def _follow(self) -> None:
        """The game moves under an open screen: by its own commands, or by a hand edit of the file."""
        if self._game is not self.board.game:
            subject = self.row.subject if self._over else None
            self._read()
            self._point(next((row for row in self.rows if row.subject == subject), self.rows[0]))

    def _choices(self, row: Row) -> list[str]:
        game = self.board.game
        match row.does:
            case "serious":
                return ["no", "yes"]
            case "holds":
                zoom = game.battle and game.battle.zoom
                squads = [game.squads.get(key) for key in (zoom.attacker, zoom.defender)] if zoom else []
                sides = [squad.side for squad in squads if squad]
                standing = {each.side for each in game.figures.values() if character(game, each).able}
                left = [side for side in sides if side in standing]
                return list(dict.fromkeys([*(left if len(left) == 1 else []), "", *sides]))
            case "heal":
                return list(self._medics[row.figure])
            case "travel":
                return [str(hours) for hours in range(1, HOURS_IN_DAY + 1)]
        return []

    def _choice(self, row: Row) -> str:
        words = self._choices(row)
        return self._chosen[row] if self._chosen.get(row) in words else words[0]

    def _line(self) -> str:
        row = self.row
        if not self._over:
            holds = self._choice(Row("holds")) if Row("holds") in self.rows else ""
            return "finish" + " serious" * (self._choice(Row("serious")) == "yes") + f" holds={holds}" * bool(holds)
        if row.does in ("heal", "travel"):
            return f"{row.does} {self._choice(row)} {row.figure}".strip()
        return "clear" if row.does == "clear" else ""

    def _row_line(self, row: Row) -> Line:
        board, look, lang = self.board, self.board.look, self.board.look.lang
        line = [span(look, f"{look.theme.glyph('selected') if row == self.row else ' '} ", "accent")]
        if not row.figure:
            line += fitted(look, [span(look, lang(f"aftermath.{row.does}"), "title")], LABELS)
            return line + self._choice_line(row)
        hurt = self._hurt[row.figure]
        line += fitted(look, phrase_line(say("aftermath.who", who=hurt.piece), board.view, look), LABELS)
        facts = [lang(f"status.{hurt.status}")] * (not hurt.able)
        facts += [lang("aftermath.wounds", n=hurt.wounds)] * bool(hurt.hero and hurt.wounds)
        facts = [lang.name(board.game.sides[board.game.figures[row.figure].side]), *(facts or [lang("aftermath.well")])]
        told = [[span(look, fact, "text" if row.does == "heal" else "muted")] for fact in facts]
        if row.does == "heal":
            told.append([span(look, f"[{lang('care.by', who=board.game.figures[self._choice(row)])}]", "key")])
        return line + joined(told, dot(look))

    def _choice_line(self, row: Row) -> Line:
        look, lang, sides = self.board.look, self.board.look.lang, self.board.game.sides
        if row.does == "travel":
            return [span(look, f"[{lang('aftermath.hours', n=int(self._choice(row)))}]", "key")]
        line: Line = []
        for word in self._choices(row):
            label = lang.name(sides[word]) if row.does == "holds" and word else lang(f"aftermath.{word or 'nobody'}")
            line.append(
                span(look, f"[{label}]", "key") if word == self._choice(row) else span(look, f" {label} ", "muted")
            )
        return line

    def _outlook(self) -> list[Line]:
        board, look, row = self.board, self.board.look, self.row
        if isinstance(board.notice, Refusal):
            return [[span(look, look.lang.refusal(board.notice), "warning")]]
        if row.does == "heal":
            planned = self._medics[row.figure][self._choice(row)]
            die, terms = f"d{planned.sides}", [*map(modifier_phrase, planned.modifiers)]
            summed = say("aftermath.roll-sum", die=die, bonus=total_of(planned.modifiers), terms=terms)
            told = [[summed if terms else say("aftermath.roll", die=die)], [say("care.would-heal")]]
        elif row.figure and self._over:
            return [[span(look, self._why_untreated(self._hurt[row.figure]), "muted")]]
        else:
            topics = [row.does] * (not row.figure) + ["finish"] * (not self._over)
            told = [[say(f"aftermath.about-{topic}")] for topic in topics]
        return [joined((phrase_line(each, board.view, look, "muted") for each in line), dot(look)) for line in told]

    def _why_untreated(self, hurt: Character) -> str:
        lang = self.board.look.lang
        try:
            require_treatable(hurt)
        except Refusal as refusal:
            return lang.refusal(refusal)
        return lang("aftermath.no-medic", who=hurt.piece)
