from contextlib import nullcontext

import pytest

from core.commands.registry import COMMANDS
from core.model.errors import AgainstRules
from core.session.previews import objection
from tests.rules.grid.yard import across, aims, preview, yard
from tests.table import ENGLISH


def names(cells):
    return " ".join(map(str, cells))


def said(shown):
    return " / ".join(ENGLISH.word(each) for each in shown.told if not (shown.odds and each in shown.odds.says))


def test_reach_is_where_she_can_stop_and_stretch_where_she_can_run():
    found = aims(yard("0 0 0 0 0 0", "figures.rat.at = 'N6'").do("start crew"), "move")
    reach, stretch = names(found.reach).split(), names(found.stretch).split()
    assert {"G1", "E5"} <= {*reach}
    assert {"H1", "M1"} <= {*stretch}
    assert not {"A1", "A6", "N1"} & {*reach, *stretch}


def test_a_way_that_is_too_long_is_still_shown():
    shown = preview(yard("", "figures.rat.at = 'N6'").do("start crew"), "move ann I1")
    assert names(shown.path) == "B1 C1 D1 E1 F1 G1 H1 I1"
    assert "costs 8" in said(shown)


def test_a_run_says_what_the_die_must_give():
    assert "must give 2" in said(preview(yard().do("start crew"), "move ann I2 run"))


def test_a_shot_at_armour_says_what_pierces_it():
    table = yard().do("set weapons.gun.ap 2; set troops.vermin.armor 3; start crew")
    assert said(preview(table, "shoot ann rat")).endswith("damage 2d6 vs 6 after AP 2")


def test_a_shot_shows_its_line_cover_and_roll():
    shown = preview(yard("0012").do("start crew"), "shoot ann rat")
    assert (names(shown.line), names(shown.cover)) == ("B1 C1 D1 E1 F1", "D1")
    assert said(shown) == "gun, 6 cells: Shooting d8-2 vs 4 / damage 2d6 vs 5"


def test_a_blocked_shot_shows_what_blocks_it():
    shown = preview(yard(across("000#")).do("start crew"), "shoot ann rat")
    assert names(shown.cover) == "D1"
    assert "hidden" in said(shown)


def test_the_easiest_target_comes_first_and_the_hidden_not_at_all():
    others = "\n".join(
        f"figures.{cell}x = {{ sheet = 'vermin', side = 'pests', at = '{cell}' }}" for cell in ("A4", "C3")
    )
    table = yard("0 0 3", others, "figures.C3x.posture = 'prone'").do("start crew")
    assert aims(table, "shoot").targets == ["rat", "C3x"]


def test_doors_are_aimed_at_by_cell():
    assert aims(yard("0+").do("start crew"), "door").targets == ["@B1"]
    with pytest.raises(AgainstRules):
        aims(yard().do("start crew"), "door")


@pytest.mark.parametrize(("verb", "farthest"), [("strike", "C"), ("shoot", "M")])
def test_a_target_is_offered_as_far_as_any_weapon_carries(verb, farthest):
    for column in "BCDLMN":
        table = yard("", 'heroes.vik.weapons = ["gun", "pike"]', f'figures.rat.at = "{column}6"').do("start crew")
        offered = COMMANDS[verb].has_target(table.game, table.game.figures["vik"])
        assert offered == bool(aims(table, verb, "vik").targets) == (not objection(table.game, f"{verb} vik rat"))
        assert offered == (column <= farthest) or (verb, column) == ("shoot", "B")


def test_a_shot_at_one_who_is_down_says_so():
    table = yard().do("start crew; damage rat 9")
    assert "attack.already-down" in [each.key for each in preview(table, "shoot vik rat").dangers]


@pytest.mark.parametrize(("top", "can_move"), [("", True), ("0# ##", False), ("02 ##", True), ("0# #0", False)])
def test_the_quick_question_of_a_move_agrees_with_the_full_one(top, can_move):
    game = yard(top).do("start crew").game
    for ask in (COMMANDS["move"].has_target, COMMANDS["move"].aims):
        with nullcontext() if can_move else pytest.raises(AgainstRules):
            ask(game, game.figures["ann"])
