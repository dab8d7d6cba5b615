"""An enemy that is only seen is named by its looks, and is attacked by that name or by its zone."""

import pytest

from core.commands.translate import translated
from core.language.language import Language
from core.model.errors import Refusal
from tests.hosting.test_seats import sit
from tests.table import game_of

RUSSIAN = Language("ru")
WAR = """
sides = { blue = {}, red = {} }
table.orders = "direct"
troops.foot = { name = "пехотинец", sort = { en = "dwarves", ru = "гномы" } }
zones = { keep.name = "Замок", ford.name = "Старый брод" }
passages = [{ between = ["keep", "ford"] }]
squads.guard = { name = "Серые лисы", side = "blue", zone = "keep", troops = { foot = 20 } }
squads.horde = { side = "red", zone = "ford", troops = { foot = 30 } }
"""


@pytest.mark.parametrize("enemy", ["ford", "«Старый брод»", "враг-1", "enemy-1", "гномы"])
def test_a_player_attacks_by_what_he_knows(enemy):
    gm, blue = sit(game_of(WAR), "gm", "blue")
    blue.give(f"атаковать Серые-лисы {enemy}")
    assert [(each.attacker, each.defender) for each in gm.game.skirmishes] == [("guard", "horde")]


@pytest.mark.parametrize("seat", ["gm", "blue"])
@pytest.mark.parametrize(
    "says", ["Серые лисы атакуют гномов", "guard attacks the dwarves", "Серые лисы атакуют Гномы (враг-1)"]
)
def test_a_sentence_names_it_by_its_looks(seat, says):
    gm, blue = sit(game_of(WAR), "gm", "blue")
    {"gm": gm, "blue": blue}[seat].give(says)
    assert [(each.attacker, each.defender) for each in gm.game.skirmishes] == [("guard", "horde")]


def test_looks_name_no_enemy_that_is_out_of_sight():
    hidden = game_of(WAR, "squads.horde.hiding = true")
    for seat in sit(hidden, "gm", "blue"):
        with pytest.raises(Refusal, match=r"sentence\.unknown"):
            seat.give("guard attacks the dwarves")


def test_it_is_named_by_what_is_seen():
    [blue] = sit(game_of(WAR), "blue")
    assert translated("engage guard enemy-1", blue.game, RUSSIAN) == "атаковать «Серые лисы» «Гномы (враг-1)»"


@pytest.mark.parametrize(
    ("zone", "why"), [("ford", "может означать: Гномы (враг-1), Гномы (враг-2)."), ("keep", "противник не замечен")]
)
def test_a_zone_with_two_enemies_or_none_is_refused(zone, why):
    [blue] = sit(game_of(WAR, 'squads.more = { side = "red", zone = "ford", troops = { foot = 9 } }'), "blue")
    with pytest.raises(Refusal) as refused:
        blue.give(f"engage guard {zone}")
    assert why in RUSSIAN.refusal(refused.value)


def test_a_new_squad_is_typed_as_it_is_shown():
    gm, blue = sit(game_of(WAR), "gm", "blue")
    line = translated("split guard guard-2 foot=5", blue.game, RUSSIAN)
    assert line == "разделить «Серые лисы» «Серые лисы-2» пехотинец=5"
    blue.give(line)
    assert gm.game.squads["guard-2"].troops == {"foot": 5}


FAR = """
sides = { blue = {}, red = {} }
table.orders = "direct"
troops.foot = {}
zones = { keep = {}, ford = {}, hill = {}, moor = {} }
passages = [{ between = ["keep", "ford"] }, { between = ["ford", "hill"] }, { between = ["hill", "moor"] }]
squads.guard = { side = "blue", zone = "keep", troops = { foot = 20 } }
squads.horde = { side = "red", zone = "hill", troops = { foot = 30 } }
"""
AWAY = 'squads.horde.zone = "moor"'
BLIND = "march guard ford; engage guard hill"


@pytest.mark.parametrize(
    "line",
    [
        BLIND,
        "march guard hill; engage guard hill",
        "Guard marches to the ford and attacks the hill",
        "Guard marches to the hill and attacks whoever is there",
    ],
)
def test_a_player_marches_and_attacks_whoever_is_there(line):
    gm, blue = sit(game_of(FAR), "gm", "blue")
    assert not [squad for squad in blue.game.squads.values() if squad.side == "red"]
    blue.give(line)
    assert [(each.attacker, each.defender) for each in gm.game.skirmishes] == [("guard", "horde")]


def test_a_hidden_enemy_and_none_at_all_both_drop_the_attack_alike():
    told = []
    for secret in (AWAY, "squads.horde.hiding = true"):
        gm, blue = sit(game_of(FAR, secret), "gm", "blue")
        told.append([event.says for event in blue.give(BLIND).events])
        assert gm.game.squads["guard"].zone == "ford"
        assert not gm.game.skirmishes
    assert told[0] == told[1]
    assert [each.key for each in told[0][-2:]] == ["compound.dropped", "compound.cause"]


def test_two_enemies_that_the_march_shows_leave_the_choice_to_the_player():
    gm, blue = sit(game_of(FAR, 'squads.more = { side = "red", zone = "hill", troops = { foot = 9 } }'), "gm", "blue")
    assert blue.give(BLIND).events[-1].says.key == "compound.dropped"
    assert gm.game.squads["guard"].zone == "ford"


def test_a_blind_attack_must_be_within_reach_of_the_march():
    [blue] = sit(game_of(FAR), "blue")
    with pytest.raises(Refusal, match="zone-not-near"):
        blue.give("march guard ford; engage guard moor")
