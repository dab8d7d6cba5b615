from contextlib import suppress

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.model.errors import Refusal
from core.model.events import Entry
from core.views.fog import known
from core.views.log import seen
from core.views.view import view
from tests.rules.grid.yard import figure, yard
from tests.table import ENGLISH

HIDDEN = "figures.rat.hidden = true"
MOLE = "figures.mole = { sheet = 'vermin', side = 'pests', at = 'N6', hidden = true }"
GHOST = """
heroes.ghost = { weapons = ["bow"], skills = { shooting = "d12" } }
weapons.bow = { damage = "2d6", range = [9, 18, 36] }
figures.ghost = { side = "pests", at = "N3", hidden = true, lurking = true, shaken = true }
"""
ORDERS = ["next", "move ann C2", "move ann A1", "move vik C5", "move rat F3", "crouch ann", "stand ann"]
ORDERS += ["shoot ann rat", "shoot rat vik", "watch rat C2", "damage rat 9"]
SECRETS = ["move ghost M2", "move ghost N5", "prone ghost", "damage ghost 9", "watch ghost N1", "defend ghost"]


def shown(table, side="crew"):
    return view(table.game, ENGLISH, side)


def log(table, side="crew"):
    return seen(Entry(step=0, seat="gm", command="", events=table.events), side)


@settings(max_examples=25, deadline=None)
@given(st.lists(st.sampled_from(ORDERS + SECRETS), max_size=14))
def test_games_that_differ_only_in_an_ambush_look_the_same(script):
    plain, haunted = (yard("000# 000#", patch).do("policy ghost fire no; start pests") for patch in ("", GHOST))
    for line in script:
        for table in (plain, haunted):
            with suppress(Refusal):
                table.do(line)
    for side in ("crew", "public"):
        assert shown(plain, side) == shown(haunted, side)
        assert log(plain, side) == log(haunted, side)
        assert b"ghost" not in msgspec.json.encode(known(haunted.game, side))


def test_a_move_onto_an_ambush_stops_short_and_may_go_on():
    table = yard("", HIDDEN, MOLE, "figures.rat.at = 'D1'").do("start crew; policy ann fire no")
    assert shown(table).figures.keys() == {"ann", "vik"}
    table.do("move ann D1")
    assert (figure(table).at, len(shown(table).figures)) == ("C1", 4)
    assert "Ambush!" in table.log
    assert figure(table.do("move ann C2")).at == "C2"


def test_a_hidden_watcher_has_the_drop_and_the_lurking_stay_hidden():
    table = yard("", HIDDEN, MOLE).do("ambush mole lurk; start pests; watch rat B1; next; move ann B1")
    assert table.rolls("attack", "rat")[0]["modifier"] == 4
    assert shown(table).figures.keys() == {"ann", "vik", "rat"}
    assert "mole" in shown(table.do("ambush mole show")).figures


def test_one_who_creeps_up_is_found_when_his_turn_ends():
    table = yard("", HIDDEN).do("start pests; move rat B1")
    assert "rat" not in shown(table).figures
    assert "rat" in shown(table.do("next")).figures


def test_an_ambush_is_asked_out_of_the_movers_hearing():
    table = yard("00# 00# 00#", HIDDEN, "figures.rat.at = 'G4'", asking=True).do("start pests; next; move ann A5")
    assert (shown(table).question, shown(table, "pests").question.who) == (None, "rat")


def test_the_enemy_does_not_know_what_is_watched():
    table = yard().do("start pests; watch rat C3")
    assert [known(table.game, side).figures["rat"].turn.alert.watching for side in ("crew", "pests")] == [[], ["C3"]]
    assert "C3" not in repr(log(table))


def is_on_watch(table, side="crew"):
    return "watching" in shown(table, side).figures["rat"].marks


@pytest.mark.parametrize(
    "ending", ["next; next", "next; policy ann fire no; move ann C1", "set figures.rat.shaken true"]
)
def test_the_enemy_sees_a_watch_for_as_long_as_it_lasts(ending):
    table = yard().do("start pests; watch rat C1")
    assert is_on_watch(table) and is_on_watch(table, "public")
    assert shown(table).figures["rat"].watching == []
    assert not is_on_watch(table.do(ending))


def test_a_watch_that_a_secret_effect_has_ended_looks_to_the_enemy_as_it_did():
    table = yard().do("start pests; watch rat C1").do("secret effect rat stunned")
    assert not table.game.figures["rat"].turn.alert.watching
    assert [is_on_watch(table, side) for side in ("crew", "pests", None)] == [True, False, False]
    assert not is_on_watch(table.do("set figures.rat.shaken true"))


def test_a_watch_that_was_set_in_ambush_does_not_show_when_he_is_found():
    table = yard("", HIDDEN).do("start pests; watch rat N6; set figures.rat.hidden false")
    assert (is_on_watch(table), is_on_watch(table, "pests")) == (False, True)


def test_a_watch_shows_no_more_once_he_has_been_out_of_sight():
    table = yard("0/ 0# 0# 0# 0# 0#", "maps.yard.fog = true").do("start pests; watch rat N6; next")
    assert is_on_watch(table)
    table.do("policy ann fire no; policy rat fire no; move ann A3; move ann A1")
    assert (is_on_watch(table), is_on_watch(table, "pests")) == (False, True)
    assert known(table.game, "pests").figures["rat"].turn.alert.watch_seen_by == []


def test_a_secret_door_is_a_wall_until_it_is_opened():
    table = yard("0+", "maps.yard.secret = ['B1']").do("start crew; policy ann fire no")
    assert shown(table).battle.heights[0][1] == "#"
    assert shown(table.do("door ann B1; door ann B1")).battle.heights[0][1] == "+"
