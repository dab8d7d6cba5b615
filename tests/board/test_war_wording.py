from core.language.language import Language
from core.model.phrase import Name, say
from core.views.sheets import sheet
from tests.board.test_company import Desk
from tests.seat import board
from tests.table import Table
from tests.views.test_headlines import events, lines, played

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
    assert last.endswith(". A rout for levy (W8)")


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
        assert len({line.index(" has ") for line in rows(gm)}) == 1


def rows(gm):
    return [line for line in gm.lines if ", worth " in line]


async def test_the_craft_form_opens_on_the_recipe_and_tells_of_the_rest(tmp_path):
    async with board(road(tmp_path)) as gm:
        await gm.keys("c")
        form = gm.app.board.dialog
        assert form.fields[form.at].param.name == "recipe"
        assert "coil" in gm.text
        assert "anvil (e)" in gm.text


async def test_a_new_squads_form_lists_its_sides_recruits_and_the_squad_gets_a_name():
    async with board("scarlet-forges", size=(120, 36)) as gm:
        await gm.command("set sides.orcs.reserve 50")
        await gm.type("/muster")
        await gm.keys("enter")
        form = gm.app.board.dialog
        for side in ("dwarves", "orcs"):
            assert form.fields[0].text == side
            assert [each.counted for each in form.fields if each.counted] == gm.game.sides[side].recruits
            assert "worth 1 goblin" in gm.text or side == "dwarves"
            await gm.keys("right" if side == "dwarves" else "down 5 enter")
        assert gm.game.squads["orcs-levy"].troops == {"goblin": 5}
        assert gm.app.board.view.squads["orcs-levy"].name == "Ashfangs 1"


async def test_a_search_says_that_nothing_matches(war):
    async with board(war) as gm:
        await gm.type("/zzz")
        assert "Nothing matches." in gm.text


async def test_the_second_fronts_question_names_the_troops(war):
    war.write_text(war.read_text().replace("goblins = 2", 'goblins = 2, name = "spearman"'))
    async with board(war) as gm:
        for line in ("place levy field", "spawn spear 9 at=camp side=south id=band", "engage levy pikes"):
            await gm.command(line)
        await gm.command("engage band pikes")
        assert "spearman ×10, bow ×5" in gm.prompt


async def test_a_squad_that_has_lost_more_tokens_than_it_has_is_given_no_other_number(war):
    async with board(war) as gm:
        await gm.command("set squads.pikes.fatigue 90")
        assert "every token lost" in gm.prompt


def test_a_short_log_keeps_a_rounds_result_ahead_of_who_came_into_sight():
    dice = "dice hammers battle 20 1; dice horde battle 1; dice horde morale 1"
    dwarves = Desk(
        played("scarlet-forges", f"march hammers crossing; engage hammers horde; {dice}; round hammers"), "dwarves"
    )
    assert "Old Mine" in dwarves.pane("log")
    short = dwarves.pane("log", height=3)
    assert "Hammers win a round" in short
    assert "Old Mine" not in short


def test_a_headline_leaves_out_a_recovery_of_nothing():
    pikes = Name("pikes", "Pikes", "north")
    told = [
        lines(events(say("war.beaten", squad=pikes), say("war.recovers", squad=pikes, n=n, loss=9))) for n in (0, 2)
    ]
    assert ["recover" in " ".join(each) for each in told] == [False, True]


def test_a_russian_verb_agrees_with_the_list_after_it():
    for key, one, many in [
        ("digest.control", "переходит", "переходят"),
        ("react.would-withdraw", "получит", "получат"),
        ("feat.would-meet", "нанесёт", "нанесут"),
        ("feat.would-counter", "контратакует", "контратакуют"),
    ]:
        for names, verb in ((["Двор"], one), (["Двор", "Торг"], many)):
            assert f"{verb}:" in Language("ru")(key, side="Клан", zones=names, figures=names)
