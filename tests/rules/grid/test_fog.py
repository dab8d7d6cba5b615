"""What a side sees, remembers and is told on a map with fog (X2, X3)."""

from random import Random

import pytest

from core.language.events import event_text
from core.language.language import Language
from core.model.cell import Cell
from core.model.events import Entry
from core.rules.grid.field import parse_field
from core.rules.grid.seeing.cover import Stance, trace_line
from core.rules.grid.seeing.viewshed import frame_of, viewshed
from core.views.log import seen
from core.views.view import view
from tests.hosting.test_seats import sit
from tests.table import ENGLISH, Table

WORLD = """
sides = { crew = {}, pests = {} }
troops.guard = { skills = { shooting = "d8" }, weapons = ["gun"] }
troops.vermin = { skills = { shooting = "d8" }, weapons = ["gun"] }
weapons.gun = { damage = "2d6", range = [12, 24, 48] }
battle.map = "cave"
maps.cave.fog = true
figures.ann = { sheet = "guard", side = "crew", at = "A1" }
"""


def cave(rows, rat, *patches):
    heights = "\n".join(rows.split())
    rat = f'figures.rat = {{ sheet = "vermin", side = "pests", at = "{rat}" }}'
    return Table(WORLD, f'maps.cave.heights = """\n{heights}\n"""', rat, *patches)


def as_(table, side="crew"):
    return view(table.game, ENGLISH, side)


def log(table, side="crew"):
    entry = seen(Entry(step=1, seat="gm", command="", events=table.events), side)
    assert all(event_text(event, Language("ru")) for event in entry.events)
    return [event_text(event, ENGLISH) for event in entry.events]


@pytest.mark.parametrize("glyphs", ["000#", "00000000#+", "00000134#"])
def test_shadows_fall_exactly_where_lines_are_blocked(glyphs):
    random = Random(glyphs)
    for _ in range(60):
        field = parse_field("\n".join("".join(random.choices(glyphs, k=13)) for _ in range(11)))
        floor = field.floor_within(Cell(0, 0), 99)
        eye = random.choice(floor)
        lines = {cell for cell in floor if not trace_line(field, Stance(eye), Stance(cell)).blocked_by}
        assert {*frame_of(field).cells(viewshed(field, eye))} & {*floor} == lines


def test_a_rooms_walls_are_seen_and_a_secret_door_is_one_of_them():
    table = cave("000000+00 #########", "I1", 'maps.cave.secret = ["G1"]')
    assert as_(table).battle.heights == ["000000#??", "######???"]
    assert as_(table.do("reveal G1")).battle.heights[0] == "000000+??"


def test_cells_are_remembered_as_they_were_and_an_enemy_where_he_was():
    table = cave("0+0000", "E1", 'maps.cave.rough = ["C1"]').do("door ann B1")
    assert "rat" in as_(table).figures
    shown = as_(table.do("door ann B1; terrain C1:D1 height=2; terrain D1 rough; place rat F1"))
    assert (shown.battle.heights, shown.battle.sight, shown.battle.rough) == (["0+0000"], ["**...."], ["C1"])
    assert ([*shown.figures], shown.battle.last_seen["rat"].at) == (["ann"], "E1")
    assert table.view.battle.sight == ["**...."]
    assert not any("F1" in line or "D1" in line for line in log(table))


def test_undo_takes_the_memory_back():
    gm, crew = sit(cave("0+00", "D1").game, "gm", "crew")
    gm.give("door ann B1")
    gm.give("undo")
    assert (crew.view(ENGLISH).battle.heights, crew.view(ENGLISH).battle.last_seen) == (["0+??"], {})


def test_allies_share_their_sight():
    table = cave("0#00#0", "C1", 'sides.crew.allies = ["pests"]')
    assert as_(table).battle.heights == ["0#00#?"]


