"""Putting forces on the map: a sheet, how many, what they are called, and whose they are."""

from functools import partial
from math import dist

from core.gm.making import id_for
from core.gm.world.records import ids_in_use
from core.language.ids import id_from
from core.model.cell import Cell
from core.model.phrase import say
from core.model.preview import Place
from core.model.sheets import Hero, Sheet
from core.model.war import Squad
from core.rules.characters.bestiary import all_sheets, own_sheets
from core.rules.characters.character import figure_of
from core.rules.war.squads import in_play
from tui.board.dialogs.bestiary import Bestiary
from tui.board.editor.lines import quoted, together
from tui.board.editor.zoning import Zoning
from tui.board.model import Board
from tui.board.state import Picking
from tui.kit.menu import Item, Menu
from tui.kit.prompt import Prompt


class Forces:
    """In the editor they go under the cursor. In play the GM points at their place last."""

    def __init__(self, board: Board) -> None:
        self.board, self.look, self.lang = board, board.look, board.look.lang
        self.here = board.selection.cursor if board.building else None
        self.zone = board.game.zones.get(self.here) if isinstance(self.here, str) else None
        self._making: list[str] = []  # the lines that make sheets under the GM's own names
        self._kinds: list[str] = []  # for each `spawn`, its sheet and number

    def begin(self) -> None:
        if self.board.game.sides:
            self._list_sheets()
        else:
            Zoning(self.board).add_side(then=lambda _: self._list_sheets())

    def _list_sheets(self) -> None:
        kinds = Bestiary(self.look, self.board.game, self._ask_count, self._adjust if self.here else None)
        kinds.title = self._titled(kinds.title)
        self.board.show_dialog(kinds)
        self.board.draft("")

    def _adjust(self, kind: Sheet) -> None:
        """Open the form of the game's own sheet, or of a copy of a bundled one, and go on once it is saved."""
        from tui.board.editor.catalogue import open_record

        before, table = self.board.game, _table_of(kind)

        def go_on() -> None:
            if (game := self.board.game) is before:
                self._list_sheets()
            else:
                sheets = own_sheets(game)
                self._ask_count(sheets[next(iter(sheets.keys() - own_sheets(before)), kind.id)])

        if kind.id in own_sheets(before):
            open_record(self.board, table, kind.id, then=go_on)
        else:
            open_record(self.board, table, then=go_on, like=kind.id)

    def _ask_count(self, kind: Sheet) -> None:
        if isinstance(kind, Hero):
            self._ask_name(kind, "")
        else:
            title, then = self._titled(self.lang.name(kind)), partial(self._ask_name, kind)
            self.board.show_dialog(Prompt(self.look, title, self.lang("world.how-many"), "", then))

    def _ask_name(self, kind: Sheet, count: str) -> None:
        """A figure is called after its sheet, so one from the bestiary may be renamed, and a hero's double must be."""
        game, then = self.board.game, partial(self._take_names, kind, count or "1")
        is_out = isinstance(kind, Hero) and figure_of(game, kind) is not None
        if isinstance(self.here, Cell) and (is_out or kind.id not in own_sheets(game)):
            asked = "name-doubles" if is_out else "name-heroes" if isinstance(kind, Hero) else "name-troops"
            about = self.lang(f"build.{asked}", kind=kind)
            self.board.show_dialog(Prompt(self.look, self.lang.name(kind), about, "", then))
        else:
            then("")

    def _take_names(self, kind: Sheet, count: str, typed: str) -> None:
        table, names = _table_of(kind), typed.split(",") if isinstance(kind, Hero) else [typed]
        named = {id_for(self.board.game, name, table): name for name in map(str.strip, names) if name}
        self._making = [f"make {table}.{key} name={quoted(name)} like={kind.id}" for key, name in named.items()]
        self._kinds = [f"{key} {count}" for key in named or [kind.id]]
        self._ask_side(kind)

    def _ask_side(self, kind: Sheet) -> None:
        game, lang = self.board.game, self.lang
        hosts = [each for each in game.squads.values() if self.zone and each.zone == self.zone.id and in_play(each)]
        joining = [Item(lang("world.in-squad", squad=each), partial(self._join, kind, each)) for each in hosts]
        joining *= isinstance(kind, Hero)
        ways = [(key, hidden) for hidden in (False, True) for key in game.sides]
        items = [self._side_item(key, hidden=hidden) for key, hidden in ways]
        if self.here:
            new_side = Zoning(self.board).add_side
            items.append(Item(lang("build.new-side"), partial(new_side, self._put), "n"))
            items.append(Item(lang("build.new-ambush"), partial(new_side, partial(self._put, hidden=True)), "h"))
        menu = Menu(self.look, self._titled(lang("param.side")), joining + items)
        self.board.show_dialog(menu)
        menu.at = ways.index(likely) if (likely := self._likely_side()) and not joining else 0

    def _side_item(self, key: str, *, hidden: bool) -> Item:
        side = self.board.game.sides[key]
        label = self.lang("world.in-hiding", side=side) if hidden else self.lang.name(side)
        return Item(label, partial(self._put, key, hidden=hidden))

    def _likely_side(self) -> tuple[str, bool] | None:
        """Newcomers are offered to the zone's holder, or to the nearest figure's side, hidden if that figure is.

        In play their place is not known yet, and they are offered to the GM's own side.
        """
        here, figures = self.here, self.board.game.figures.values()
        if isinstance(here, Cell) and figures:
            nearest = min(figures, key=lambda each: dist(here, each.cell))
            return nearest.side, nearest.hidden
        if not here:
            return next(((key, False) for key, side in self.board.game.sides.items() if side.gm), None)
        return (self.zone.control, False) if self.zone and self.zone.control else None

    def _put(self, side: str, *, hidden: bool = False) -> None:
        board, lines = self.board, [f"spawn {kind} side={side}{' hidden' * hidden}" for kind in self._kinds]

        def give(at: Place) -> None:
            board.give_in_place(together(*self._making, *(f"{line} at={at}" for line in lines)))

        board.close_dialog()
        if self.here:
            give(self.here)
        else:
            who = all_sheets(board.game)[self._kinds[0].split()[0]]
            board.start_picking(Picking(say("build.spawn-where", who=who), give, order=f"{lines[0]} at="))

    def _join(self, hero: Sheet, squad: Squad) -> None:
        """`spawn` brings the hero's sheet into the game, with a squad that is not wanted."""
        lone, heroes = id_from(f"lone {hero.id}", ids_in_use(self.board.game)), ",".join([*squad.heroes, hero.id])
        spawn = f"spawn {hero.id} side={squad.side} at={squad.zone} id={lone}"
        self.board.close_dialog()
        self.board.give_in_place(together(spawn, f"remove squads.{lone}", f"change squads.{squad.id} heroes={heroes}"))

    def _titled(self, title: str) -> str:
        return self.lang("world.in-zone", title=title, zone=self.zone) if self.zone else title


def _table_of(kind: Sheet) -> str:
    return "heroes" if isinstance(kind, Hero) else "troops"
