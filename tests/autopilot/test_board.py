"""The autopilot by keys."""

import asyncio

import pytest

from core.views.log import seen
from tests.autopilot.fights import HALLS, ROUND_HALL, YARD
from tests.seat import board


@pytest.fixture
def written(tmp_path):
    def write(text):
        (path := tmp_path / "fight.toml").write_text(text)
        return path

    return write


async def test_the_plan_is_shown_and_enter_plays_it(written):
    async with board(written(YARD)) as gm:
        await gm.keys("A")
        assert all(words in gm.text for words in ("Autopilot: red", "The whole plan", "follow the dice"))
        await gm.keys("down")
        assert (gm.game.save.step, bool(gm.app.board.forecast.preview.line or gm.app.board.forecast.preview.path)) == (
            0,
            True,
        )
        await gm.keys("tab")
        assert "Autopilot: red" not in gm.text
        await gm.keys("tab enter")
        assert gm.game.save.rolls or gm.game.save.pending
        await gm.keys("u")
        assert not gm.game.save.rolls


async def test_a_simulation_fills_in_its_dialog_and_esc_ends_it(written):
    async with board(written(ROUND_HALL)) as gm:
        await gm.keys("%")
        simulation = gm.app.board.dialog.simulation
        assert "/1000" in gm.text
        async with asyncio.timeout(60):
            while "Wins" not in gm.text:
                await gm.pilot.pause(0.1)
        await gm.keys("escape")
        simulation.wait()
        assert (simulation.failure, gm.game.save.step) == (None, 0)


async def test_with_no_fight_the_key_says_so(written):
    async with board(written(HALLS)) as gm:
        await gm.keys("%")
        assert "nothing to simulate" in gm.prompt


async def test_a_game_against_the_board_is_saved_as_one():
    async with board() as player:
        await player.keys("b")
        sides = [item.label for item in player.app.screen._asking.items]
        await player.keys("down " * sides.index("Emberkin") + "enter enter")
        path = player.app.session.path
        await player.keys("escape escape")
        assert player.app.board.side == "dwarves"
    async with board(path) as player:
        squads = player.game.squads
        await player.keys("n")
        assert player.app.board.side == "dwarves"
        assert any(event.type == "order" for entry in player.app.session.log() for event in entry.events)
        assert "Autopilot" not in player.text, "the enemy's orders are its secret"
        await player.keys("u")
        assert (player.game.turn, player.game.squads) == (1, squads)


async def test_the_whole_plan_keeps_no_rows_for_odds():
    async with board("tutorial") as gm:
        await gm.keys("A")
        assert gm.lines[next(n for n, line in enumerate(gm.lines) if "follow the dice" in line) + 1].startswith("╰")


async def test_only_the_gm_is_told_that_the_autopilot_is_idle():
    async with board("tutorial") as gm:
        session = gm.app.session
        session.do("gm", "remove d1,d2,d3,d4")
        entry = session.do("gm", "auto c3")
        assert "auto.idle" in [event.says.key for event in entry.events]
        assert not seen(entry, "cadets", "cadets")
