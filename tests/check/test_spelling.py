"""A file as people type it reads as the tidy one does."""

import pytest

from tests.check.world import WORLD, read


@pytest.mark.parametrize(
    ("tidy", "typed"),
    [
        ("[squads.watch]\nside", "[Squads.watch]\nSIDE"),
        ('zone = "ford"', 'zone = " Ford "'),
        ('fighting = "d8"', 'Fighting = "D8"'),
        ('fighting = "d8"', 'Драка = "к8"'),
        ('fighting = "d8"', 'fighting = "ｄ８"'),
        ('"2d6"', '"2 к6"'),
        ("pike = 12", "PIKE = 12"),
        ('"C1"', '"с1"'),
        ('"Old Mill"', "“Old  Mill”"),
        ("goblins = 2", "goblins\N{NO-BREAK SPACE}= 2"),
    ],
)
def test_it_is_the_same_game(tidy, typed):
    assert tidy in WORLD
    assert read(WORLD.replace(tidy, typed)) == read(WORLD)


def test_cyrillic_ids_need_no_quotes():
    game = read('[sides.Гномы]\n[zones.зал]\ncontrol = "гномы" # чей\nname = "Зал «Эхо»"')
    assert (game.zones["зал"].control, game.zones["зал"].name) == ("Гномы", "Зал «Эхо»")


def test_an_edge_goes_by_its_id_or_either_name():
    game = read("""
        [edges.Rage]
        name = "Red Mist"
        [edges."Hard to Kill"]
        [heroes.a]
        edges = ["Nerves of Steel", "стальные нервы+", "red mist", "Good Cook"]
    """)
    assert game.heroes["a"].edges == ["nerves-of-steel", "improved-nerves-of-steel", "rage", "good cook"]
    assert list(game.edges) == ["Rage", "hard-to-kill"]


def test_a_figure_finds_its_hero_in_any_letter_case():
    assert read(WORLD.replace("figures.ilsa", "figures.Ilsa")).figures["Ilsa"].sheet == "ilsa"


def test_a_sheet_starts_from_the_one_it_is_like():
    game = read("""
        [troops.double]
        like = "Chief"
        [troops.raider]
        name = "Raider"
        vigor = "d8"
        armor = 1
        tags = ["wild"]
        skills = { fighting = "d6", notice = "d4" }
        [heroes.chief]
        like = "raider"
        wounds = 1
        armor = 0
        tags = ["proud"]
        skills = { fighting = "d10" }
    """)
    for sheet in (game.heroes["chief"], game.troops["double"]):
        assert (sheet.name, sheet.vigor, sheet.armor, sheet.tags) == ("", "d8", 0, ["proud"])
        assert sheet.skills == {"fighting": "d10", "notice": "d4"}


def test_zones_with_no_place_get_one_and_the_others_keep_theirs():
    zones = read(WORLD.replace("[zones.ford]", "[zones.ford]\nat = [3, 2]")).zones
    assert zones["ford"].at == (3, 2)
    assert zones["mill"].at not in (None, (3, 2))
