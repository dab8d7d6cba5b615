from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from core.model.cell import Cell, cell_named
from core.rules.grid.field import distance, parse_field
from core.rules.grid.seeing.cover import Stance, trace_line
from core.rules.grid.seeing.sight import sight_between
from tests.rules.grid.yard import across, figure, sight, yard

SIDE = 7
cells = st.builds(Cell, st.integers(0, SIDE - 1), st.integers(0, SIDE - 1))
stances = st.tuples(cells, st.sampled_from(["standing", "crouching", "prone"])).map(lambda pair: Stance(*pair))
rows = st.text("00000011223346#", min_size=SIDE, max_size=SIDE)
fields = st.lists(rows, min_size=SIDE, max_size=SIDE).map("\n".join).map(parse_field)


@pytest.mark.parametrize(("to", "away"), [("A1", 0), ("B2", 1), ("C2", 2), ("C3", 3), ("E5", 6), ("J4", 10)])
def test_every_second_diagonal_counts_twice(to, away):
    assert distance(Cell(0, 0), cell_named(to)) == away


@given(cells, cells)
def test_the_line_is_the_cells_that_it_cuts_and_both_at_a_level_corner(a, b):
    expected = set()
    for n in range(841):  # 840 parts put a point on every edge that the line crosses
        x, y = (p + Fraction(1, 2) + Fraction(n, 840) * (q - p) for p, q in zip(a, b, strict=True))
        columns, lines = ({int(v) - 1, int(v)} if v.denominator == 1 else {int(v)} for v in (x, y))
        expected |= {Cell(column, line) for column in columns for line in lines}
    assert sorted(parse_field("\n".join(["0" * SIDE] * SIDE)).line(a, b)) == sorted(expected - {a, b})


def test_at_a_corner_the_line_takes_the_lower_cell():
    assert parse_field("0#\n10").line(Cell(0, 0), Cell(1, 1)) == [Cell(0, 1)]


@settings(max_examples=200)
@given(fields, stances, stances)
def test_sight_is_the_same_both_ways(field, a, b):
    assume(field.is_floor(a.cell) and field.is_floor(b.cell))
    assert set(field.line(a.cell, b.cell)) == set(field.line(b.cell, a.cell))
    assert trace_line(field, a, b).clear == trace_line(field, b, a).clear


@settings(max_examples=200)
@given(fields, stances, stances)
def test_whoever_shoots_can_be_shot_back(field, a, b):
    assume(field.is_floor(a.cell) and field.is_floor(b.cell))
    shot = sight_between(field, a, b)
    leaning = replace(a, over=tuple(shot.line.lean_over), out_to=tuple(shot.lean_out_to))
    reply = sight_between(field, b, leaning)
    assert shot.visible == (reply.visible and not reply.needs_lean)
    assert not shot.needs_lean or reply.cover == 4


@pytest.mark.parametrize(
    ("row", "posture", "cover"),
    [
        ("0", "standing", 0),
        ("0", "crouching", 1),
        ("0", "prone", 2),
        ("0001", "standing", 1),
        ("0012", "crouching", 2),
        ("0001", "prone", 2),
        ("0003", "standing", None),
        ("000001", "crouching", 1),
        ("000001", "prone", None),
        ("000002", "standing", 2),
        ("000002", "crouching", None),
        ("000003", "standing", None),
        ("1003", "standing", 2),  # from the higher figure
        ("300002", "standing", 2),  # but next to the target, from the target
        ("02", "standing", 0),  # her own cover
        ("60005", "standing", None),  # the line between the heads is at 5 there
        ("60004", "standing", 0),
        ("6666", "standing", None),  # half way, that line is at 6
        ("666", "standing", 0),
    ],
)
def test_cover_from_heights_and_posture(row, posture, cover):
    assert sight(yard(across(row), f"figures.rat.posture = '{posture}'")) == cover


def test_a_ledge_next_to_both_counts_for_nothing():
    assert sight(yard("330", "figures.rat.at = 'C1'")) == 0
    assert sight(yard("340", "figures.rat.at = 'C1'")) is None


def test_a_shot_leans_over_until_her_next_turn():
    table = yard(across("03")).do("start crew")
    assert sight(table, "rat ann") is None
    table.do("dice ann attack 2; shoot ann rat; next")
    assert (sight(table, "rat ann"), figure(table).leaning) == (4, True)
    assert sight(table.do("next"), "rat ann") is None


def test_moving_ends_a_lean():
    table = yard(across("03")).do("start crew; lean ann; move ann A2; move ann A1")
    assert sight(table, "rat ann") is None


def test_a_shot_leans_only_its_own_way_and_lean_every_way():
    table = yard("03 3", "figures.mole = { sheet = 'vermin', side = 'pests', at = 'A4' }")
    assert sight(table.do("start crew; dice ann attack 2; shoot ann rat"), "mole ann") is None
    assert sight(table.do("lean ann"), "mole ann") == 4


def test_round_a_wall_the_line_is_from_the_side_and_the_range_from_her_own_cell():
    table = yard("0#", "figures.rat.at = 'G3'").do("start crew; dice ann attack 2; shoot ann rat")
    assert "round the side, to A2" in table.log
    assert [each["why"] for each in table.rolls("attack")[0]["modifiers"]] == ["medium range"]
    assert sight(table, "rat ann") == 4


@pytest.mark.parametrize(("top", "patch"), [("0# 0", "figures.vik.at = 'A2'"), ("0# 2", ""), ("0# 0#", "")])
def test_leaning_round_needs_a_free_level_cell_with_a_view(top, patch):
    assert sight(yard(top, "figures.rat.at = 'G3'", patch)) is None


def test_there_is_no_leaning_in_the_open():
    assert "G12" in yard().do("start crew").refuses("lean ann")


def test_a_cell_stands_for_its_figure_and_a_wall_is_never_seen():
    table = yard("0 0000#", "figures.rat.posture = 'prone'")
    assert [sight(table, f"ann {cell}") for cell in ("G1", "H1", "E2")] == [2, 0, None]
    assert "off the field" in table.refuses("sight ann Z9")


@pytest.mark.parametrize(
    ("top", "patch", "rule"),
    [
        ("", "", "G10"),
        ("0002", "", "G11"),
        ("000#", "", "G11"),
        ("03", "", "G12"),
        ("", "figures.rat.posture = 'prone'", "G9"),
        ("", "maps.yard.light_cover = ['G1']", "G13"),
        ("", "maps.yard.light = 'dark'\nfigures.rat.at = 'M1'", "G14"),
    ],
)
def test_sight_cites_the_rule_that_decides_it(top, patch, rule):
    assert [event.rule for event in yard(top, patch).do("sight ann rat").events] == [rule]


@pytest.mark.parametrize("radius", range(9))
def test_the_floor_within_a_radius_is_by_distance(radius):
    field, centre = parse_field("\n".join(["00#0000000000"] * 11)), Cell(4, 3)
    cells = [Cell(x, y) for y in range(11) for x in range(13) if x != 2]
    assert field.floor_within(centre, radius) == [cell for cell in cells if distance(centre, cell) <= radius]
