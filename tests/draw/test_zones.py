from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from core.model.preview import Aims, Preview
from tests.draw.samples import LOOK, VIEW, squad, text
from tui.draw.picture import Marks, Spot, Window
from tui.draw.zones.chart import DOWN, LEFT, RIGHT, UP, Chart, Ends, Plan, Site
from tui.draw.zones.map import ROOMY, TIGHT, TINY, draw_zones, zones_extent

STEPS = {UP: (0, -1), RIGHT: (1, 0), DOWN: (0, 1), LEFT: (-1, 0)}


def test_four_by_three_fits_a_small_terminal():
    assert text(draw_zones(VIEW, Marks("watch"), LOOK, Window(78, 11))).splitlines() == [
        "╭ Adit ⌂ ───────╮   ╭ Ramp ─────────╮   ╭ Salt Dome ★ ──╮   ╭ Pump House ───╮",
        "│               ├───┤ M Cooks     9z├───┤▸M Watch♠   60×├───┤               │",
        "╰[M]────┬───────╯   ╰[M]────┬───────╯   ╰[M]────┬───────╯   ╰─────┬─────────╯",
        "        │                   │                   × ┌───────────────┘",
        "╭ Sump ─┴───────╮           │           ╭ Fork ─┴─┴─────╮   ╭ Lime Kiln ★ ──╮",
        "│               ├───────────│───────────┤ R Swarm   354×├───┤               │",
        "╰─────────┬─────╯           │           ╰[R]────────────╯   ╰[R]────┬───────╯",
        "          └───────────────┐ │                                       │",
        "                    ╭ Black Lake ───╮                       ╭ Nest ⌂ ───────╮",
        "                    │               ├───────────────────────┤ R40 R25       │",
        "                    ╰───────────────╯                       ╰[R]────────────╯",
    ]


def test_cursor_reach_and_path_show_without_colour():
    marks = Marks("watch", cursor="adit", aims=Aims(reach=["pump"]), preview=Preview(path=["ramp", "adit"]))
    shown = text(draw_zones(VIEW, marks, LOOK, Window(78, 11)))
    assert "╔ Adit" in shown
    assert "┏ Pump House" in shown
    assert shown.splitlines()[1].count("━━━") == 2


def test_a_fight_inside_marks_the_zone():
    view = replace(VIEW, skirmishes=[replace(VIEW.skirmishes[0], inside=True)])
    shown = text(draw_zones(view, Marks(), LOOK, Window(*zones_extent(view, LOOK))))
    assert "Salt Dome ★×" in shown
    assert "×" not in shown.splitlines()[4]


def test_it_scrolls_to_the_cursor_and_points_at_the_rest():
    picture = draw_zones(VIEW, Marks(cursor="nest"), LOOK, Window(40, 7))
    shown = text(picture)
    assert "Nest" in shown
    assert [arrow for arrow in "▲▶▼◀" if arrow in shown] == ["▲", "◀"]


def test_a_click_finds_the_zone_and_the_squad():
    picture = draw_zones(VIEW, Marks(), LOOK, Window(78, 11))
    assert picture.spot_at(45, 1) == Spot("dome", "watch")
    assert picture.spot_at(45, 0) == Spot("dome")
    assert picture.spot_at(18, 0) is None


def test_a_crowd_is_counted_and_the_selected_squad_is_never_hidden():
    view = replace(VIEW, skirmishes=[], squads={f"s{n}": squad("Pack", "rats", "sump", 100 + n) for n in range(6)})
    assert "▸R105 R100 +4" in text(draw_zones(view, Marks("s5"), LOOK, Window(78, 11)))


@st.composite
def plans(draw):
    places = draw(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=2, max_size=14, unique=True))
    zones = [str(place) for place in places]
    pairs = draw(st.lists(st.frozensets(st.sampled_from(zones), min_size=2, max_size=2), max_size=25, unique=True))
    return Plan(tuple(Site(zone, place, 6) for zone, place in zip(zones, places, strict=True)), tuple(pairs))


@settings(deadline=None)
@given(plans(), st.sampled_from([ROOMY, TIGHT._replace(rows=1), TINY]))
def test_the_eye_can_follow_every_passage_from_one_box_to_the_other(plan, form):
    chart = Chart(plan, form)
    boxes = [chart.box(zone) for zone, _, _ in plan.zones]
    under = {(b.x + x, b.y + y): b.zone for b in boxes for x in range(b.width) for y in range(b.height)}

    def follow(cell, way):
        while cell not in under:
            assert cell[0] in range(chart.columns.extent)
            assert cell[1] in range(chart.rows.extent)
            back = next(other for other, step in STEPS.items() if step == (-STEPS[way][0], -STEPS[way][1]))
            ways = chart.wires[cell].ways
            if ways & back:
                way = ways ^ back
            else:
                assert ways == UP | DOWN, "only a bridge may break a line"
            cell = cell[0] + STEPS[way][0], cell[1] + STEPS[way][1]
        return under[cell]

    found = {
        Ends((zone, follow(outside, way)))
        for (x, y), zone in under.items()
        for way, (dx, dy) in STEPS.items()
        if (x, y) in chart.wires and chart.wires[x, y].ways & way and (outside := (x + dx, y + dy)) not in under
    }
    assert found == set(plan.passages)


@given(st.sampled_from(list(VIEW.zones)), st.integers(5, 10), st.integers(0, 12))
def test_it_scrolls_by_whole_boxes_and_its_arrows_hide_nothing(zone, height, origin):
    view, marks = replace(VIEW, squads={}), Marks(cursor=zone)
    picture = draw_zones(view, marks, LOOK, Window(78, height, (0, origin)))
    top = picture.origin[1]
    whole = text(draw_zones(view, marks, LOOK, Window(78, 11))).split("\n") + [""] * height
    shown = [line.replace("▲", " ").replace("▼", " ").rstrip() for line in text(picture).split("\n")]
    assert top in (0, 4, 8)
    assert shown == whole[top : top + height]
    assert draw_zones(view, marks, LOOK, Window(78, height, picture.origin)).origin == picture.origin


def test_a_long_name_never_touches_its_number():
    raiders = squad("Raiders", "rats", "sump", 112, heroes=["oda"])
    for each, said in ((raiders, "Raiders♠ 112"), (replace(raiders, status="fighting"), "Raide…♠ 112×")):
        assert said in text(draw_zones(replace(VIEW, squads={"raiders": each}), Marks(), LOOK, Window(78, 11)))


def test_a_box_that_is_kept_still_follows_its_squad():
    window = Window(*zones_extent(VIEW, LOOK))
    weaker = replace(VIEW, squads=VIEW.squads | {"swarm": replace(VIEW.squads["swarm"], strength=123)})
    before, after = (draw_zones(view, Marks(), LOOK, window) for view in (VIEW, weaker))
    assert text(after) == text(before).replace("354", "123") != text(before)
    assert sum(old is not new for old, new in zip(before.lines, after.lines, strict=True)) == 4
