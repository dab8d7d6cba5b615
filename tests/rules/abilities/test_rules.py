"""Edges and abilities that are written in TOML alone."""

import re
import tomllib
from pathlib import Path

import pytest

from core.check import Faulty, checked, warnings
from core.check.abilities import meaningless_words
from core.language.language import Language
from core.model.game import Game
from core.rules.abilities import vocabulary
from core.rules.abilities.edges import edge_named, shipped_abilities, shipped_edges, shipped_injuries
from core.rules.abilities.vocabulary import rules_of
from core.rules.abilities.wording import what_it_does
from core.rules.characters.character import character
from core.session.session import Session
from core.store.reading import BadFile, read_game, read_warnings
from core.views.fog.known_game import fog
from core.views.sheets import sheet
from tests.rules.grid.yard import yard
from tests.saves import SCENARIO, do, saved, scenario_in
from tests.table import ENGLISH, game_of

PAGE = (Path(__file__).parents[3] / "docs/preparing/abilities.md").read_text("utf-8")
SLAYER, SCALES, FROZEN, SHORT_AND_LONG = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
NEAR = "figures.rat.at = 'B6'"
BLOW = "start crew; dice vik attack 8 1; strike vik rat"


def rat(table):
    return character(table.game, table.game.figures["rat"])


def first(table, kind):
    return table.rolls(kind)[0]["modifier"]


def faults(text):
    try:
        checked(tomllib.loads(text), scenario=True)
    except Faulty as faulty:
        return [ENGLISH.word(each.at_key) for each in faulty.faults]
    return []


@pytest.mark.parametrize(
    ("abilities", "damage", "status"), [([], 8, "down"), (["hardy"], 8, "ok"), (["hardy"], 9, "down")]
)
def test_a_second_shaken_does_not_wound_the_hardy(abilities, damage, status):
    table = yard("", f"troops.vermin.abilities = {abilities}").do(f"start crew; damage rat 6; damage rat {damage}")
    assert (rat(table).status, rat(table).shaken) == (status, True)


def test_the_undead_are_tougher_take_nothing_extra_in_the_head_and_unshake_at_plus_two():
    table = yard("", "troops.vermin.abilities = ['undead']")
    table.do("start crew; dice ann attack 9; dice ann damage 10; shoot ann rat called=head; dice rat unshake 2; next")
    assert (first(table, "damage"), first(table, "unshake")) == (0, 2)
    assert (rat(table).toughness, rat(table).status, rat(table).shaken) == (7, "ok", False)


def test_an_undead_hero_feels_no_wounds():
    table = yard("", "heroes.vik = { abilities = ['undead'], wounds = 3 }").do("test vik shooting")
    assert (first(table, "test"), table.view.figures["vik"].pace) == (0, 6)


@pytest.mark.parametrize(
    ("script", "patch", "bonus"),
    [
        (BLOW, "", 2),
        (BLOW, "troops.vermin.abilities = []", 0),
        ("start crew; dice vik attack 9 1; shoot vik rat mod=4", "", 0),
    ],
)
def test_the_manuals_slayer(script, patch, bonus):
    scene = NEAR if script == BLOW else ""
    assert first(yard("", SLAYER, scene, patch).do(script), "damage") == bonus


@pytest.mark.parametrize(("before", "modifier"), [("", -2), ("aim ann; next; next;", 2)])
def test_the_manuals_swarm(before, modifier):
    table = yard("", SLAYER).do(f"start crew; {before} shoot ann rat")
    assert (first(table, "attack"), rat(table).parry) == (modifier, 7)


def test_the_manuals_short_and_long_forms_are_the_same():
    short, long = game_of(SHORT_AND_LONG).edges.values()
    assert rules_of(short) == rules_of(long)
    assert faults(SLAYER) == faults(SCALES) == faults(FROZEN) == faults(SHORT_AND_LONG) == []


def test_the_manual_has_every_word_and_both_languages_name_it():
    words = [
        *vocabulary.SUBJECTS,
        *vocabulary.FACTS,
        *vocabulary.PENALTIES,
        *vocabulary.SHORT_NAMES,
        *shipped_abilities(),
    ]
    assert [word for word in words if not re.search(f"`{word}[A-Z]*`", PAGE)] == []
    russian = Language("ru")
    assert all(russian.has(f"ability.when-{fact}") for fact in vocabulary.FACTS if ":" not in fact)
    assert all(
        russian.has(f"sheet.of-{each}") or russian.has(f"ability.ignores-{each}") for each in vocabulary.PENALTIES
    )


def test_a_blast_adds_a_bonus_only_against_those_whom_it_names():
    edge = "edges.holy.rules = [{ on = 'damage', add = 3, when = ['target:undead', 'weapon:sling'] }]"
    grenade = "weapons.sling = { blast = 'medium', damage = '2d6' }\nheroes.vik.edges = ['holy']"
    bat = "troops.bats.abilities = ['undead']\nfigures.bat = { sheet = 'bats', side = 'pests', at = 'G2' }"
    table = yard("", edge, grenade, bat).do("start crew; dice vik attack 9 1; shoot vik rat weapon=sling drop")
    assert sorted(roll["modifier"] for roll in table.rolls("damage")) == [4, 7]


@pytest.mark.parametrize(("when", "done"), [("[]", False), ("['still']", True)])
def test_only_a_rule_that_needs_him_still_costs_the_move(when, done):
    edge = f"edges.mount.rules = [{{ on = 'attack', ignore = 'recoil', when = {when} }}]\nheroes.vik.edges = ['mount']"
    gun = "weapons.gun = { modes = ['auto'], rof = 2, shots = 9, recoil = true }"
    table = yard("", edge, gun, "figures.rat.at = 'G6'").do("start crew; shoot vik rat auto")
    assert (first(table, "attack"), table.game.figures["vik"].turn.done == "moving") == (0, done)


