import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.imports.maps.floor_plan import areas
from core.model.cell import Cell
from tests.imports.map_samples import imported, points, refusal, rows, said, scene


def hall(width, height, *walls, **keys):
    size = {"map_size": {"x": width, "y": height}}
    return {"resolution": size, "line_of_sight": [points(*wall) for wall in walls], **keys}


def ground(source, **options):
    return imported(source, **options).tables["maps"]["m"]


def box(left, top, right, bottom):
    return (left, top), (right, top), (right, bottom), (left, bottom), (left, top)


def test_distances_are_kept():
    assert rows(imported(scene())) == ["..#.", "..+.", "..#."]


def test_a_column_is_inserted_on_request_and_the_stretch_is_told():
    found = imported(scene(), stretch=True)
    assert rows(found) == ["..#..", "..+..", "..#.."]
    assert "stretched by 25% across and 0% down" in said(found.notes)


def test_only_a_wall_with_no_room_stretches_the_map():
    source = hall(9, 9, *(((x, 0), (x, 9)) for x in (1, 2, 6)))
    assert rows(imported(source)) == [".#.#..#..."] * 9


def test_doors_on_both_sides_of_a_wall_cost_one_column():
    walls = ((3, 0), (3, 6)), ((0, 3), (2, 3)), ((4, 3), (9, 3))
    made = rows(imported(hall(9, 6, *walls, portals=[{"bounds": points((x, 3), (x + 1, 3))} for x in (2, 3)])))
    assert (len(made[0]), len(made), "".join(made).count("+")) == (10, 6, 2)


def test_a_narrow_door_gets_the_nearest_link():
    assert rows(imported(scene(((12, 21.6), (12, 21.9))))) == ["..#.", "..+.", "..#."]


@pytest.mark.parametrize(("closed", "row"), [(False, "..1."), (True, "..+.")])
def test_a_narrow_portal_that_lets_light_through_is_a_window(closed, row):
    assert rows(imported(scene(((12, 21.11), (12, 21.89)), closed=closed))) == ["..#.", row, "..#."]


def test_an_open_portal_is_an_open_door():
    assert rows(imported(scene(closed=False))) == ["..#.", "../.", "..#."]


@pytest.mark.parametrize(("stretch", "column"), [(False, "#++#"), (True, "#+++#")])
def test_a_double_door_has_no_wall_in_it(stretch, column):
    walls = ((3, 0), (3, 1)), ((3, 3), (3, 4)), ((5, 2), (6, 2))
    source = hall(6, 4, *walls, portals=[{"bounds": points((3, 1), (3, 3))}])
    assert "".join(row[3] for row in rows(imported(source, stretch=stretch))) == column


def test_a_large_object_is_solid_and_a_small_one_is_cover():
    made = ground(hall(6, 4, objects_line_of_sight=[points(*box(1, 1, 3, 3)), points(*box(4.2, 1.2, 4.8, 1.8))]))
    assert made["heights"].split() == ["......", ".##...", ".##...", "......"]
    assert made["medium_cover"] == ["E2"]


def test_an_object_does_not_cut_a_room_in_two():
    made = ground(hall(3, 2, objects_line_of_sight=[points(*box(1, 0, 2, 2))]))
    assert (made["heights"].split(), made["medium_cover"]) == ([".#.", "..."], ["B2"])


def test_a_pillar_that_is_drawn_with_walls_is_solid():
    assert rows(imported(hall(3, 3, box(1, 1, 2, 2)))) == ["...", ".#.", "..."]


def test_a_light_on_a_wall_stays_in_its_room():
    lights = [{"position": {"x": x, "y": 20.5}, "range": 4.7} for x in (12.1, 99)]
    assert ground(scene() | {"lights": lights})["lamps"] == {"D1": 5}


@pytest.mark.parametrize(
    ("colour", "light"), [("ffffffff", None), ("ff8080a0", "dim"), ("ff404060", "dark"), ("ff000000", "pitch")]
)
def test_the_light_follows_the_file(colour, light):
    assert ground(scene() | {"environment": {"ambient_light": colour}}).get("light") == light


def test_a_dungeon_has_fog_and_a_meadow_has_none():
    assert ground(scene())["fog"]
    assert "fog" not in ground(hall(3, 3))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_picture_does_not_count(encoding):
    data = json.dumps({"image": "A" * 17 * 2**20} | scene()).encode(encoding)
    assert rows(imported(data)) == rows(imported(scene()))


def test_too_many_walls_are_refused():
    assert "walls are past the limit" in refusal(scene() | {"line_of_sight": [points((0, 0)) * 100_002]})


halves = st.integers(0, 12).map(lambda n: n / 2)


@settings(max_examples=60, deadline=None)
@given(st.lists(st.lists(st.tuples(halves, halves), min_size=2, max_size=4), min_size=1, max_size=3), st.booleans())
def test_there_are_as_many_areas_after_as_before(lines, stretch):
    source = {"resolution": {"map_size": {"x": 6, "y": 6}}, "line_of_sight": [points(*line) for line in lines]}
    found = imported(source, stretch=stretch)
    before = next((note.args["sizes"] for note in found.notes if note.key == "mapnote.areas"), [36])
    floor = [Cell(x, y) for y, row in enumerate(rows(found)) for x, glyph in enumerate(row) if glyph != "#"]
    assert sum(stretch or size > 1 for size in before) <= len(areas(floor)) <= len(before)  # one cell may be a pillar
