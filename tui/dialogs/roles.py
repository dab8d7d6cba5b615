"""One screen for a round's roles and stakes: the heroes of both squads, and what each would roll and risk."""

from dataclasses import replace
from typing import Any, Literal, get_args

from core.errors import Refusal
from core.model.events import modifier_phrase
from core.model.phrase import say
from core.model.sheets import Role
from core.model.war import Squad
from core.odds.war.wording import of_hero
from core.war.heroes.duties import skills_of, targets_of
from core.war.heroes.fighting import HARM_DIE
from core.war.heroes.roles import Champion, champions
from core.war.heroes.stakes import stakeable, staked
from core.war.heroes.strikes import best_skill
from core.war.previews.heroes import dice_at_risk, harm_ahead, roll_ahead, rolls_ahead
from core.war.skirmish.fight import fight_of
from core.war.skirmish.fronts import fronts_of
from core.war.squads import in_play
from tui.dialogs.dialog import Dialog, Hint, Key, fitted, highlighted, span, window_top
from tui.dialogs.editor import Editor
from tui.draw.lines import blank, crop, dot, joined, phrase_line, width_of, wrap
from tui.draw.picture import Line
from tui.orders.roles import RolesDraft
from tui.state import Board

Field = Literal["role", "front", "skill", "target", "stakes", "deed"]

LABELS = 11
OUTLOOK_LINES = 8
_MOVES = {"up": -1, "down": 1}
_TURNS = {"left": -1, "right": 1, "space": 1}
_TABS = {"shift+tab": -1, "tab": 1}


