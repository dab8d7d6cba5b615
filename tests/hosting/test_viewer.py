import asyncio
import json
import re

import pytest

from core.language.language import Language
from core.model.errors import Refusal
from core.model.seats import seats
from core.session.session import Session
from core.store.bundled import bundled_scenarios
from tests.benchmarks import worlds
from tests.seat import board
from tui.board.scene.scene import Scene
from tui.draw.lines import text_of
from tui.hosting import limits
from tui.hosting.seat import ansi
from tui.hosting.table import Table
from tui.hosting.terminal import Screen
from tui.kit.rows import compose, whole

EN = Language("en")


class FakeTerminal:
    """As much of a terminal as the frames use."""

    def __init__(self, table, seat, size=(80, 24), lang=EN, colours=256, touch=False):
        self.table, self.writes, self.closed = table, [], False
        self.guest = table.sit(seats(table.session.game)[seat], self, Screen(*size, lang, colours, touch=touch))

    def write(self, data):
        self.writes.append(data)

    def close(self, parting=""):
        self.closed, self.parting = True, parting

    async def type(self, text):
        self.guest.feed(text.encode())
        await self.table.scheduler.settled()

    @property
    def lines(self):
        since_cleared = re.sub(r"\x1b\[[\d;]*m", "", b"".join(self.writes).decode().rpartition("\x1b[2J")[2])
        rows = {}
        for y, x, text in re.findall(r"\x1b\[(\d+)(?:;(\d+))?H([^\x1b]*)", since_cleared):
            row, left = rows.get(y, ""), int(x or 1) - 1
            rows[y] = row[:left] + text + row[left + len(text) :]
        return list(rows.values())

    @property
    def text(self):
        return "\n".join(self.lines)


@pytest.fixture
async def table(tmp_path):
    world = worlds.battle(12, 8, 6) | {"table": {"orders": "direct"}}
    with Session.start(worlds.written(world, tmp_path / "battle.toml"), None, 1) as session:
        session.do("gm", "start blue")
        table = Table(session, seat_gm=None)
        yield table
        table.close()


async def play(table, *lines):
    for line in lines:
        table.session.do("gm", line)
    await table.scheduler.settled()


@pytest.mark.parametrize(
    ("game", "size", "keys"), [("hangar-breach", (80, 24), "?"), ("scarlet-forges", (160, 48), "enter")]
)
async def test_a_frame_is_what_textual_paints_of_the_same_scene(game, size, keys):
    async with board(game, size) as gm:
        for key in ("", keys):
            await gm.keys(key)
            rows = compose(gm.app.screen.scene.panels, gm.app.look.theme, *size)
            assert [text_of(whole(row)) for row in rows] == gm.lines


async def test_a_step_sends_the_changed_lines_and_only_after_the_gm_has_had_it(table):
    blue = FakeTerminal(table, "blue")
    await play(table)
    table.session.do("gm", "next")
    assert len(blue.writes) == 1
    await play(table)
    first, changes = blue.writes
    assert first.startswith(ansi.ENTER)
    assert 0 < len(set(re.findall(rb"\x1b\[(\d+)(?:;\d+)?H", changes))) < 24
    assert [len(line) for line in blue.lines] == [80] * 24


async def test_a_step_that_a_seat_cannot_see_sends_it_nothing(table):
    blue, red = FakeTerminal(table, "blue"), FakeTerminal(table, "red")
    await play(table)
    await play(table, "tell red the password is swordfish")
    assert "swordfish" in red.text
    assert len(blue.writes) == 1


async def test_each_depth_of_colour_gets_its_own_codes(table):
    terminals = [FakeTerminal(table, "public", colours=colours) for colours in (256, 16, 0)]
    await play(table)
    rich, plain, none = (set(b";".join(re.findall(rb"\[([\d;]+)m", each.writes[0])).split(b";")) for each in terminals)
    assert b"38" in rich
    assert b"38" not in plain
    assert max(map(int, plain)) > 30 > max(map(int, none))


async def test_a_player_types_speaks_and_leaves_with_his_terminal_restored(table):
    blue, red = FakeTerminal(table, "blue"), FakeTerminal(table, "red")
    await blue.type(":say привет [/]\r")
    assert "привет [/]" in red.text
    await blue.type(":")
    await blue.type("\x1b")
    await asyncio.sleep(0.1)
    await blue.type("q")
    assert blue.closed
    assert ansi.LEAVE in blue.writes[-1]
    assert table.present() == {"red": 1}


async def test_a_click_on_the_footer_presses_its_key(table):
    blue = FakeTerminal(table, "blue")
    await play(table)
    before = blue.text
    await blue.type(f"\x1b[<0;{blue.lines[-1].index('?') + 1};24M")
    clicked = blue.text
    other = FakeTerminal(table, "blue")
    await other.type("?")
    assert before != clicked == other.text


