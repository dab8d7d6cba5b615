"""Abilities, powers and conditions are built in the editor from the words that it offers."""

import pytest

from core.language.language import Language
from core.model.game import Game
from core.rules.abilities.vocabulary import FACTS, PENALTIES, SHORT_NAMES, SUBJECTS
from tests.seat import board
from tui.board.editor.fields_of import meaning_for
from tui.board.editor.vocabulary import words_of

YARD = '''
[sides.crew]
[sides.dead]
[heroes.vik]
name = "Vik"
skills = { fighting = "d8", faith = "d8" }
[troops.ghoul]
toughness = 5
abilities = ["undead"]
[maps.yard]
heights = """
......
......
"""
[battle]
map = "yard"
[figures]
vik = { side = "crew", at = "A1" }
near = { sheet = "ghoul", side = "dead", at = "B1" }
far = { sheet = "ghoul", side = "dead", at = "F2" }
'''


@pytest.fixture
def yard(tmp_path):
    (path := tmp_path / "yard.toml").write_text(YARD)
    return path


async def go_to(gm, label):
    form = gm.app.board.dialog
    await gm.keys(" ".join(["down"] * (([each.label for each in form.fields].index(label) - form.at) % form.count())))


async def fill(gm, label, text):
    await go_to(gm, label)
    await gm.type(text)


async def choose(gm, label, *searches):
    await fill(gm, label, " ")
    for search in searches:
        await gm.type(search)
        await gm.keys("enter")


async def give(gm, *lines):
    for line in lines:
        await gm.command(line)


async def test_a_new_ability_and_a_new_power_work_in_play(yard):
    async with board(yard) as gm:
        await gm.keys("; b e y")
        await gm.type("Slayer")
        await go_to(gm, "Rules")
        await gm.keys("right")
        await choose(gm, "Applies to", "damage")
        assert "damage: the damage dealt" in gm.text
        await fill(gm, "Adds", "3")
        await choose(gm, "Only when", "undead")
        await gm.keys("enter")
        assert "damage +3 (the foe is Undead)" in gm.text
        await gm.keys("enter enter r")
        await gm.type("Frost")
        await fill(gm, "Cost", "2")
        await fill(gm, "Range", "8")
        await fill(gm, "Damage", "2d6")
        await choose(gm, "Damage types", "cold")
        await gm.keys("enter h down enter")
        await choose(gm, "Abilities", "slayer")
        await choose(gm, "Abilities", "immun", "fire")
        await choose(gm, "Abilities", "flight")
        await gm.type("8")
        assert "Slayer, Immunity fire, Flight 8" in gm.text
        await choose(gm, "Arcane skill", "faith")
        await choose(gm, "Powers", "frost")
        assert "Frost: Cost: 2; Range: 8; Damage: 2d6; Damage types: cold" in gm.text
        await fill(gm, "Power points", "10")
        await gm.keys("enter escape escape escape")
        assert gm.game.heroes["vik"].abilities == ["slayer", "immunity fire", "flight 8"]

        await give(gm, "start crew", "dice vik cast 5 2", "dice vik damage 8", "cast vik frost far")
        assert (gm.game.figures["far"].shaken, gm.game.heroes["vik"].spent_points) == (True, 2)
        # A damage roll of 5 reaches the ghoul's Toughness of 7 only with the new ability.
        await give(gm, "dice vik attack 5 2", "dice vik damage 5", "force strike vik near")
        assert gm.game.figures["near"].shaken, gm.text


async def test_a_rule_is_offered_only_what_suits_it(yard):
    async with board(yard) as gm:
        await gm.keys("; b e n")
        await gm.type("Petrified")
        await choose(gm, "Forbids", "moving")
        await go_to(gm, "Rules")
        await gm.keys("right")
        await choose(gm, "Ignores", "all harm")
        await fill(gm, "Only when", " ")
        assert "the damage is of this type" in gm.text
        assert "in melee" not in gm.text
        await gm.type("acid")
        await gm.keys("enter enter enter enter")
        made = gm.game.conditions["petrified"]
        assert made.forbids == ["move"]
        assert [(rule.on, rule.ignore, rule.when) for rule in made.rules] == [("harm", "all-harm", ["type:acid"])]


async def test_a_power_starts_from_one_that_ships_and_takes_three_bands(yard):
    async with board(yard) as gm:
        await gm.keys("; b e r")
        await gm.type("Spark")
        await choose(gm, "Start from", "bolt")
        await fill(gm, "Range", "4 8 16")
        await gm.keys("enter")
        made = gm.game.powers["spark"]
        assert (made.name, made.range, made.damage, made.aliases) == ("Spark", (4, 8, 16), "2d6", None)


@pytest.mark.parametrize("lang", [Language("en"), Language("ru")], ids=["en", "ru"])
def test_every_word_has_a_name_and_a_meaning(lang):
    game = Game()
    assert [word for word in (*SUBJECTS, *SHORT_NAMES) if not lang.has(f"meaning.on-{word}")] == []
    assert [word for word in FACTS if not lang.has(f"meaning.fact-{word.rstrip(':')}")] == []
    assert [word for word in PENALTIES if not lang.has(f"offer.ignore-{word}")] == []
    names = words_of(game, lang, "bonus").values()
    assert len({*names}) == len(names)
    for kind in ("penalty", "ability", "condition", "power"):
        assert [word for word in words_of(game, lang, kind) if not meaning_for(game, lang, kind, word)] == []
