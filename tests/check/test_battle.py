import pytest

from core.check.battle import battle_faults
from tests.rules.grid.yard import yard
from tests.table import ENGLISH, game_of


def found(game):
    return [f"{'.'.join(map(str, each.path))}: {ENGLISH.word(each.phrase)}" for each in battle_faults(game)]


@pytest.mark.parametrize(
    ("patch", "fault"),
    [
        ('maps.yard.heights = "000\\n0x0"', "maps.yard.heights: Row 2, column 2 (B2) is “x”"),
        ('maps.yard.heights = "00\\n000\\n000"', "maps.yard.heights: Row 1 has 2 cells"),
        ('maps.yard.heights = " "', "maps.yard.heights: The map has no cells"),
        (f'maps.yard.heights = "{"0" * 301}"', "maps.yard.heights: The map is 301×1"),
        ("maps.yard.rough = ['A1', 'B2:Z9']", "maps.yard.rough.1: B2:Z9 is off the map"),
        ("figures.ann.at = 'A0'", "figures.ann.at: A0 is off the map"),
        ("figures.ann.at = 'B1'", "figures.ann.at: B1 is a wall"),
        ("figures.rat.at = 'a1'", "figures.rat.at: “ann” stands on A1"),
        ("figures.elf = { side = 'crew', at = 'C3' }", "figures.elf: There is no hero or kind of troop"),
        ("figures.ann.sheet = 'vik'", "figures.vik: The hero “vik” has a figure already"),
        ("figures.vik.wounds = 1", "figures.vik.wounds: This belongs to the hero"),
        ("figures.vik.status = 'dead'", "figures.vik.status: This belongs to the hero"),
        ("figures.ann.shots.gun = 3", "figures.ann.shots.gun: “gun” holds at most 2"),
        ("figures.vik.shots.sling = 3", "figures.vik.shots.sling: “sling” has no “shots”"),
        ("weapons.gun.range = [6, 3, 12]", "weapons.gun.range: The ranges go short"),
    ],
    ids=lambda text: text[:40],
)
def test_each_fault_has_its_key(patch, fault):
    (only,) = found(yard("0#", patch).game)
    assert only.startswith(fault)


def test_figures_need_a_battle():
    game = game_of("sides.a = {}\ntroops.b = {}\nfigures.b = { side = 'a', at = 'A1' }")
    assert found(game) == ["figures: Figures need a [battle] table that names their map."]


def test_the_fallen_may_share_a_cell():
    assert found(yard("", "figures.rat = { at = 'A1', status = 'down' }").game) == []
