"""The model's state changes only by its actions, and a pane is drawn again only when a value that it draws changes."""

import ast
import random
from collections import Counter
from pathlib import Path

import pytest

import tui
from tests.seat import board
from tui.board.state import Selection
from tui.kit.keyboard import key_of
from tui.panes.canvas import Canvas
from tui.panes.pane import Pane

WIDE = (160, 48)
VALUES = ["view", "look", "selection", "order", "forecast", "input", "panes", "history", "news", "status", "notice"]


class Counts:
    """How often each pane was drawn, and how many of its rows were rendered for the terminal."""

    def __init__(self, monkeypatch):
        self.drawn, self.rows = Counter(), Counter()
        for owner, method, counter in ((Canvas, "put", self.drawn), (Canvas, "render_line", self.rows)):
            monkeypatch.setattr(owner, method, self._counting(getattr(owner, method), counter))

    async def after(self, act):
        self.drawn.clear()
        self.rows.clear()
        await act
        return set(self.drawn)

    @staticmethod
    def _counting(method, counter):
        def counted(pane, *args):
            counter[pane.id] += 1
            return method(pane, *args)

        return counted


@pytest.fixture
def counts(monkeypatch):
    return Counts(monkeypatch)


async def test_no_value_can_be_assigned_or_altered(battle):
    async with board(battle) as gm:
        model = gm.app.board
        for name in VALUES:
            with pytest.raises(AttributeError):
                setattr(model, name, getattr(model, name))
        with pytest.raises(AttributeError):
            model.selection.cursor = None
        assert all(name.startswith("_") for name in vars(model))


def test_nothing_reaches_round_the_models_actions():
    def reaches_in(node):
        if isinstance(node, ast.Attribute) and node.attr.startswith("_"):
            return ast.unparse(node.value).endswith("board") and node.attr != "_board"
        return isinstance(node, ast.Name) and node.id == "setattr"

    assert reaches_in(ast.parse("self.board._notice", mode="eval").body)
    files = [path for folder in ("board", "panes", "screens", "hosting") for path in _sources(folder)]
    found = [(path.name, each.lineno) for path in files for each in _nodes(path) if reaches_in(each)]
    assert found == []


def _sources(folder):
    return (Path(tui.__file__).parent / folder).rglob("*.py")


def _nodes(path):
    return ast.walk(ast.parse(path.read_text("utf-8")))


async def test_watchers_hear_of_a_whole_order_once(battle):
    async with board(battle) as gm:
        model, heard = gm.app.board, []
        model.watch(lambda: heard.append(model.selection))
        await gm.keys("right")
        assert heard == [gm.app.screen.selection] == [Selection("grid", "ada", cursor=model.selection.cursor)]
        model.give("start blue")
        assert len(heard) == 2


async def test_a_cursor_step_leaves_the_other_panes_alone(battle, counts):
    async with board(battle, WIDE) as gm:
        await gm.keys("right")
        assert await counts.after(gm.keys("right")) == {"grid", "card", "dialog", "prompt", "footer"}
        assert 0 < counts.rows["grid"] <= 6
        assert not counts.rows.keys() - {"grid", "card"}
        assert max(counts.drawn.values()) == 1


async def test_an_idle_board_and_a_key_that_changes_nothing_draw_nothing(battle, counts):
    async with board(battle, WIDE) as gm:
        await gm.keys("left")
        gm.app.board.poll()
        assert await counts.after(gm.keys("left")) == set()


async def test_a_step_repaints_only_the_rows_that_it_changed(battle, counts):
    async with board(battle, WIDE) as gm:
        await gm.command("start blue")
        await gm.command("note first")
        await gm.type(":note second")
        await counts.after(gm.keys("enter"))
        assert not counts.rows.keys() & {"grid", "roster", "header"}
        await gm.type(":move ada B1")
        assert await counts.after(gm.keys("enter")) >= {"grid", "roster", "log"}
        assert max(counts.drawn.values()) == 1
        assert 0 < counts.rows["grid"] < gm.app.screen.query_one("#grid").size.height // 2
        assert not counts.rows["header"]


async def test_unfolding_the_log_keeps_its_place(battle):
    async with board(battle, WIDE) as gm:
        for line in ("start blue", "move ada B1", "move p1 B3"):
            await gm.command(line)
        await gm.keys("4 up")
        for keys in ("", "6", "6"):
            await gm.keys(keys)
            assert "PAST: after step 2" in gm.lines[0]


async def test_a_new_theme_draws_every_pane(battle, counts):
    async with board(battle, WIDE) as gm:
        assert await counts.after(gm.keys("T")) == {pane.id for pane in gm.app.screen.query(Pane)}


@pytest.mark.parametrize(("game", "size"), [("battle", WIDE), ("war", (80, 24))])
async def test_no_pane_is_left_behind_by_any_key(request, game, size):
    """A pane that drew from a value that it is not bound to would differ from a drawing of everything."""
    keys = "up down up down left right tab enter enter escape escape 1 2 3 4 4 5 6 space m a f n u U z o v e x : ; b"
    chance = random.Random(1)
    async with board(request.getfixturevalue(game), size) as gm:
        screen = gm.app.screen
        for name in chance.choices(keys.split(), k=400):
            screen.press(key_of(name, " " if name == "space" else name if len(name) == 1 else None))
            assert screen.scene.panels == screen.scene.arrange(*size), name
