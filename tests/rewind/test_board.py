from tests.seat import board


async def test_the_log_shows_the_past_which_takes_no_orders(yard):
    async with board(yard) as gm:
        for line in ("start crew", "move kay B1", "move kay C1"):
            await gm.command(line)
        await gm.keys("4 up up")
        assert "PAST: after step 2" in gm.lines[0]
        assert "#2" in gm.text
        for key in "nmu":
            await gm.keys(key)
            assert "takes no orders" in gm.prompt
        assert gm.game.save.step == 3
        await gm.keys("escape")
        assert "PAST" not in gm.lines[0]
        await gm.keys("u")
        assert gm.game.save.step == 2


async def test_a_step_is_amended_from_the_log(yard):
    async with board(yard) as gm:
        for line in ("start crew", "move kay B1", "crouch kay"):
            await gm.command(line)
        await gm.keys("4 up up e backspace 2")
        assert "figures.kay.at: B1 → B2" in gm.text
        await gm.keys("enter")
        assert (gm.game.figures["kay"].at, gm.game.figures["kay"].posture) == ("B2", "crouching")
        assert "PAST" not in gm.lines[0]


async def test_standing_answers_are_listed_and_taken_back(yard):
    async with board(yard) as gm:
        await gm.command("policy kay soak yes")
        await gm.keys("; A")
        assert "take it back" in gm.footer
        await gm.keys("enter")
        assert gm.game.save.policies == {"kay soak": "ask"}
        assert "no standing answers" in gm.prompt
