import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.check.game import checked
from core.check.schema import tables_of
from core.gm.world.terrain import rectangles
from core.model.base import Named
from core.model.cell import Cell, area_named, cells_in
from core.model.game import TABLES
from core.rules.characters.bestiary import all_sheets, bestiary
from core.views.fog import known
from tests.table import Table

WORLD = """
passages = [{ between = ["gate", "hall"] }, { between = ["hall", "vault"], secret = true }]
sides = { red = {}, blue = { unknown = ["vault"] } }
zones = { gate = {}, hall = {}, vault = {} }
troops.orc = { weapons = ["claws"] }
heroes.kay = {}
weapons.claws = { damage = "str+d12" }
traps.pit = { zone = "vault" }
squads.horde = { side = "red", zone = "hall", troops = { orc = 30 } }
squads.guard = { side = "blue", zone = "gate", troops = { orc = 30 }, heroes = ["kay"] }
maps.yard = { heights = "......\\n......\\n.....#" }
battle = { map = "yard" }
figures.o1 = { sheet = "orc", side = "blue", at = "A1" }
"""
FIGHT = 'skirmishes = [{ attacker = "horde", defender = "guard", token_worth = 3 }]'


def after(script, *more):
    table = Table(WORLD, *more).do(script)
    checked(tables_of(table.game))
    return table.game


def test_trolls_spread_out_and_the_games_own_weapon_stays():
    game = after("spawn тролль 2 at=A1 side=red; spawn troll at=A1 side=red")
    assert [*game.figures] == ["o1", "troll1", "troll2", "troll3"]
    assert game.weapons["claws"].damage == "str+d12"
    assert "tree-trunk" in game.weapons


def test_every_bundled_sheet_makes_a_sound_squad():
    sheets = all_sheets(bestiary())
    game = after(";".join(f"spawn {key} at=vault side=red" for key in sheets))
    assert len(game.squads) == len(sheets) + 2


def test_a_hidden_newcomer_is_a_secret_until_revealed():
    table = Table(WORLD).do("spawn troll at=E1 side=red id=t hidden")
    assert "troll" not in msgspec.json.encode(known(table.game, "blue")).decode()
    assert not any(event.public or "blue" in event.seen_by for event in table.events)
    assert "t" in known(table.do("reveal t to=blue").game, "blue").figures


def test_a_side_learns_what_is_revealed():
    ours = known(after("reveal pit to=blue; reveal hall vault to=blue"), "blue")
    assert ("pit" in ours.traps, "vault" in ours.zones, len(ours.passages)) == (True, True, 2)


def test_link_makes_and_places_zones_and_keeps_a_secret_wing_secret():
    game = after('link vault "Old Mill" pond')
    assert game.zones["old-mill"].name == "Old Mill"
    assert len({zone.at for zone in game.zones.values()}) == 5
    assert "pond" not in known(game, "blue").zones


@pytest.mark.parametrize("line", ["close gate hall", "unlink gate hall", "remove horde", "place horde vault"])
def test_a_skirmish_ends_with_what_it_needs(line):
    assert not after(line, FIGHT).skirmishes


def test_a_zone_takes_its_passages_and_traps_with_it():
    game = after("remove vault")
    assert (len(game.passages), game.traps, game.sides["blue"].unknown) == (1, {}, [])


def test_a_side_goes_after_its_squads():
    assert [*after("remove horde,red,kay").sides] == ["blue"]


def test_heroes_and_traps_are_placed():
    game = after("place kay C2; place kay vault; place pit gate")
    assert (game.figures["kay"].at, game.squads["kay-2"].zone, game.traps["pit"].zone) == ("C2", "vault", "gate")


def test_terrain_keeps_its_lists_tidy():
    yard = after("terrain B1:C2 rough; terrain D1,D2 rough cover=2; terrain F3 clear; terrain E1 height=3").maps["yard"]
    assert (yard.rough, yard.medium_cover) == (["B1:D2"], ["D1:D2"])
    assert yard.heights.split() == ["....3.", "......", "......"]


@given(st.sets(st.builds(Cell, st.integers(0, 5), st.integers(0, 5))))
def test_rectangles_hold_each_cell_once(cells):
    areas = rectangles(cells)
    assert cells_in(areas) == cells
    assert sum(len(area_named(area)) for area in areas) == len(cells)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("spawn trol1 at=B1 side=red", "troll"),
        ("spawn troll at=Z9 side=red", "Z9"),
        ("spawn troll 40 at=B1 side=red", "only 16"),
        ("spawn troll at=B1 side=red id=kay", "in use"),
        ("spawn troll", "at="),
        ("remove hall", "squads.horde.zone"),
        ("remove claws", "troops.orc.weapons"),
        ("remove yard", "battle.map"),
        ("terrain A1:B2 wall", "o1"),
        ("terrain A1:Z9 rough", "Z9"),
        ("link gate gate", "itself"),
        ("open gate vault", "link gate vault"),
        ("reveal gate to=red", "no secret"),
    ],
)
def test_bad_input_is_refused_with_its_cause(line, cause):
    assert cause in Table(WORLD).refuses(line)


def write_notes(value):
    """On every record that has the key, however deep it lies."""
    if isinstance(value, msgspec.Struct):
        if "gm_notes" in value.__struct_fields__:
            value.gm_notes = "TREASON"
        value = msgspec.structs.astuple(value)
    if isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            write_notes(each)


@pytest.mark.parametrize("side", ["red", "blue", "public"])
def test_no_notes_reach_a_side(side):
    table = Table(WORLD, FIGHT, 'players.ann = { side = "blue" }\nrecipes.rope = { skill = "repair", item = "rope" }')
    write_notes(table.game)
    table.do("spawn orc at=B2 side=red; place kay C1; reveal pit; remove o1")
    assert b"TREASON" not in msgspec.json.encode([known(table.game, side), table.events])


def test_the_fog_tears_notes_out_of_every_table_of_records():
    fields = msgspec.inspect.type_info(type(bestiary())).fields
    held = {field.name: getattr(getattr(field.type, "value_type", None), "cls", object) for field in fields}
    assert {name for name, cls in held.items() if issubclass(cls, Named)} == {*TABLES}


def test_a_kept_battle_holds_on_to_its_ground_and_sheets():
    table = Table(WORLD, 'encounters.raid = { map = "yard", figures.kay = { side = "blue", at = "C3" } }')
    assert "raid" in table.refuses("terrain C3 wall")
    assert "encounters.raid.figures.kay" in table.refuses("remove heroes.kay")


def test_a_zoomed_soldier_who_is_removed_stays_in_his_squad():
    table = Table(WORLD.partition("maps.yard")[0], FIGHT).do("zoom horde")
    key, soldier = next(iter(table.game.battle.zoom.soldiers.items()))
    assert "end that battle first" in table.refuses("close gate hall")
    assert "end the battle first" in table.do(f"set figures.{key}.status dead").refuses(f"remove {key}")
    table.do(f"set figures.{key}.status ok; remove {key}")
    assert table.game.squads[soldier.squad].troops == {"orc": 30}
    assert "do not change" in table.log


def test_a_new_figure_does_not_take_the_number_of_one_on_the_board():
    game = after("spawn orc 2 at=C1 side=blue", 'figures.o1.name = "orc 1"')
    assert {key: each.name for key, each in game.figures.items()} == {"o1": "orc 1", "orc2": "orc 2", "orc3": "orc 3"}
