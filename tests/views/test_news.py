"""What a side is told of a fight and of the map, and what it stops being shown."""

from core.views.headlines.passages import passages
from tests.rules.war.world import skirmish
from tests.rules.zoom.test_zoom import zoomed
from tests.table import ENGLISH
from tests.views.world import as_side, log_of, watch


def test_the_winner_sees_a_retreat_but_not_where_it_leads():
    table = skirmish(asking=True).do("retreat wall ford")
    assert "wall retreats out of sight (W33)" in log_of(table, "red")
    assert "ford" not in " ".join(log_of(table, "red"))
    assert [line for line in log_of(table, "blue") if "retreats" in line] == ["wall retreats to ford (W18)"]


def test_a_hidden_squad_takes_its_zone_unseen():
    table = watch("squads.swarm.hiding = true").do("turn")
    assert table.game.zones["moor"].control == "red"
    assert as_side(table).zones["moor"].control is None
    table.do("dice wall notice 7; dice swarm stealth 1; scout wall moor")
    assert as_side(table).zones["moor"].control == "red"


def test_standing_in_a_zone_drops_its_old_report():
    table = watch().do("dice wall notice 4; scout wall moor; march swarm den; turn")
    assert [each.zone for each in as_side(table).reports] == ["moor"]
    assert as_side(table.do("march wall moor")).reports == []


def test_both_sides_are_told_who_takes_the_field():
    table = zoomed()
    for side in ("blue", "red"):
        assert sum("takes the field" in line for line in log_of(table, side)) == 2


def test_only_the_gm_is_reminded_of_a_finished_battle():
    table = zoomed().do("finish; turn")
    [reminder] = [event for event in table.events if event.type == "left-out"]
    assert (reminder.public, reminder.seen_by) == (False, [])


def test_each_squad_that_takes_the_field_has_a_line_of_its_own():
    lines = [ENGLISH.word(each.headline) for each in passages(zoomed().events)]
    assert [line.count("takes the field") for line in lines if "the field" in line] == [1, 1]
    assert not any("the field" in line and "on the grid" in line for line in lines)


def test_the_public_hears_of_the_squads_that_come_and_go_on_its_map():
    table = watch().do("place swarm den")
    assert any(line.startswith("blue: lost sight of") for line in log_of(table, "public"))
    assert any(
        line.startswith("blue: enemy sighted in moor") for line in log_of(table.do("place swarm moor"), "public")
    )


def test_the_public_does_not_hear_of_a_squad_that_a_third_side_cannot_see():
    table = watch("sides.green = {}").do("place swarm den; place swarm moor")
    assert any("enemy sighted" in line for line in log_of(table, "blue"))
    assert log_of(table, "public") == []