async def test_a_stalled_viewer_gets_nothing_and_then_one_whole_frame(table):
    stalled, reading = FakeTerminal(table, "public"), FakeTerminal(table, "public")
    await play(table)
    stalled.guest.pause()
    for _ in range(3):
        await play(table, "next")
    assert (len(stalled.writes), len(reading.writes)) == (1, 4)
    stalled.guest.resume()
    await play(table)
    assert (len(stalled.writes), len(reading.writes)) == (2, 4)
    assert stalled.text == reading.text


async def test_spectators_share_frames_and_odd_sizes_fall_back_on_stock_ones(table):
    twins = FakeTerminal(table, "public"), FakeTerminal(table, "public")
    odd = [FakeTerminal(table, "public", (81 + n, 25)) for n in range(30)]
    await play(table)
    await play(table, "next")
    assert twins[0].writes[-1] is twins[1].writes[-1]
    assert len({each.text for each in odd}) == limits.SPECTATOR_SIZES


@pytest.mark.parametrize("seat", ["blue", "public"])
async def test_a_window_is_drawn_again_at_its_new_size_within_the_limits(table, seat):
    terminal = FakeTerminal(table, seat)
    for asked, drawn in (((100, 30), (100, 30)), ((9999, 9999), limits.MOST_WINDOW), ((1, 1), limits.LEAST_WINDOW)):
        terminal.guest.resize(*asked)
        await asyncio.sleep(0.15)
        await play(table)
        assert [len(line) for line in terminal.lines] == [drawn[0]] * drawn[1]


async def test_a_fault_ends_one_viewer_and_tells_him_no_more_than_that(table, monkeypatch):
    blue, red = FakeTerminal(table, "blue", (81, 24)), FakeTerminal(table, "red")
    await play(table)
    arrange = Scene.arrange
    monkeypatch.setattr(Scene, "arrange", lambda it, w, h, keyless: {}["the seed"] if w == 81 else arrange(it, w, h))
    await play(table, "next")
    assert blue.writes[-1].endswith(ansi.LEAVE)
    assert blue.parting == EN("viewer.failed")
    assert (blue.closed, red.closed, len(red.writes)) == (True, False, 2)


async def test_limits_get_a_refusal(table):
    terminals = [FakeTerminal(table, "blue") for _ in range(limits.PER_SEAT)]
    with pytest.raises(Refusal, match="seat-full"):
        FakeTerminal(table, "blue")
    await terminals[0].type("j" * (limits.WAITING_KEYS + 1))
    assert terminals[0].parting == EN("viewer.flooded")

    red = seats(table.session.game)["red"]
    assert table.order(red, "say " + "a" * 600, EN) == (1, EN("viewer.too-long", most=limits.LINE_LENGTH))
    assert "figures" in json.loads(table.order(red, "view", EN)[1])
    assert (1, EN("viewer.too-fast")) in [table.order(red, "undo", EN) for _ in range(100)]


async def test_a_dropped_seat_is_told_and_the_watchers_hear_of_it(table):
    heard = []
    table.watch(lambda: heard.append(table.present()))
    blue, _ = FakeTerminal(table, "blue"), FakeTerminal(table, "public")
    await play(table)
    table.drop("blue")
    await play(table)
    assert blue.closed
    assert heard == [{"blue": 1, "public": 1}, {"public": 1}]


async def test_a_player_is_told_of_an_undo(table):
    blue = FakeTerminal(table, "blue", (160, 48))
    await play(table, "next")
    await play(table, "undo")
    assert EN("seat.step-undone") in blue.text


async def test_spectators_see_a_sides_name_where_a_player_has_an_enemys_number():
    table = Table(Session.start(bundled_scenarios()["scarlet-forges"], None, 1), seat_gm=None)
    await play(table, "place horde crossing")
    public, dwarves = (FakeTerminal(table, seat, (200, 50)) for seat in ("public", "dwarves"))
    await play(table)
    assert ("enemy-" in dwarves.text, "enemy-" in public.text) == (True, False)
    table.close()
    assert table.session.outlooks.view("public", EN).glimpses


async def test_a_spectator_is_offered_no_keys(table):
    public = FakeTerminal(table, "public")
    await play(table)
    assert "quit" not in public.text


async def test_a_paste_goes_in_whole_as_plain_text_or_not_at_all(table):
    blue = FakeTerminal(table, "blue")
    await blue.type(f":\x1b[200~say {'a' * 496} b\x1b[201~")
    assert EN("viewer.too-long", most=limits.LINE_LENGTH) in blue.text
    await blue.type("\x1b[200~say a\x1b[31m\n\x1b[201~\r")
    assert "say a [31m" in [entry.command for entry in table.session.log()]
