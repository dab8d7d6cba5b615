"""A small good game, and ways to read it with changes."""

from pathlib import Path

import pytest

from core.store.reading import BadFile, parse_game
from tests.table import ENGLISH

WORLD = '''\
title = "The Ford"
[sides.town]
entry = ["mill"]
[sides.vermin]
[troops.pike]
goblins = 2
skills = { fighting = "d6" }
[troops.rat]
[heroes.ilsa]
skills = { fighting = "d8" }
weapons = ["bow"]
[weapons.bow]
damage = "2d6"
range = [12, 24, 48]
shots = 20
[zones.ford]
[zones.mill]
name = "Old Mill"
control = "town"
[[passages]]
between = ["ford", "mill"]
[squads.watch]
side = "town"
zone = "ford"
troops = { pike = 12 }
[maps.yard]
heights = """
0000
01#0
"""
[battle]
map = "yard"
[figures.ilsa]
side = "town"
at = "A1"
[figures.r1]
sheet = "rat"
side = "vermin"
at = "C1"
'''


def read(text):
    return parse_game(text.encode(), Path("game.toml"))


def faults_of(text, lang=ENGLISH):
    with pytest.raises(BadFile) as bad:
        read(text)
    return bad.value.lines(lang)
