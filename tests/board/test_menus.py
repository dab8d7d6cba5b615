"""The piece's menu, the search, and the list to tick."""

import pytest

from core.session.session import Session
from tests.board.test_company import Desk
from tests.seat import board
from tui.board.editor.catalogue import open_record

GRENADE = """
weapons.bomb = { damage = "3d6", range = [6, 9, 12], blast = "medium" }
figures.g3 = { sheet = "guard", side = "red", at = "J4" }
figures.g4 = { sheet = "guard", side = "red", at = "K5" }
"""


@pytest.fixture
def grenade(battle):
    battle.write_text(battle.read_text("utf-8").replace('"bow", "knife"', '"bomb"') + GRENADE, "utf-8")
    return battle


async def throw(gm):
    for line in ("start blue", "dice ada attack 20", "shoot ada J5 weapon=bomb"):
        await gm.command(line)


def listed(gm):
    return {item.alias: item for item in gm.app.board.dialog.items}


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ("enter", "all"),
        ("y", "all"),
        ("n", "none"),
        ("space down space enter", "only"),
        ("escape o space enter", "only"),
    ],
)
async def test_a_question_about_several_opens_as_a_list_to_tick(grenade, keys, line):
    async with board(grenade) as gm:
        await throw(gm)
        assert gm.text.count("[x]") == 3
        await gm.keys(keys)
        assert (gm.app.board.view.question, gm.app.board.dialog) == (None, None)
        dived = [key for key in gm.game.save.rolls if key.endswith(" dive")]
        assert len(dived) == {"all": 3, "none": 0, "only": 3 - keys.count("space")}[line]


async def test_the_boards_keys_work_from_the_list(grenade):
    async with board(grenade) as gm:
        await throw(gm)
        await gm.keys("u")
        assert (gm.app.board.view.question, gm.app.board.dialog) == (None, None)
        await gm.command("shoot ada J5 weapon=bomb")
        await gm.keys("space A")
        assert sorted(gm.game.save.policies.values()) == ["no", "yes", "yes"]
        assert not gm.app.board.view.question


def test_a_player_ticks_his_own_pieces_and_no_others(grenade):
    owners = 'players.ann = { side = "red", owns = ["g2", "g3"] }\nplayers.bob = { side = "red", owns = ["g4"] }\n'
    grenade.write_text(grenade.read_text("utf-8") + owners, "utf-8")
    session = Session.play(str(grenade), seed=1)
    gm, ann, bob, blue = (Desk(session, seat) for seat in ("gm", "ann", "bob", "blue"))
    for line in ("start blue", "dice ada attack 20", "shoot ada J5 weapon=bomb"):
        assert gm.board.give(line)
    assert sorted(ann.board.dialog.pieces) == ["g2", "g3"]
    assert (bob.board.dialog, blue.board.view.question) == (None, None)
    assert not bob.board.give("answer g2 dive all")
    assert not ann.board.give("answer g2 dive only g4")
    ann.keys("space enter")
    assert (gm.board.dialog, bob.board.view.question.who) == (None, "g4")
    bob.keys("n")
    assert len([key for key in session.game.save.rolls if key.endswith(" dive")]) == 1
    session.close()


async def test_the_menu_has_what_can_be_done_and_the_search_says_why_not_the_rest(battle):
    async with board(battle) as gm:
        await gm.command("start blue")
        await gm.keys("enter")
        menu = listed(gm)
        assert {"move", "shoot", "next"} <= menu.keys()
        assert not {"stand", "escape", "start"} & menu.keys()
        assert not any(item.greyed for item in menu.values())
        await gm.keys("/")
        await gm.type("stand")
        assert listed(gm)["stand"].greyed
        assert listed(gm)["stand"].about[:20] in gm.text


async def test_a_game_with_no_war_shows_nothing_of_it(battle, war):
    for game, has_war in ((battle, False), (war, True)):
        async with board(game, size=(120, 40)) as gm:
            await gm.keys("tab i")
            sheet = gm.text
            await gm.keys("escape ?")
            manual = "".join(part.text for line in gm.app.board.dialog.draw(100, 9999) for part in line)
            await gm.keys("escape /")
            searched = listed(gm)
            open_record(gm.app.board, "troops")
            keys = [field.key for field in gm.app.board.dialog.fields]
            found = ["goblin" in sheet, " stakes" in manual, "link" in searched, "goblins" in keys, "line" in keys]
            assert found == [has_war] * 5


@pytest.mark.parametrize("tests", [True, False])
async def test_the_search_has_tests_and_support_only_where_they_are_played(battle, tests):
    async with board(battle) as gm:
        for line in (f"set rules.tests_and_support {str(tests).lower()}", "start blue"):
            await gm.command(line)
        await gm.keys("/")
        assert "shoot" in listed(gm)
        assert ("challenge" in listed(gm), "support" in listed(gm)) == (tests, tests)


@pytest.mark.parametrize("game", ["salt-crypt", "scarlet-forges"])
async def test_the_gms_hand_shows_all_its_keys_under_the_map_of_a_small_window(game):
    async with board(game) as gm:
        await gm.command("note " + "Long news. " * 12)
        await gm.type(";")
        assert gm.app.screen.scene.panels["dialog"].box.y >= 9
        assert all(label in gm.text for label in ("i Import", "e Effect", "S In secret"))
        assert all(label in gm.text for label in ("s Bring in", "= Set", "A Usual answers", "Autopilot for"))
