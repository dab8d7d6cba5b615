"""The abilities of creatures, by worked examples (M1-M8, M10-M12). The rat's Toughness is 5."""

import pytest

from core.check import checked, warnings
from core.language.events import event_text
from core.language.language import Language
from tests.forecast.plays import odds_of
from tests.rules.grid.yard import figure, preview, yard
from tests.table import ENGLISH
from tui.draw.dice import throws_in

NEAR = "figures.rat.at = 'B1'"
BITE = "troops.vermin.weapons = ['fangs']\nweapons.fangs = { damage = 'str+d8', natural = true }"


def beast(*abilities, more=""):
    return yard("", "heroes.vik.bennies = 0", f"troops.vermin.abilities = {list(abilities)}", more)


def state(table, key="rat"):
    seen = figure(table, key)
    return seen.status, seen.shaken, seen.wounds


UNHURT, SHAKEN, DOWN = ("ok", False, 0), ("ok", True, 0), ("down", True, 1)


@pytest.mark.parametrize(
    ("abilities", "blows", "result"),
    [
        (["immunity fire cold"], ["30 type=cold"], UNHURT),
        (["immunity fire"], ["9"], DOWN),
        (["undead"], ["30 type=яд"], UNHURT),
        (["resistance fire cold"], ["10 type=fire,cold"], SHAKEN),
        (["resistance fire"], ["9 type=fire"], UNHURT),
        (["weakness silver"], ["5 type=silver"], DOWN),
        (["invulnerable"], ["30", "30"], SHAKEN),
        (["invulnerable", "weakness silver"], ["5 type=silver"], DOWN),
        (["invulnerable magic"], ["9 type=magic"], DOWN),
        (["ethereal"], ["30", "6 type=magic"], SHAKEN),
        (["resilient"], ["12"], ("ok", True, 1)),
        (["resilient"], ["12", "6"], ("down", True, 2)),
        (["very-resilient"], ["13"], ("ok", True, 2)),
    ],
)
def test_the_ladder_of_harm(abilities, blows, result):
    assert state(beast(*abilities).do("; ".join(f"damage rat {blow}" for blow in blows))) == result


def test_the_gms_dice_are_rolled_for_each_victim_and_have_odds():
    table = beast("weakness fire")
    assert odds_of(table.game, "damage rat 2d6 type=fire")["wound"] == pytest.approx(30 / 36, abs=1e-3)
    table.do("dice ann harm 6; dice rat harm 6; damage ann,rat 2d6 type=fire")
    assert (state(table, "ann"), state(table)) == (SHAKEN, DOWN)
    assert "dice and numbers" in table.refuses("damage ann str+d6")


def test_the_dice_of_a_blow_at_a_weakness_are_shown_with_it_and_against_the_true_toughness():
    (throw,) = throws_in(beast("weakness fire").do("damage rat 2d6 type=fire").events)
    assert ([each.value for each in throw.roll.modifiers], throw.target) == ([4], 5)


def test_a_construct_is_wrecked_and_never_bleeds_or_dies():
    table = yard("", "heroes.vik = { abilities = ['construct'], bennies = 0, wounds = 3 }")
    table.do("start pests; damage vik 17; dice vik survive 1 1; next; next; dice vik survive 1 1; next")
    russian = " ".join(event_text(event, Language("ru")) for event in table.events)
    assert (figure(table, "vik").status, figure(table, "vik").status_name) == ("dead", "wrecked")
    assert [word for word in ("bleed", "dying", "dies", "кров", "умира", "погиб") if word in table.log + russian] == []


def test_fear_is_rolled_once_for_a_kind_when_it_comes_into_sight():
    more = "figures.rat.hidden = true\nfigures.bat = { sheet = 'vermin', side = 'pests', at = 'H1', hidden = true }"
    table = beast("fear -2", more=f"{more}\nheroes.vik.abilities = ['fearless']\nfigures.ann.shaken = true")
    assert table.do("start pests").rolls("fear") == []
    table.do("dice ann fear 5; set figures.rat.hidden false; set figures.bat.hidden false")
    assert [(each["who"], each["total"]) for each in table.rolls("fear")] == [("ann", 3)]
    assert state(table, "ann") == SHAKEN


@pytest.mark.parametrize(("kind", "result"), [("cold", SHAKEN), ("fire", DOWN)])
def test_a_fallen_troll_gets_up_unless_it_was_burnt(kind, result):
    table = beast("regeneration fire").do(f"start crew; damage rat 9 type={kind}; dice rat regeneration 4; next")
    assert state(table) == result


