"""M13. The ogre is of the crew, and fills C2 to D3."""

import pytest

from core.check import warnings
from core.commands.carry_out import carry_out
from core.rules.grid.field import field_of
from core.rules.grid.figures import occupied_cells
from core.rules.grid.footprints import footprint, has_room, large_figures
from core.rules.step import Step
from tests.rules.grid.yard import across, figure, preview, sight, yard

OGRE = """
troops.ogre = { size = 4, skills = { fighting = "d8" }, weapons = ["dirk"] }
figures.grub = { sheet = "ogre", side = "crew", at = "C2" }
"""
GRENADE = """
weapons.bomb = { damage = "2d6", range = [6, 12, 24], blast = "small" }
troops.vermin.weapons = ["bomb"]
"""


def with_ogre(top="", *patches):
    return yard(top, OGRE, "figures.rat.at = 'N6'", *patches)


def started(top="", *patches):
    return with_ogre(top, *patches).do("start crew")


@pytest.mark.parametrize(("size", "span"), [(-2, 1), (3, 1), (4, 2), (7, 2), (8, 3), (12, 4), (20, 4)])
def test_size_gives_the_span(size, span):
    assert figure(with_ogre("", f"troops.ogre.size = {size}"), "grub").span == span


@pytest.mark.parametrize(
    ("top", "line", "reason"),
    [
        ("00000# 00000# 00000/ 00000# 00000# 00000#", "move grub G3", "too narrow"),
        ("00000#", "move grub E1", "2×2"),
        (across("000002"), "move grub E2", "2×2"),
        ("", "move grub C6", "2×2"),
        ("", "move grub A5", "vik is on"),
        ("", "move ann D3", "grub is on"),
        ("", "place ann D3", "grub"),
        ("", "place grub N1", "2×2"),
        ("", "terrain D3 wall", "grub"),
        ("000 000 000/", "door grub D3", "no door"),
    ],
)
def test_it_needs_all_of_its_cells(top, line, reason):
    assert reason in started(top).refuses(line)


def test_it_passes_a_gap_as_wide_as_itself_and_opens_a_door_beside_any_cell():
    table = started("0000# 0000/ 0000+ 0000# 0000# 0000#").do("door grub E3; move grub F2")
    assert figure(table, "grub").at == "F2"


def test_a_step_is_rough_if_any_of_its_cells_is():
    assert figure(started("", "maps.yard.rough = ['E3']").do("move grub D2"), "grub").pace_left == 4


def test_distance_counts_the_nearest_cell_and_sight_the_best():
    table = started("0 0000#", "figures.rat.at = 'J2'")
    assert sight(table, "rat grub") == 0
    assert table.events[-1].facts["distance"] == 6


def test_any_of_its_cells_names_it_and_can_be_struck():
    table = with_ogre("", "figures.rat.at = 'E4'").do(
        "start pests; dice rat attack 7; dice rat damage 1; strike rat @C2"
    )
    assert [event.roll.target for event in table.events if event.roll and event.roll.kind == "attack"] == [6]


@pytest.mark.parametrize(("to", "struck"), [("B2", True), ("C3", False)])
def test_it_draws_a_free_attack_only_when_no_cell_stays_in_reach(to, struck):
    table = started("", "figures.rat.at = 'E3'", "troops.vermin.weapons = ['dirk']").do(f"move grub {to}")
    assert bool(table.rolls("attack", "rat")) == struck


def test_a_template_lies_where_it_is_put_and_catches_by_one_cell():
    table = with_ogre("", GRENADE, "figures.rat.at = 'J3'").do("start pests")
    assert table.do("answer grub dive no; dice rat attack 5; shoot rat @E4").rolls("damage")
    table = with_ogre("", GRENADE, "figures.rat.at = 'J3'").do("start pests")
    assert "B1" in map(str, preview(table, "shoot rat @C2").area)


def test_it_dives_clear_with_all_of_its_cells():
    table = with_ogre("", GRENADE, "figures.rat.at = 'J3'").do("start pests")
    area = set(preview(table, "shoot rat @E4").area)
    table.do("dice rat attack 5; dice grub dive 7; answer grub dive yes; shoot rat @E4")
    assert area.isdisjoint(footprint(table.game, table.game.figures["grub"]))


def test_a_shove_drives_it_straight_back_from_the_cell_that_is_touched():
    table = with_ogre("", "figures.rat.at = 'E3'").do("start pests")
    table.do("dice rat contest 5; dice grub contest 3; push rat grub back")
    assert figure(table, "grub").at == "B2"


def test_a_charge_ends_beside_any_cell():
    table = with_ogre("", "figures.rat.at = 'H3'", "troops.vermin.weapons = ['dirk']").do(
        "start pests; charge rat grub"
    )
    assert figure(table, "rat").cells[0].x == 4


def test_new_ones_are_given_room():
    game = with_ogre("0 0 00000#").do("spawn ogre 4 at=D2 side=pests").game
    assert len(occupied_cells(game)) == 3 + 5 * 4
    assert all(has_room(field_of(game), each.cell, 2) for each in game.figures.values() if each.sheet == "ogre")


def test_one_that_an_older_game_left_in_a_corridor_squeezes_along_it():
    table = started("0#### 00000 #####")
    assert [each.phrase.key for each in warnings(table.game)] == ["layout.cramped"]
    assert figure(table, "grub").span == 1
    assert figure(table.do("move grub G2"), "grub").span == 2


def test_one_that_an_older_game_left_over_an_enemy_can_walk_away():
    table = started("", "troops.ogre.size = 8", "figures.rat = { at = 'D3', shaken = true }")
    assert [each.phrase.key for each in warnings(table.game)] == ["layout.overlap"]
    assert figure(table.do("move grub F2"), "grub").at == "F2"


def test_a_sheet_that_grows_is_large_within_the_same_step():
    step = Step(yard().game, reader=carry_out)
    assert not large_figures(step.game)
    step.obey("set troops.guard.size 4")
    assert [each.id for each in large_figures(step.game)] == ["ann"]
