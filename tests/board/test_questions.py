from tests.seat import board


async def test_a_soak_is_asked_once_and_y_answers_it(battle):
    async with board(battle) as gm:
        await gm.command("dice ada soak 9 1")
        await gm.command("damage ada 9")
        assert "Soak?" in gm.prompt
        await gm.keys("y")
        assert "Soak?" not in gm.prompt
        assert (gm.game.heroes["ada"].wounds, gm.game.heroes["ada"].bennies) == (0, 2)


async def test_always_stops_the_asking(battle):
    async with board(battle) as gm:
        await gm.command("damage ada 9")
        await gm.keys("A")
        await gm.command("damage ada 9")
        assert "Soak?" not in gm.prompt
        assert gm.game.heroes["ada"].wounds == 2


async def test_a_question_survives_a_restart_and_undo_cancels_it(battle):
    async with board(battle) as gm:
        await gm.command("damage ada 9")
        save = gm.app.session.path
    async with board(save) as gm:
        assert "Soak?" in gm.prompt
        await gm.keys("u")
        assert "Soak?" not in gm.prompt
        assert gm.game.heroes["ada"].wounds == 0


async def test_a_reroll_is_not_asked_and_b_spends_the_benny_afterwards(battle):
    async with board(battle) as gm:
        for line in ("start blue", "dice ada attack 2 2", "shoot ada g1"):
            await gm.command(line)
        assert not gm.game.save.pending
        await gm.command("dice ada attack 20 2")
        await gm.command("dice ada damage 20")
        await gm.keys("b enter")
        assert (gm.game.heroes["ada"].bennies, gm.game.figures["g1"].status) == (2, "down")