def test_an_ability_may_lead():
    aura = "abilities.aura.rules = [{ on = 'harm', ignore = 'second-shaken', to = 'troops' }]"
    table = yard("", aura, "heroes.vik.abilities = ['aura']").do("start crew; damage ann 6; damage ann 6")
    assert table.view.figures["ann"].status == "ok"


def test_a_games_bonus_replaces_that_of_the_edge_that_ships():
    game = game_of("edges.dodge.bonus = { shot-at = -3 }\nedges.rock-and-roll.bonus = { pace = 1 }")
    assert [(rule.on, rule.add) for rule in rules_of(edge_named(game, "dodge"))] == [("attacked", -3)]
    assert [rule.ignore for rule in rules_of(edge_named(game, "rock-and-roll"))] == [None, "recoil"]


def test_an_effect_takes_the_keys_of_an_edge():
    table = yard("", NEAR).do(f"effect vik sly unaware-damage=3; {BLOW} drop")
    assert first(table, "damage") == 7
    assert "cannot change" in table.refuses("effect vik chief troops-parry=1")


def test_all_that_ships_passes_the_check_and_is_worded_in_russian():
    game = Game(edges=shipped_edges(), abilities=shipped_abilities() | shipped_injuries())
    assert [*meaningless_words(game)] == []
    for each in (*game.edges.values(), *game.abilities.values()):
        assert not re.search("[a-z]", " ".join(map(Language("ru").word, what_it_does(game, each))))


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("bonus = { tougness = 1 }", "bonus.tougness: .*“toughness”"),
        ("bonus = { troops-unshak = 1 }", "“troops-unshake”"),
        ("die_steps = { strenght = 1 }", "“strength”"),
        ("ignores = ['offhand']", "ignores.0: .*“off-hand”"),
        ("rules = [{ on = 'damge', add = 1 }]", "rules.0.on: .*“damage”"),
        ("rules = [{ on = 'damage', add = 1, when = ['not mele'] }]", "when.0: .*“melee”"),
        ("rules = [{ on = 'damage', add = 1, when = ['target:undaed'] }]", "“undead”"),
        ("rules = [{ on = 'damage', add = 1, when = ['weapon:axe'] }]", "“axe” means nothing"),
        ("rules = [{ on = 'harm', ignore = 'second-shake' }]", "“second-shaken”"),
        ("rules = [{ on = 'attack', ignore = 'second-shaken' }]", 'needs on = "harm"'),
        ("rules = [{ on = 'parry', add = 1, when = ['melee'] }]", "never known for “parry”"),
        ("rules = [{ on = 'all', add = 1, when = ['not benny'] }]", "takes no “not”"),
        ("rules = [{ on = 'parry', steps = 1 }]", "Only a trait"),
        ("rules = [{ on = 'sight', add = 1 }]", "can only ignore"),
        ("rules = [{ on = 'parry' }]", "does one thing"),
    ],
)
@pytest.mark.parametrize("table", ["edges", "abilities"])
def test_a_word_that_means_nothing_is_a_fault(table, text, told):
    (fault,) = faults(f"[{table}.odd]\n{text}")
    assert re.search(told, fault)


def test_any_skill_that_can_be_rolled_is_a_key():
    assert faults("edges.odd.bonus = { climbing = 2, juggling = 1 }\ntroops.fool.skills.juggling = 'd6'") == []


def test_an_ability_is_found_by_its_name_and_an_unknown_one_is_doubted():
    game = checked(tomllib.loads("troops.ghoul.abilities = ['Нежить', 'Hardy', 'undaed']"))
    assert game.troops["ghoul"].abilities == ["undead", "hardy", "undaed"]
    assert ["“undead”" in ENGLISH.word(each.phrase) for each in warnings(game)] == [True]


def test_a_meaningless_key_stops_a_scenario_but_not_a_save(tmp_path):
    odd = "\n[edges.odd]\nbonus = { tougness = 1 }\nignores = ['rain']\n"
    path = saved(tmp_path)
    path.write_text(path.read_text() + odd)
    assert len(read_warnings(path)) == 2
    with Session.open(path) as session:
        do(session, "set title Onward")
        assert session.game.edges["odd"].bonus == {"tougness": 1}
    with pytest.raises(BadFile):
        read_game(scenario_in(tmp_path, SCENARIO + odd))


def test_set_refuses_a_meaningless_key():
    assert "“toughness”" in yard("", "edges.odd = {}").refuses("set edges.odd.bonus.tougness 1")


def test_the_sheet_words_the_rules():
    game = yard("", SLAYER).game
    rows = [(row.name, row.value) for row in sheet(game, ENGLISH, "vik").edges + sheet(game, ENGLISH, "rat").abilities]
    assert rows[0] == ("Slayer", "damage +2 (in melee, the foe is Undead)")
    assert rows[2] == (
        "Swarm",
        "Parry +1, incoming attacks −2 (at range, not: after aiming), a second Shaken is no wound",
    )


def test_an_enemy_knows_nothing_of_an_ability():
    def known(*patches):
        return fog(yard("", SLAYER, NEAR, *patches).do("start crew").game, "crew").game

    assert known() == known("troops.vermin.abilities = []\nabilities.swarm.name = 'Other'")
    assert known("table.sheets = 'open'").abilities.keys() == {"swarm"}
