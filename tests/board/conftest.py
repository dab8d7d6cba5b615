import pytest

WAR = """
title = "Ford"
text = "Hold the ford."
sides.north = { entry = ["camp"], name = "Northmen" }
sides.south = { entry = ["town"], name = "Southrons" }
troops.spear = { goblins = 2 }
troops.bow = { line = "second" }
zones.camp = { at = [0, 0], name = "Camp" }
zones.ford = { at = [1, 0], name = "Ford", defence = 1 }
zones.field = { at = [2, 0], name = "Field" }
zones.town = { at = [2, 1], name = "Town" }
passages = [{ between = ["camp", "ford"] }, { between = ["ford", "field"] }, { between = ["field", "town"] }]
squads.pikes = { side = "north", zone = "ford", name = "Pikes", troops = { spear = 20, bow = 10 } }
squads.levy = { side = "south", zone = "town", name = "Levy", troops = { spear = 40 } }
"""

BATTLE = '''
title = "Yard"
sides = { blue = {}, red = {} }
weapons.gun = { damage = "2d6", range = [12, 24, 48], shots = 5 }
weapons.bow = { damage = "2d4", range = [3, 6, 12] }
weapons.knife = { damage = "str+d4" }
troops.guard = { skills = { shooting = "d6", fighting = "d6" }, weapons = ["gun", "knife"] }
heroes.ada = { name = "Ada", skills = { shooting = "d8", fighting = "d8" }, weapons = ["gun", "bow", "knife"] }
battle.map = "yard"
figures.ada = { side = "blue", at = "A1" }
figures.p1 = { sheet = "guard", side = "blue", at = "A3" }
figures.g1 = { sheet = "guard", side = "red", at = "F1" }
figures.g2 = { sheet = "guard", side = "red", at = "J5" }
maps.yard.heights = """
000020000000
000000000000
000000000000
000000000000
000000000000
"""
'''


@pytest.fixture
def war(tmp_path):
    (tmp_path / "ford.toml").write_text(WAR, "utf-8")
    return tmp_path / "ford.toml"


@pytest.fixture
def battle(tmp_path):
    (tmp_path / "yard.toml").write_text(BATTLE, "utf-8")
    return tmp_path / "yard.toml"