class Roles(Dialog):
    width = 76  # with its frame, the whole of 80 columns

    def __init__(self, board: Board, squad_id: str) -> None:
        self.board, self.title = board, board.look.lang("roles.title")
        self.casting = RolesDraft(board.game)
        self.squads = _both_sides(board, board.game.squads[squad_id])
        self.heroes = [hero.sheet.id for squad in self.squads for hero in champions(board.game, squad)]
        self._top = 0
        self._spots: list[tuple[str, Field] | None] = []  # what each line on the screen points at
        if self.heroes:
            self._point(self.heroes[0], "role")

    def stands(self) -> bool:
        view = self.board.view
        return all(squad.id in view.squads for squad in self.squads) and all(key in view.heroes for key in self.heroes)

    def hints(self) -> list[Hint]:
        if not self.heroes:
            return [("escape", "hint.back")]
        hints = [("enter", "control.confirm"), ("up down", "hint.field")]
        if self.field == "stakes":
            hints.append(("space", "hint.toggle"))
        if self.field != "deed":
            hints.append(("left right", "hint.change"))
        return [*hints, ("tab", "roles.next-hero"), ("escape", "hint.back")]

    def press(self, key: Key) -> None:
        if key.name == "enter":
            if all(self.board.give(line) for line in self.casting.lines):
                self.board.close_dialog()
        elif not self.heroes:
            return
        elif key.name in _MOVES:
            stops = [(hero, field) for hero in self.heroes for field in _fields(self.casting.champion(hero))]
            self._point(*stops[(stops.index((self.hero, self.field)) + _MOVES[key.name]) % len(stops)])
        elif key.name in _TABS:
            self._point(self.heroes[(self.heroes.index(self.hero) + _TABS[key.name]) % len(self.heroes)], "role")
        else:
            try:
                self._edit(key)
                self._show_order()
            except Refusal as refusal:
                self.board.notice = refusal

    def click(self, y: int) -> None:
        if y < len(self._spots) and (spot := self._spots[y]):
            if spot == (self.hero, self.field):
                self.press(Key("space"))
            else:
                self._point(*spot)

    def draw(self, width: int, height: int) -> list[Line]:
        look = self.board.look
        if not self.heroes:
            return wrap([span(look, look.lang("roles.nobody"), "muted")], width)[:height]
        rows = self._rows(width)
        told = self._outlook(width)
        # The room of the longest list of fields, so that the box keeps its size.
        longest = sum(1 + len(squad.heroes) for squad in self.squads) + len(get_args(Field))
        inside = min(longest + OUTLOOK_LINES, height - 1)
        outlook = min(max(len(told), inside - longest), inside - min(len(rows), height // 2))
        room = max(1, inside - outlook)
        at = max(n for n, (spot, _) in enumerate(rows) if spot == (self.hero, self.field))
        self._top = window_top(min(self._top, max(0, at - 2)), at, len(rows), room)
        shown = rows[self._top : self._top + room]
        self._spots = [spot for spot, _ in shown]
        more = f" {look.theme.glyph('more-down')} " if self._top + room < len(rows) else ""
        rule = [span(look, look.theme.glyph("lines")[2] * (width - len(more)), "faint"), span(look, more)]
        lines = [fitted(look, line, width) for _, line in shown] + [[]] * (room - len(shown))
        return [*lines, rule, *(told + [[]] * outlook)[:outlook]][:height]

    def _point(self, hero: str, field: Field) -> None:
        self.hero, self.field, self._stake = hero, field, 0
        self._deed = Editor(self.casting.part(hero).deed)
        self._show_order()

    def _show_order(self) -> None:
        """In the prompt, whose forecast would be of the roles as they were."""
        self.board.typing = self.casting.part(self.hero).line

    def _edit(self, key: Key) -> None:
        casting, part = self.casting, self.casting.part(self.hero)
        words = list(self._choices(self.field))
        if self.field == "deed":
            self._deed.press(key)
            casting.choose(replace(part, deed=" ".join(self._deed.text.split())))
        elif key.name not in _TURNS:
            return
        elif self.field == "stakes" and key.name == "space":
            stakes = set(part.stakes) ^ {words[self._stake]}
            casting.choose(replace(part, stakes=tuple(word for word in words if word in stakes)))
        elif self.field == "stakes":
            self._stake = (self._stake + _TURNS[key.name]) % len(words)
        else:
            word = words[(words.index(self._chosen(self.field)) + _TURNS[key.name]) % len(words)]
            changes: dict[str, Any] = {self.field: word}
            casting.choose(casting.in_role(self.hero, **changes) if self.field == "role" else replace(part, **changes))

    def _choices(self, field: Field) -> dict[str, str]:
        """The words that the field may hold, with their labels."""
        hero, lang = self.casting.champion(self.hero), self.board.look.lang
        match field:
            case "role":
                fight = fight_of(hero.game, hero.squad)
                roles = ("fight", "both") if fight and fight.inside else get_args(Role)
                return {role: lang(f"choice.{role}") for role in roles}
            case "front":
                return {"": lang("roles.all-fronts")} | {front.id: lang.name(front) for front in hero.fronts}
            case "skill":
                best = lang("roles.best", skill=lang(f"trait.{best_skill(hero)}"))
                return {"": best} | {skill: lang(f"trait.{skill}") for skill in skills_of(hero.sheet)}
            case "target":
                return {"": lang("roles.anyone")} | {kind.id: lang.name(kind) for kind in targets_of(hero)}
            case _:
                return {key: lang.name(edge) for key, edge in stakeable(hero).items()}

    def _chosen(self, field: Field) -> str:
        return str(
            getattr(self.casting.champion(self.hero) if field == "role" else self.casting.part(self.hero), field)
        )

    def _rows(self, width: int) -> list[tuple[tuple[str, Field] | None, Line]]:
        look = self.board.look
        rows: list[tuple[tuple[str, Field] | None, Line]] = []
        for squad in self.squads:
            rows.append((None, phrase_line(say("roles.squad", squad=squad), self.board.view, look)))
            for key in squad.heroes:
                sheet = self.casting.game.heroes[key]
                if key not in self.heroes:
                    out = f" {look.lang.name(sheet)}  {look.lang(f'status.{sheet.status}')}"
                    rows.append((None, [span(look, out, "muted")]))
                    continue
                hero = self.casting.champion(key)
                rows.append(((key, "role"), self._summary(hero)))
                if key == self.hero:
                    rows += [((key, field), self._field_line(field, width)) for field in _fields(hero)]
        return rows

    def _summary(self, hero: Champion) -> Line:
        look, lang = self.board.look, self.board.look.lang
        facts = [lang.word(roll_ahead(check)) for check in rolls_ahead(hero)] or [lang(f"hero.does-{hero.role}")]
        if any(dice := dice_at_risk(hero)):
            facts.append(lang("roles.harm-at-most" if hero.fights else "roles.harm", dice=f"{max(dice)}d{HARM_DIE}"))
        if stakes := len(staked(hero)):
            facts.append(lang("hero.stakes", n=stakes))
        name = span(look, f" {lang.name(hero.sheet)}  ", "title")
        return [name, *joined(([span(look, fact)] for fact in facts), dot(look))]

    def _field_line(self, field: Field, width: int) -> Line:
        look, pointed = self.board.look, field == self.field
        label = look.lang("verb.role" if field == "role" else f"option.{field}").capitalize()
        line = [span(look, f"  {look.theme.glyph('selected') if pointed else ' '}", "accent")]
        line += fitted(look, [span(look, label, "text" if pointed else "muted")], LABELS - 3)
        room = max(1, width - LABELS)
        if field != "deed":
            line += self._choice_line(field, room)
        elif pointed:
            line += self._deed.draw(look, room)
        else:
            line.append(span(look, self._deed.text))
        return highlighted(look, fitted(look, line, width)) if pointed else line

    def _choice_line(self, field: Field, width: int) -> Line:
        """Side by side, and scrolled to the one that is pointed at."""
        look, stakes = self.board.look, self.casting.part(self.hero).stakes
        line: Line = []
        end = 0
        for n, (word, label) in enumerate(self._choices(field).items()):
            if field == "stakes":
                here = n == self._stake
                role = "cursor" if here and field == self.field else "key" if word in stakes else "text"
                line += [span(look, f"[{'x' if word in stakes else ' '}] {label}", role), *blank(2)]
            else:
                here = word == self._chosen(field)
                line.append(span(look, f"[{label}]", "key") if here else span(look, f" {label} ", "muted"))
            end = width_of(line) + 1 if here else end
        return crop(line, max(0, end - width), width_of(line))

    def _outlook(self, width: int) -> list[Line]:
        board, look, hero = self.board, self.board.look, self.casting.champion(self.hero)
        if isinstance(board.notice, Refusal):
            return wrap([span(look, look.lang.refusal(board.notice), "warning")], width)
        sums = [[roll_ahead(check), *map(modifier_phrase, check.modifiers)] for check in rolls_ahead(hero)]
        odds = [of_hero(hero).says] if hero.fights or stakeable(hero) else []
        told = [*sums[:1], *odds, [harm_ahead(hero)], *sums[1:]]
        rows = (joined((phrase_line(each, board.view, look, "muted") for each in row), dot(look)) for row in told)
        return [line for row in rows for line in wrap(row, width, indent=2)]


def _both_sides(board: Board, squad: Squad) -> list[Squad]:
    """With the old part of a squad on a second front, since its commander is there."""
    fight = fight_of(board.game, squad)
    squads = [squad, fight.opponent(squad)] if fight else [squad]
    parts = {part.id: part for each in squads for part in (each, fronts_of(board.game, each)[0])}
    return [part for part in parts.values() if part.heroes and in_play(part)]


def _fields(hero: Champion) -> list[Field]:
    offered: dict[Field, bool] = {
        "role": True,
        "front": hero.commands and len(hero.fronts) > 1,
        "skill": hero.fights,
        "target": hero.fights,
        "stakes": bool(stakeable(hero)),
        "deed": hero.role != "safe",
    }
    return [field for field, wanted in offered.items() if wanted]
