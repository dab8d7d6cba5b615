"""The autopilot's choices on a small yard, and that its battles end."""

import pytest

from core.autopilot.grid import answer, orders
from core.autopilot.grid.attack_modes import harm_worth, worth
from core.autopilot.grid.survey import Survey
from core.autopilot.grid.targets import best_action
from core.autopilot.headless import play_out
from core.model.phrase import say
from core.model.save import Question
from core.rules.grid.attacking.odds import attack_odds
from core.rules.grid.attacking.plans import plan_attack
from tests.benchmarks.auto import wins
from tests.rules.grid.yard import across, sight, yard

SECOND_RAT = 'figures.rat2 = { sheet = "vermin", side = "pests", at = "%s" }'
GRENADIER = """
weapons.bomb = { damage = "3d6", range = [6, 12, 24], skill = "throwing", blast = "medium", shots = 1 }
troops.guard = { skills = { throwing = "d10" }, weapons = ["gun", "bomb"], pace = 1 }
figures.rat3 = { sheet = "vermin", side = "pests", at = "H2" }
"""


def turn(table, *keys, side="crew"):
    """The lines that it gives, each played by the real rules, which would raise at an illegal one."""
    if not table.game.battle.side:
        table.do(f"start {side}")
    lines = []
    for line in orders(lambda: table.game, side, keys):
        table.do(line)
        lines.append(line)
    return lines


def attack_in(lines):
    return next(line for line in lines if line.startswith(("shoot", "strike")))


def test_it_plays_only_the_figures_it_is_given_and_the_same_way_twice():
    lines = turn(yard(), "ann")
    assert attack_in(lines) == "shoot ann rat weapon=gun"
    assert {line.split()[1] for line in lines} == {"ann"}
    assert lines == turn(yard(), "ann")


def test_it_leaves_a_figure_on_watch_where_the_gm_has_put_it():
    assert turn(yard().do("start crew").do("watch ann E1"), "ann") == []


def test_it_shoots_from_behind_a_crate_and_ducks():
    table = yard(
        ". . 002",
        'figures.rat.at = "H3"',
        "troops.guard.weapons = ['gun']",
        "troops.vermin = { vigor = 'd12', pace = 2 }",
    )
    lines = turn(table, "ann")
    assert attack_in(lines) and lines[-1] == "crouch ann"
    assert sight(table, "rat ann") == 4


def test_a_shooter_keeps_its_range():
    table = yard("", 'figures.rat.at = "N1"', "weapons.gun.range = [13, 20, 30]", 'troops.guard.skills.fighting = "d4"')
    assert not any(line.startswith("move") for line in turn(table, "ann"))


def test_it_finishes_off_the_shaken():
    table = yard("", SECOND_RAT % "G2", "figures.rat2.shaken = true", "troops.guard.weapons = ['gun']")
    assert attack_in(turn(table, "ann")).startswith("shoot ann rat2")


def test_it_gangs_up():
    table = yard(
        "", SECOND_RAT % "E5", 'figures.rat.at = "E1"', 'figures.vik.at = "F6"', "troops.guard.weapons = ['dirk']"
    )
    assert attack_in(turn(table, "ann")).startswith("strike ann rat2")


def test_it_reloads_an_empty_gun():
    assert "reload ann weapon=gun" in turn(yard("", "figures.ann.shots.gun = 0", 'figures.rat.at = "N1"'), "ann")


def test_it_opens_the_door_in_its_way():
    lines = turn(yard("000+ 000# 000# 000# 000# 000#", 'figures.rat.at = "N6"'), "ann")
    assert "door ann @D1" in lines


def test_it_uses_a_double_tap_when_it_has_the_rounds():
    table = yard("", 'weapons.gun = { modes = ["semi"], shots = 20 }')
    assert attack_in(turn(table, "ann")).endswith("double-tap")


@pytest.mark.parametrize(("friend", "thrown"), [("A6", True), ("F2", False)])
def test_a_grenade_goes_into_a_crowd_but_never_near_a_friend(friend, thrown):
    table = yard("", GRENADIER, SECOND_RAT % "G2", f'figures.vik.at = "{friend}"')
    assert any("weapon=bomb" in line for line in turn(table, "ann")) == thrown


@pytest.mark.parametrize(("prey", "springs"), [("N6", False), ("C1", True)])
def test_an_ambush_waits_for_its_moment(prey, springs):
    table = yard("", "figures.ann.hidden = true", "troops.guard.weapons = ['dirk']", f'figures.rat.at = "{prey}"')
    table.game.figures.pop("vik")
    assert bool(turn(table, "ann")) == springs


def test_with_no_enemy_known_it_searches():
    table = yard("", "figures.rat.hidden = true", 'figures.rat.at = "N6"').do("start crew; auto ann")
    assert table.game.figures["ann"].cell.x > 3


@pytest.mark.parametrize("ground", ["", across("0000200"), across("0000300"), "0000+ " + across("0000#")])
@pytest.mark.parametrize("hidden", ["false", "true"])
def test_a_battle_ends(ground, hidden):
    assert play_out(yard(ground, 'figures.rat.at = "N6"', f"figures.rat.hidden = {hidden}").game, 1).winners


def test_only_those_who_stand_waiting_take_their_prepared_shot():
    game = yard().do("start crew").game
    mover, waiter = (
        Question(who=key, kind="fire", choices=["yes", "no"], prompt=say("react.ask"), rule="G17")
        for key in ("ann", "rat")
    )
    assert (answer(game, mover), answer(game, waiter)) == ("no", "yes")
    game.figures["rat"].hidden = True
    assert answer(game, waiter) == "no"