def test_only_the_wounds_that_were_not_burnt_regenerate():
    table = yard("", "heroes.vik = { abilities = ['regeneration fire'], bennies = 0 }")
    table.do("start pests; damage vik 9 type=fire; damage vik 9; dice vik regeneration 11 2; next")
    assert (figure(table, "vik").wounds, table.rolls("regeneration")[0]["modifier"]) == (1, -2)


@pytest.mark.parametrize(
    ("ability", "damage", "victim", "conditions"),
    [
        ("poison -2", 6, [], ["poisoned"]),
        ("poison -2 fatigue", 6, [], ["fatigue"]),
        ("poison", 6, [], []),
        ("poison -2", 3, [], []),
        ("poison -2 fatigue", 8, ["undead"], []),
        ("paralysis -2", 6, [], ["paralysed"]),
        ("stun -2", 3, [], ["stunned"]),
    ],
)
def test_a_bite_inflicts_its_condition_on_a_failed_roll(ability, damage, victim, conditions):
    table = beast(ability, more=f"{NEAR}\n{BITE}\ntroops.guard.abilities = {victim}")
    table.do(f"start pests; dice rat attack 5; dice rat damage {damage}; dice ann resist 5; strike rat ann")
    assert figure(table).conditions == conditions


def test_poison_is_not_in_a_creatures_gun_and_its_preview_has_the_chance():
    table = beast("poison -2", more=f"{NEAR}\n{BITE}").do("set troops.vermin.weapons += gun; start pests")
    told = [" ".join(map(ENGLISH.word, preview(table, f"{verb} rat ann").told)) for verb in ("strike", "shoot")]
    assert "Poisoned: 83%" in told[0]
    assert "Poisoned" not in told[1]


@pytest.mark.parametrize(
    ("sense", "penalties"),
    [
        ("low-light-vision", [0, 0, -4]),
        ("darkvision", [0, 0, 0]),
        ("darkvision 5", [-1, -2, -4]),
        ("infravision", [0, -1, -2]),
    ],
)
def test_senses_at_six_cells(sense, penalties):
    tables = (beast(sense, more=f"maps.yard.light = '{light}'") for light in ("dim", "dark", "pitch"))
    assert [each.do("start pests; shoot rat ann").rolls("attack")[0]["modifier"] for each in tables] == penalties


def test_breath_needs_no_roll_and_its_victims_may_dive():
    breath = "troops.vermin.weapons = ['fire']\nweapons.fire = { damage = '2d10', blast = 'cone', natural = true }"
    table = beast(more=f"{breath}\nfigures.vik.at = 'H1'").do("start pests")
    assert odds_of(table.game, "shoot rat ann")["hit"] == 1
    table.do("dice ann dive 2; dice rat damage 9; shoot rat ann")
    assert (table.rolls("attack"), len(table.rolls("dive")), state(table, "ann")) == ([], 1, DOWN)


def test_fangs_are_not_limited_by_strength_and_cannot_be_disarmed():
    table = beast(more=f"{NEAR}\n{BITE}").do("start crew")
    assert "G29" in table.refuses("strike ann rat disarm")
    assert table.do("next; dice rat attack 5; strike rat ann").rolls("damage")[0]["dice"] == ["d6", "d8"]


@pytest.mark.parametrize(("at", "dice"), [("G1", 3), ("H1", 2), ("K1", 1)])
def test_damage_by_band_of_range(at, dice):
    table = beast(more=f"weapons.gun.damage = ['3d6', '2d6', 'd6']\nfigures.rat.at = '{at}'")
    table.do(f"start crew; dice ann attack {11 - 2 * dice}; shoot ann rat")
    assert len(table.rolls("damage")[0]["dice"]) == dice


def test_a_file_may_write_arguments_as_a_book_does_and_is_warned_of_odd_ones():
    written = ["Fear (−2)", "Иммунитет: огонь, холод", "Low Light Vision", "hardy 2", "weakness", "poison dizzy"]
    game = checked({"troops": {"imp": {"abilities": written}}})
    assert game.troops["imp"].abilities[:3] == ["fear -2", "immunity fire cold", "low-light-vision"]
    assert [each.path[-1] for each in warnings(game)] == [3, 4, 5]
