"""Seating a party: tick the heroes and show the way in. Each gets a figure and a player's seat, in one step."""

from functools import partial

from core.language.ids import id_from
from core.language.words import fold
from core.model.cell import cell_named
from core.model.game import Game
from core.model.phrase import say
from core.model.preview import Place
from core.model.seats import seats
from core.model.sheets import Hero
from core.rules.characters.bestiary import all_sheets
from core.rules.characters.character import figure_of
from tui.board.dialogs.importing import open_import
from tui.board.model import Board
from tui.board.state import Picking
from tui.draw.lines import blank
from tui.draw.picture import Line
from tui.kit.dialog import Hint, Key, paragraph, span
from tui.kit.lists import ListDialog, box

READY_MADE = "adventurer"
"""The bestiary's heroes with this tag are offered to any party."""


def open_party(board: Board) -> None:
    game = board.game
    played = [key for key, side in game.sides.items() if not side.gm]
    seated = [player.side for player in game.players.values()]
    if played:
        board.show_dialog(PartyList(board, next(iter(seated + played))))
    else:
        board.notify(say("party.no-side"))


class PartyList(ListDialog):
    def __init__(self, board: Board, side: str) -> None:
        super().__init__(board.look, board.look.lang("party.title"))
        self.board, self.side, game = board, side, board.game
        self.heroes = _free_heroes(game)
        own = {hero.id for hero in self.heroes if hero.id in game.heroes}
        self.ticked = own or {hero.id for hero in self.heroes}

    def hints(self) -> list[Hint]:
        keys = [("enter", "control.confirm"), ("space", "hint.toggle"), ("i", "party.hint-import")]
        return [*keys, ("escape", "hint.back")]

    def count(self) -> int:
        return len(self.heroes)

    def head(self, width: int) -> list[Line]:
        return paragraph(self.look, self.look.lang("party.who"), width, "key")

    def row(self, n: int, width: int) -> Line:
        look, hero = self.look, self.heroes[n]
        note = "" if hero.id in self.board.game.heroes else f"  {look.lang('party.ready-made')}"
        name = span(look, look.lang.name(hero))
        return [*box(look, hero.id in self.ticked), *blank(1), name, span(look, note, "muted")]

    def act(self, key: Key) -> None:
        if key.name == "space" and self.heroes:
            self.ticked ^= {self.heroes[self.at].id}
        elif key.name == "i":
            open_import(self.board, then=partial(open_party, self.board))
        elif key.name == "enter" and self.ticked:
            self._ask_where()
        elif key.name == "enter":
            self.board.notify(say("party.nobody"))

    def clicked(self, n: int) -> None:
        self.point(n)
        self.act(Key("space"))

    def _ask_where(self) -> None:
        board, battle = self.board, self.board.game.battle
        board.close_dialog()
        if battle and (entrance := board.game.maps[battle.map].entrance):
            board.put_cursor(cell_named(entrance))
        board.start_picking(Picking(say("party.where"), self._seat))

    def _seat(self, at: Place) -> None:
        game = self.board.game
        taken, owned = {*map(fold, seats(game))}, {key for player in game.players.values() for key in player.owns}
        party = [hero.id for hero in self.heroes if hero.id in self.ticked]
        lines = [f"spawn {hero} side={self.side} at={at}" for hero in party]
        for hero in (each for each in party if each not in owned):
            taken.add(fold(seat := id_from(hero, taken)))
            lines.append(f"make players.{seat} side={self.side} owns={hero}")
        if self.board.give_in_place(f"together {'; '.join(lines)}"):
            self.board.notify(say("party.seated"))


def _free_heroes(game: Game) -> list[Hero]:
    """List the game's heroes who are neither on the map nor in a squad, and then the ready-made ones."""
    marching = {hero for squad in game.squads.values() for hero in squad.heroes}
    heroes = (each for each in all_sheets(game).values() if isinstance(each, Hero) and each.id not in marching)
    offered = (each for each in heroes if each.id in game.heroes or READY_MADE in each.tags)
    return [hero for hero in offered if hero.status == "ok" and not figure_of(game, hero)]
