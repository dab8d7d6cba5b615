import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.seat import board
from tui.panes.layout import Needs, Size, arrange

SIZES = {"zones": (91, 33), "grid": (0, 0), "roster": (70, 18)}
sizes = st.just((0, 0)) | st.tuples(st.integers(1, 200), st.integers(1, 80))


@pytest.mark.parametrize("lines", [10, 30, 38, 50])
def test_a_long_step_is_given_the_room_that_it_takes_when_wrapped(lines):
    needs = Needs(SIZES, lambda width: lines * 63 // width)
    log = arrange(Size(160, 44), "zones", "zones", "log", needs, False)["log"]
    assert log.height >= needs.log_height(log.width)


@given(
    st.builds(Size, st.integers(120, 200), st.integers(28, 60)),
    st.sampled_from(["zones", "grid", "roster", "log"]),
    st.sampled_from(["zones", "grid"]),
    st.fixed_dictionaries(dict.fromkeys(SIZES, sizes)),
    st.integers(0, 90),
    st.integers(0, 8),
)
def test_four_panes_share_a_large_screen_exactly(room, in_use, chart, wanted, lines, lent):
    boxes = arrange(room, in_use, chart, "log", Needs(wanted, lambda _: lines), False, lent).values()
    cells = [(box.x + x, box.y + y) for box in boxes for x in range(box.width) for y in range(box.height)]
    assert [box.height > 0 for box in boxes] == [True] * 4
    assert sorted(cells) == [(x, y) for x in range(room[0]) for y in range(room[1] - lent)]


async def test_a_large_board_has_large_cells_skill_dice_and_one_line_for_no_map():
    async with board("hangar-breach", size=(160, 48)) as gm:
        assert "1 Zones · This game has no zone map." in gm.lines[1]
        assert "3 Hangar Nine" in gm.lines[2]
        assert "A   B   C" in gm.text
        assert "Shooting d10 · Fighting d6" in gm.text
        assert not re.search(r"d\d +\w+ \d +[A-V]\d", gm.text), "a label looks like a die"


def test_a_long_roster_gets_the_rows_that_the_map_leaves():
    needs = Needs({"zones": (0, 0), "grid": (69, 15), "roster": (60, 30)}, lambda _: 3)
    boxes = arrange(Size(160, 44), "grid", "grid", "log", needs, False)
    assert (boxes["grid"].height, boxes["roster"].height) == (31, 44)


def test_a_roster_with_no_room_gives_way_to_the_map():
    needs = Needs({"zones": (0, 0), "grid": (75, 16), "roster": (60, 50)}, lambda _: 0)
    assert arrange(Size(80, 20), "grid", "grid", "roster", needs, False)["grid"].height >= 18


async def test_a_long_prompt_covers_no_pane_and_does_not_give_its_rows_back_at_a_step():
    async with board("scarlet-forges") as gm:
        tops = []
        for key in ["right", "down", "left", "up", "right", "right", "down", "left"]:
            await gm.keys(key)
            tops.append(gm.app.screen.prompt_canvas.region.y)
            assert gm.lines[tops[-1] - 1].startswith("╰")
        assert tops == sorted(tops, reverse=True)
        assert tops[-1] < 21


async def test_a_side_is_told_when_the_turn_is_the_enemys():
    async with board("hangar-breach") as gm:
        await gm.keys("n enter")
        prompts = []
        for _ in gm.game.sides:
            await gm.keys("V")
            prompts.append(gm.prompt)
        assert sum("yet to act" in each for each in prompts) == 1
        assert any("now acting: " in each for each in prompts)
