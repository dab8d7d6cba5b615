from tests.seat import board


async def test_a_letter_toggles_an_option_and_the_modifier_shows(battle):
    async with board(battle) as gm:
        await gm.command("start blue")
        await gm.keys("a o u")
        assert "unstable" in gm.prompt
        assert "[x]" in gm.text
        await gm.keys("escape")
        assert "unstable" in gm.prompt
        assert "[x]" not in gm.text


async def test_the_side_view_shows_the_cell_that_gives_the_cover(battle):
    async with board(battle) as gm:
        await gm.command("start blue")
        await gm.keys("v")
        assert "From the side" not in gm.text
        await gm.keys("v")
        assert "From the side" in gm.text
        assert sum("▒▒▒▒/" in line for line in gm.lines) == 2


async def test_overlays_come_in_turn(battle):
    async with board(battle) as gm:
        await gm.keys("O")
        assert "What Ada sees" in gm.prompt
        await gm.keys("O")
        assert "under fire in the open" in gm.prompt
        await gm.keys("O")
        assert "fire" not in gm.prompt


async def test_a_key_marks_all_who_have_yet_to_act(battle):
    async with board(battle) as gm:
        await gm.command("start blue")
        await gm.keys("* c")
        assert [gm.game.figures[key].posture for key in ("ada", "p1", "g1")] == ["crouching", "crouching", "standing"]


async def test_the_aftermath_is_offered_when_one_side_is_left(battle):
    async with board(battle) as gm:
        await gm.command("start blue")
        await gm.command("set figures.g1.status dead")
        assert "end of battle" not in gm.footer
        await gm.command("set figures.g2.status dead")
        assert "end of battle" in gm.footer
