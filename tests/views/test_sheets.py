"""What a side knows of an enemy figure (X5)."""

import pytest

from core.forecast.grid.overlays import fire
from core.session.previews import objection, preview
from core.views.fog import known
from core.views.sheets import sheet
from core.views.view import view_json
from tests.hosting.test_seats import refusal, sit
from tests.rules.grid.yard import yard
from tests.table import ENGLISH
from tests.views.world import as_side, log_of, watch
from tui.draw.printout import board_text

PACK = """
troops.vermin = { vigor = "d10", armor = 2, counters = { fleas = 3 } }
figures.rat.at = "B1"
figures.mouse = { sheet = "vermin", side = "pests", at = "E3" }
"""


def field(*patches):
    return yard("", PACK, *patches)


def numbers(table, key="rat", side="crew"):
    figure = as_side(table, side).figures[key]
    return figure.parry, figure.toughness, figure.armor


def told(table, line):
    return " · ".join(map(ENGLISH.word, preview(known(table.game, "crew"), line).told))


def test_an_enemy_shows_his_condition_and_the_weapon_that_he_used_and_no_numbers():
    table = field("heroes.vik.wounds = 1").do("start crew; dice vik attack 3 2; shoot vik mouse; crouch vik")
    shown = view_json(as_side(table, "pests"))
    vik = shown["figures"]["vik"]
    assert (vik["posture"], vik["wounds"], vik["weapons"], vik["shots"]) == ("crouching", 1, ["gun"], {})
    assert not vik.keys() & {"parry", "toughness", "armor", "pace", "pace_left", "skills"}
    assert "bennies" not in shown["heroes"]["vik"]
    assert [*shown["weapons"]] == ["gun"]
    assert shown["figures"]["rat"]["shots"] == {"gun": 2}


def test_a_miss_teaches_the_parry_of_the_whole_sheet_and_a_hit_its_toughness():
    table = field().do("start crew; dice ann attack 3; strike ann rat")
    assert numbers(table) == numbers(table, "mouse") == (6, None, None)
    table.do("dice vik attack 7 2; dice vik damage 3; shoot vik mouse")
    assert numbers(table) == numbers(table, side="public") == (6, 7, 2)


def test_a_shot_from_afar_teaches_no_parry_and_a_secret_blow_nothing():
    assert numbers(field().do("start crew; dice vik attack 2 2; shoot vik mouse")) == (None, None, None)
    assert numbers(field().do("secret damage rat 2")) == (None, None, None)


def test_what_one_figure_has_from_an_effect_is_not_taken_for_the_sheets():
    table = field().do("effect rat warded toughness=2; damage rat 1")
    assert (numbers(table)[1], numbers(table, "mouse")[1]) == (9, 7)


def test_a_weapon_is_seen_on_the_figure_that_used_it():
    shown = as_side(field().do("start pests; dice mouse attack 2; shoot mouse vik"), "crew")
    assert (shown.figures["mouse"].weapons, shown.figures["rat"].weapons) == (["gun"], [])


def test_allies_pool_what_they_learn():
    table = field("sides.cats.allies = ['crew']").do("reveal vermin to=cats")
    assert numbers(table) == (6, 7, 2)


def test_odds_are_called_a_guess_until_their_numbers_are_learnt():
    table = field().do("start crew")
    assert told(table, "strike ann rat").startswith("a guess: hit")
    assert "vs 5?" in told(table, "strike ann rat")
    [odds] = sit(table.game, "crew")[0].give("odds shoot vik mouse").events
    assert odds.facts["guess"]
    table.do("damage rat 1")
    assert preview(known(table.game, "crew"), "shoot vik mouse") == preview(table.game, "shoot vik mouse")
    assert all("a guess" in told(table, line) for line in ("strike ann rat", "grapple ann rat", "trick vik rat smarts"))


def test_a_charge_past_a_strangers_free_attack_is_a_guess():
    table = field().do("start crew; damage rat 1; dice vik attack 2 2; force strike vik rat")
    assert "guess" not in told(table, "strike ann rat")
    assert told(table, "charge ann mouse").startswith("a guess")