@pytest.mark.parametrize(
    ("light", "patch", "cells"),
    [
        ("dim", "", 14),
        ("dark", "", 11),
        ("dark", 'troops.guard.abilities = ["low-light-vision"]', 14),
        ("pitch", "", 2),
        ("pitch", 'troops.guard.abilities = ["low-light-vision"]', 2),
        ("pitch", 'troops.guard.abilities = ["darkvision"]', 11),
        ("pitch", 'troops.guard.gear = ["hooded lantern"]', 5),
        ("pitch", 'troops.guard = { gear = ["torch"], light = 0 }', 2),
        ("pitch", "maps.cave.lamps = { J1 = 1 }", 5),
        ("pitch", "troops.vermin.light = 2", 5),
        ("day", "figures.ann.blinded = true", 2),
    ],
)
def test_sight_reaches_as_far_as_the_light(light, patch, cells):
    table = cave("0" * 14, "N1", f'maps.cave.light = "{light}"', patch)
    assert as_(table).battle.sight[0].count("*") == cells


@pytest.mark.parametrize(("light", "rule"), [("pitch", "X3"), ("day", "G10")])
def test_sight_names_the_lamp_only_where_it_is_needed(light, rule):
    table = cave("0000000", "G1", f'maps.cave = {{ light = "{light}", lamps = {{ G1 = 1 }} }}').do("sight ann rat")
    assert (table.events[-1].rule, "a lamp" in table.log) == (rule, rule == "X3")


def test_a_lit_enemy_is_shot_as_by_day_across_unknown_cells_and_the_shooter_stays_unseen():
    table = cave("0000000", "G1", 'maps.cave = { light = "pitch", lamps = { G1 = 1 } }', 'table.orders = "direct"')
    (crew,) = sit(table.do("start crew").game, "crew")
    assert crew.objection("shoot ann rat") is None
    assert "has seen D1" in ENGLISH.refusal(crew.objection("move ann D1"))
    table.do("dice ann attack 4; dice ann damage 6; shoot ann rat")
    assert table.rolls("attack")[0]["modifier"] == 0
    told = "\n".join(log(table, "pests"))
    assert "An attack from out of sight on rat" in told
    assert "Shaken" in told
    assert "ann" not in told


def test_only_the_part_of_a_move_that_is_in_sight_is_told():
    table = cave("0#### 0#### 0#### 00000", "E4", "troops.vermin.weapons = []").do("start pests; move rat A3")
    assert [line for line in log(table) if "rat" in line] == ["rat is seen moving A4 → A3 (X2)"]


def test_a_move_keeps_to_known_cells_and_stops_where_they_have_changed():
    table = cave("00000 0###0 00000 ##### 00000", "A5", 'maps.cave.light = "pitch"')
    table.do("reveal A1:A3,A3:E3,E1:E3 to=crew; start crew; set troops.guard.pace 20; terrain D3 wall; move ann E1")
    assert table.game.figures["ann"].at == "C3"


def test_a_label_does_not_count_those_who_have_not_been_met():
    others = "\n".join(f'figures.{key} = {{ sheet = "vermin", side = "pests", at = "{at}" }}' for key, at in FAR)
    tables = [cave("0+0#000", "C1", each).do("door ann B1") for each in ("", others)]
    assert as_(tables[0]) == as_(tables[1])


FAR = (("ra", "E1"), ("anna", "F1"), ("rat-2", "G1"))


def test_the_public_sees_what_the_party_sees():
    table = cave("000+0", "E1", "sides.pests.gm = true").do("move ann B1; crouch rat")
    assert (as_(table, "public").battle.heights, [*as_(table, "public").figures]) == (["000+?"], ["ann"])
    assert log(table, "public") == log(table)


def test_the_autopilot_fights_by_torchlight_and_leaves_the_memory_whole():
    table = cave("000000 000000", "D1", 'maps.cave.light = "pitch"', 'troops.guard.gear = ["torch"]')
    table.do("start pests; auto pests")
    assert table.rolls("attack", "rat")
    assert as_(table).battle.heights == ["00000?", "00000?"]


def test_only_a_map_with_fog_has_areas_to_reveal():
    assert "no fog" in cave("000", "C1", "maps.cave.fog = false").refuses("reveal A1:B1")
    assert "off the field" in cave("000", "C1").refuses("reveal A1:Z9")


@pytest.mark.parametrize(("rows", "order"), [("000 ##0 000", "move ann C3"), ("0+0 ##0 ###", "door ann B1")])
def test_the_log_tells_whom_a_move_or_a_door_brings_into_sight_in_a_battle(rows, order):
    table = cave(rows, "A3" if "move" in order else "C1", "rules.prepared_fire = false").do("start crew")
    assert "rat" not in as_(table).figures
    assert "An enemy comes into sight: rat (X2)" in log(table.do(order))
