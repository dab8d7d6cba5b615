from textual import events

from tests.seat import board


async def test_tab_completes_and_the_grammar_shows(war):
    async with board(war) as gm:
        await gm.type(":marc")
        await gm.keys("tab l tab")
        assert gm.footer == ":march levy"
        assert "march SQUAD ZONE…" in gm.prompt
        await gm.keys("f tab tab")
        assert gm.footer == ":march levy field"


async def test_a_refused_line_stays_to_be_put_right(war):
    async with board(war) as gm:
        await gm.command("slep pikes")
        assert "Did you mean “sleep”?" in gm.prompt
        await gm.keys("home right right e enter")
        assert gm.game.squads["pikes"].status == "asleep"


async def test_lines_are_remembered_in_the_next_game(war):
    async with board(war) as gm:
        await gm.command("turn 2")
    async with board(war) as gm:
        await gm.keys(": up enter")
        assert "turn 3" in gm.lines[0]


async def test_pasted_text_is_never_taken_for_keys(war):
    async with board(war) as gm:
        gm.app.post_message(events.Paste("note quiet \x1b[2J night\n"))
        await gm.keys("enter")
        assert "Note: quiet [2J night" in gm.text
