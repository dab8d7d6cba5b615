from core.text.language import Language
from core.views.sheets import sheet
from tests.seat import board
from tests.table import Table

ROAD = """
sides = { north = { reserve = 30, entry = ["a"] }, south = {} }
troops = { spear = { goblins = 2, tags = ["dwarf", "medic"] }, bow = {} }
zones = { a = {}, b = {}, c = {}, d = {}, e = {}, nook = {} }
passages = [
    { between = ["a", "b"] }, { between = ["b", "c"] }, { between = ["c", "d"] }, { between = ["d", "e"] },
    { between = ["c", "nook"] },
]
squads.pikes = { name = { en = "Pikes", ru = "Пики" }, side = "north", zone = "a", troops = { spear = 20, bow = 4 } }
squads.levy = { side = "south", zone = "nook", troops = { spear = 20 } }
recipes.rope = { skill = "repair", item = "coil" }
recipes.anvil = { skill = "repair", item = "anvil", zones = ["e"] }
"""


def road(tmp_path):
    (tmp_path / "road.toml").write_text(ROAD, "utf-8")
    return tmp_path / "road.toml"


def test_news_follows_the_march_and_is_net():
    assert [event.type for event in Table(ROAD).do("march pikes c").events] == ["marches", "sighted", "sighted"]
    assert [event.type for event in Table(ROAD).do("march pikes e").events] == ["marches"]


def test_a_second_front_is_not_sighted_by_those_who_fight_it():
    table = Table(ROAD, "squads.pikes.zone = 'c'\nsquads.mob = { side = 'south', zone = 'd', troops.spear = 9 }")
    table.do("engage levy pikes; answer pikes split spear=5; engage mob pikes")
    assert table.game.squads["pikes-2"].name == {"en": "Pikes 2", "ru": "Пики 2"}
    assert "sighted" not in table.log


def test_a_round_ends_with_its_upshot():
    table = Table(ROAD, "squads.pikes.zone = 'c'\nsquads.levy.zone = 'd'").do("engage pikes levy")
    table.do("dice pikes battle 3; dice levy battle 1; dice levy morale 1; round pikes")
    last = table.log.splitlines()[-1]
    assert last.startswith("Round to Pikes. Losses: Pikes ")
    assert last.endswith(". levy gives way (W8)")


def test_a_plain_roll_names_its_dice_once():
    assert Table(ROAD).do("roll 2d6").log.startswith("Roll: 2d6 [")


def test_hunger_names_its_side():
    assert "south, out of supply: levy (hunger 1)" in Table(ROAD).do("turn").log


def test_a_sheet_glosses_its_tags():
    standing = sheet(Table(ROAD).game, Language("ru"), "spear").standing
    assert "лекарь" in standing
    assert "dwarf" not in standing


async def test_the_recruit_form_shows_the_reserve_and_keeps_its_columns(tmp_path):
    async with board(road(tmp_path)) as gm:
        await gm.keys("e")
        assert "30 goblins in reserve" in gm.text
        await gm.keys("1 2")
        assert len({line.index(" in the squad") - len(line.split(" in the")[0].split()[-1]) for line in rows(gm)}) == 1


def rows(gm):
    return [line for line in gm.lines if " in the squad" in line]


async def test_the_craft_form_opens_on_the_recipe_and_tells_of_the_rest(tmp_path):
    async with board(road(tmp_path)) as gm:
        await gm.keys("c")
        form = gm.app.screen._dialog
        assert form.fields[form.at].param.name == "recipe"
        assert "coil" in gm.text
        assert "anvil (e)" in gm.text
