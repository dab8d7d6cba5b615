import pytest

from core.store.library import home
from tests.seat import board
from tests.sizes import LONG_RUN
from tui.board.actions import ACTIONS
from tui.draw.theme import theme_names

TITLES = ("1 Zones", "2 Squads", "3 Grid", "4 Dice")


@pytest.mark.parametrize(("size", "panes"), [((120, 32), 3), ((80, 24), 2), ((43, 16), 2)])
async def test_as_many_panes_as_fit(war, size, panes):
    async with board(war, size=size) as gm:
        assert sum(f"╭─ {title}" in gm.text for title in TITLES) == panes
        assert gm.footer.endswith("? help")
        await gm.keys("2 z")
        assert [title for title in TITLES if f"╭─ {title}" in gm.text] == ["2 Squads"]


async def test_enter_on_a_log_line_opens_its_rule(war):
    async with board(war) as gm:
        await gm.keys("m enter 4 enter")
        assert "How it came about" in gm.text
        assert "Pace" in gm.text


async def test_the_log_scrolls_back_through_a_reopened_game(war):
    async with board(war) as gm:
        for n in range(20):
            await gm.command(f"note number-{n}-")
        save = gm.app.session.path
    async with board(save) as gm:
        assert "number-0-" not in gm.text
        await gm.keys("4" + " pageup" * 10)
        assert "number-0-" in gm.text


async def test_home_and_end_go_to_the_ends_of_the_log(war):
    async with board(war) as gm:
        for n in range(20):
            await gm.command(f"note number-{n}-")
        await gm.keys("4 home")
        assert "number-0-" in gm.text and "number-19-" not in gm.text
        await gm.keys("end")
        assert "number-19-" in gm.text and "number-0-" not in gm.text


async def test_home_goes_back_through_a_long_log_by_leaps(war, monkeypatch):
    monkeypatch.setattr("tui.board.controls.logbook.LONGEST_LEAP", 12)
    async with board(war) as gm:
        for n in range(20):
            await gm.command(f"note number-{n}-")
        await gm.keys("4 home")
        assert "as it was after step 9." in gm.text
        await gm.keys("home home")
        assert "number-0-" in gm.text


async def test_the_keys_work_on_a_russian_layout(war):
    async with board(war, lang="ru") as gm:
        await gm.keys("т")
        assert "ход 2" in gm.lines[0]
        await gm.keys("г ,")
        assert "ход 1" in gm.lines[0]
        assert "Справка" in gm.text


async def test_the_language_changes_the_old_log_too(war):
    async with board(war) as gm:
        await gm.command("note hello")
        await gm.keys("L")
        assert "Заметка: hello" in gm.text


async def test_keys_can_be_rebound_and_a_wrong_id_is_named(war):
    (home() / "keys.toml").write_text('turn = "m"\nmarhc = "g"\n')
    async with board(war) as gm:
        assert "Did you mean “march”?" in gm.prompt
        await gm.keys("m")
        assert "turn 2" in gm.lines[0]


async def test_the_theme_is_remembered(war):
    async with board(war) as gm:
        await gm.keys("T")
    async with board(war) as gm:
        assert gm.app.theme == theme_names()[1]


async def test_the_ascii_theme_is_ascii(war, battle):
    for game in (war, battle):
        async with board(game, size=(120, 32), theme="ascii") as gm:
            for keys in ("", "n enter m", "escape enter", "escape ?"):
                await gm.keys(keys)
                assert {char for char in gm.text if not char.isascii()} == set()


async def test_a_name_that_looks_like_markup_stays_text(war):
    async with board(war) as gm:
        await gm.command('set squads.pikes.name "Orcs [/]"')
        await gm.keys("enter")
        assert "─ Orcs [/] ─" in gm.text


@pytest.mark.parametrize("game", ["war", "battle"])
@pytest.mark.parametrize("size", [(80, 24), (20, 6)])
async def test_every_key_can_be_pressed_at_any_time(request, game, size):
    keys = [action.keys[0] for action in ACTIONS if action.keys and action.id not in ("quit", "games", "table")]
    async with board(request.getfixturevalue(game), size=size) as gm:
        await gm.keys(" ".join(f"{key} down enter enter escape escape" for key in keys * (2 if LONG_RUN else 1)))
        assert gm.app.is_running
        assert gm.game.save.step > 0


async def test_a_hand_edit_shows_on_the_open_board(war):
    async with board(war) as gm:
        path = gm.app.session.path
        path.write_text(path.read_text("utf-8").replace('"Pikes"', '"Halberds"'), "utf-8")
        gm.app.board.poll()
        await gm.keys("")
        assert "Halberds" in gm.text


async def test_a_game_that_cannot_be_saved_is_offered_another_place(war, tmp_path):
    async with board(war) as gm:
        folder = gm.app.session.path.parent
        folder.rename(folder.with_name("gone"))
        folder.write_text("in the way")
        await gm.keys("n")
        assert "NOT SAVED" in gm.lines[0]
        await gm.keys("q ctrl+u")
        await gm.type(str(tmp_path / "rescued.toml"))
        await gm.keys("enter")
    async with board(tmp_path / "rescued.toml") as gm:
        assert "turn 2" in gm.lines[0]


async def test_the_start_screen_starts_a_scenario_and_then_offers_to_carry_it_on():
    async with board() as gm:
        assert "Carry on" not in gm.text
        await gm.keys("enter")
        await gm.command("note first evening")
        await gm.keys("G")
        assert "Carry on" in gm.text
        await gm.keys("enter")
        assert "first evening" in gm.text


async def test_no_color_leaves_the_terminals_own_colours(war, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with board(war) as gm:
        styles = {part.style for strip in gm.app.screen._compositor.render_strips() for part in strip if part.style}
        assert {colour.name for style in styles for colour in (style.color, style.bgcolor) if colour} == {"default"}