def test_a_stranger_is_taken_to_be_armed():
    table = field("figures.rat.at = 'H1'").do("start crew")
    ours = known(table.game, "crew")
    assert objection(ours, "shoot vik mouse disarm") is None
    assert "safe" not in fire(ours, ours.figures["vik"]).cells.values()
    assert not preview(known(field().do("start crew").game, "crew"), "strike ann rat").modifiers


@pytest.mark.parametrize("word", ["vermin", "rat", "troops.vermin"])
def test_the_gm_reveals_a_sheet_to_one_side(word):
    table = field("sides.cats = {}").do(f"reveal {word} to=crew")
    assert as_side(table, "crew").figures["mouse"] == table.view.figures["mouse"]
    assert numbers(table, side="cats") == numbers(table, side="public") == (None, None, None)
    assert (log_of(table, "crew"), log_of(table, "cats")) == (["Revealed to crew: the sheet of vermin (X5)"], [])
    assert "no secret" in table.refuses("reveal vermin to=crew")


def test_a_figure_in_plain_sight_gives_up_its_sheet_only_to_a_side_that_is_named():
    assert "to=" in field().refuses("reveal vik")
    assert as_side(field().do("reveal vik to=pests"), "pests").heroes["vik"].bennies == 3


def test_open_sheets():
    table = field("table.sheets = 'open'").do("start crew")
    assert as_side(table, "public").figures == table.view.figures


def test_an_enemy_with_one_of_our_sheets_keeps_his_ammunition_to_himself():
    table = field("figures.rat.sheet = 'guard'")
    assert (numbers(table), as_side(table, "crew").figures["rat"].shots) == ((5, 5, 0), {})


def test_the_log_tells_an_enemy_no_bennies_shots_or_parry():
    table = field("heroes.vik.bennies = 7", "figures.vik.shots.gun = 1")
    table.do("start crew; dice vik attack 2 2; shoot vik mouse; next; next; reload vik; defend ann")
    table.do("answer vik soak yes; dice vik soak 2 2; damage vik 9")
    for secret in ("last shot", "2 shots", "Parry 7", "6 left"):
        heard = {side: secret in "\n".join(log_of(table, side)) for side in ("crew", "pests", "public")}
        assert heard == {"crew": True, "pests": False, "public": False}, secret
    assert "vik spends a benny to soak (C8)" in log_of(table, "pests")


def test_the_board_and_the_sheet_show_no_guess_as_a_fact():
    table = field().do("damage rat 1")
    page = sheet(known(table.game, "crew"), ENGLISH, "rat")
    assert [each.value for each in page.derived] == ["?", "9 (2)"]
    assert page.attributes == page.skills == page.weapons == page.counters == []
    rows = board_text(as_side(table, "crew"), ENGLISH, 120, False).splitlines()
    assert not any("6/6" in row or "2/2" in row for row in rows if "mouse" in row or " rat" in row)


def test_a_side_with_no_list_of_recruits_is_offered_only_the_kinds_that_it_has():
    assert known(watch().game, "blue").sides["blue"].recruits == ["pike", "ranger"]


def test_a_player_rolls_the_strength_only_of_a_sheet_that_he_knows():
    game = field("troops.vermin.strength = 'd12'", "troops.ogre = {}", "heroes.vik.strength = 'd10'").game
    [crew] = sit(game, "crew")
    assert refusal(crew, "roll rat: Str") == refusal(crew, "roll ogre: Str") == refusal(crew, "roll nobody: Str")
    rolls = [crew.give("roll vik: Str").events[-1].facts for _ in range(6)]
    assert rolls[0]["dice"] == ["d10"]
    assert len({each["total"] for each in rolls}) > 1


@pytest.mark.parametrize(
    "line", ["strike rat ann", "push rat ann down", "test rat vigor", "test ann notice vs=rat:stealth"]
)
def test_the_odds_of_a_strangers_own_roll_are_a_guess(line):
    table = field().do("start pests")
    assert told(table, line).count("a guess") == 1
    assert "guess" not in preview(table.game, line).odds.facts


def test_a_stranger_is_not_said_to_lack_a_weapon_that_he_has_not_shown():
    crew = sit(field().do("start pests").game, "crew")[0]
    assert refusal(crew, "odds shoot mouse vik").startswith("As far as you know: ")