@pytest.mark.parametrize(("bennies", "choice"), [(3, "benny"), (1, "roll")])
def test_the_last_benny_is_kept_for_a_soak(bennies, choice):
    asked = Question(who="vik", kind="unshake", choices=["roll", "benny"], prompt=say("ask.unshake"), rule="G33")
    assert answer(yard("", f"heroes.vik.bennies = {bennies}").game, asked) == choice


def test_it_beats_going_for_the_nearest_enemy():
    assert wins(6) > 3


def test_the_drop_goes_to_a_blade_and_not_to_a_dart_thrown_in_melee():
    table = yard(
        "",
        "weapons.dart = { damage = 'str+d6', range = [3, 6, 12], skill = 'throwing' }",
        "troops.guard = { skills = { throwing = 'd6', fighting = 'd6' }, weapons = ['dart', 'dirk'] }",
        "figures.ann.hidden = true\nfigures.rat.at = 'B1'",
    )
    assert attack_in(turn(table, "ann")).startswith("strike ann rat weapon=dirk")


def test_the_best_attack_springs_the_ambush():
    table = yard("", "figures.ann.hidden = true\nfigures.vik.hidden = true", "troops.vermin.vigor = 'd10'")
    assert attack_in(turn(table, "ann", "vik")).split()[1] == "vik"


LONG_SHOT = "troops.guard = { skills.shooting = 'd4', weapons = ['gun'] }\nweapons.gun.range = [2, 4, 20]"


def test_one_who_has_aimed_stays_and_shoots():
    table = yard("", LONG_SHOT, "figures.rat.at = 'N1'").do("start crew; aim ann; next; next")
    assert turn(table, "ann")[0] == "shoot ann rat weapon=gun"


@pytest.mark.parametrize(("pace", "aims"), [(1, True), (12, False)])
def test_it_does_not_aim_at_one_who_will_be_upon_it(pace, aims):
    table = yard("", LONG_SHOT, f"troops.vermin.pace = {pace}\nfigures.rat.at = 'M1'")
    table.do("start crew")
    survey = Survey(table.game, "crew")
    assert (best_action(survey, table.game.figures["ann"]).line == "aim ann") == aims


def test_it_does_not_walk_through_a_free_attack_for_an_easier_target():
    table = yard(
        "",
        SECOND_RAT % "E1",
        "figures.rat2.shaken = true\nfigures.rat.at = 'B1'\ntroops.vermin.skills.fighting = 'd4'",
        "troops.guard = { weapons = ['dirk'], armor = 6 }",
    )
    assert attack_in(turn(table, "ann")).startswith("strike ann rat ")
    assert not table.rolls("attack", "rat")


def test_nobody_wanders_once_the_battle_is_won():
    assert turn(yard("", "figures.rat.status = 'down'"), "ann", "vik") == []


def test_it_does_not_lie_down_within_a_charge():
    table = yard("", "troops.vermin = { skills.shooting = 'd12', vigor = 'd12' }", "troops.guard.weapons = ['gun']")
    assert "prone ann" not in turn(table, "ann")


MEDIC = "troops.guard = { skills.healing = 'd10', gear = ['medic-kit'] }"


def test_a_dying_hero_comes_before_a_shot():
    table = yard("", MEDIC).do("start crew; set heroes.vik.status dying")
    assert "aid ann vik" in turn(table, "ann")


@pytest.mark.parametrize(("enemy", "aids"), [("ok", False), ("down", True)])
def test_a_fallen_extra_is_bandaged_when_the_shooting_is_over(enemy, aids):
    fallen = "figures.bob = { sheet = 'guard', side = 'crew', at = 'D4', status = 'down' }"
    assert ("aid ann bob" in turn(yard("", MEDIC, fallen, f"figures.rat.status = '{enemy}'"), "ann")) == aids


def test_its_estimate_is_the_exact_odds_of_a_plain_shot():
    game = yard().do("start crew").game
    survey, ann, rat = Survey(game, "crew"), game.figures["ann"], game.figures["rat"]
    gun = next(arm for arm in survey.fighter(ann).arms if not arm.melee)
    odds = attack_odds(game, plan_attack(game, ann, rat, melee=False))
    exact = harm_worth(odds.shaken, odds.wound, wild_card=False)
    assert worth(gun.blow, 0, 4, survey.fighter(rat).against(gun)) == pytest.approx(exact)


def test_a_flier_crosses_a_cliff_and_strikes_in_one_turn():
    table = yard(across("0009"), "troops.guard = { weapons = ['dirk'], abilities = ['flight 8'] }")
    assert attack_in(turn(table, "ann")).startswith("strike ann rat")


def test_a_large_figure_strikes_from_its_nearest_cell():
    table = yard("", "troops.guard = { weapons = ['dirk'], size = 4, pace = 4 }")
    assert turn(table, "ann")[0] == "move ann @E1"
    assert table.rolls("attack", "ann")


def test_a_large_figure_goes_round_a_gap_that_is_too_narrow():
    table = yard("000#0 00000 000#0 000#0", "troops.guard = { weapons = ['dirk'], size = 4, pace = 2 }")
    table.game.figures.pop("vik")
    turn(table, "ann")
    assert table.game.figures["ann"].cell.y > 2
