"""Each figure has one label, which names it in any order, lasts while it is in sight, and tells of no ambush."""

import pytest

from core.commands.reading.line import read_order
from core.language.language import Language
from core.language.words import find
from core.model.cell import Cell, cell_named
from core.model.grid import typed_as
from core.session.session import Session
from core.store.bundled import bundled_scenarios
from core.store.reading import BadFile, parse_game
from core.store.writing import game_text
from core.views.fog import known
from core.views.view import view, view_json
from tests.rules.grid.yard import yard

GOBLINS = """
troops.goblin = { name = { en = "Goblin", ru = "Гоблин" }, weapons = ["gun"] }
weapons.bomb = { damage = "2d6", range = [6, 12, 24], blast = "small" }
heroes.vik.weapons = ["gun", "bomb"]
figures.rat.at = "N6"
figures.ann.at = "G1"
figures.gob1 = { name = { en = "Goblin 1", ru = "Гоблин 1" }, sheet = "goblin", side = "pests", at = "E5" }
figures.gob2 = { name = { en = "Goblin 2", ru = "Гоблин 2" }, sheet = "goblin", side = "pests", at = "F5" }
figures.gob3 = { name = { en = "Goblin 3", ru = "Гоблин 3" }, sheet = "goblin", side = "pests", at = "G5" }
figures.page1 = { name = { en = "Page 1", ru = "Паж 1" }, sheet = "guard", side = "crew", at = "B6" }
"""


def goblins(*patches):
    return yard("", GOBLINS, *patches)


def labels(table):
    return {key: figure.label for key, figure in table.game.figures.items()}


def reloaded(table, tmp_path):
    return parse_game(game_text(table.game).encode(), tmp_path / "save.toml")


def test_names_get_letters_and_crowds_get_numbers_in_either_language():
    table = goblins()
    wanted = {"ann": "Ab", "vik": "Vi", "rat": "Ra", "gob1": "1", "gob2": "2", "gob3": "3", "page1": "11"}
    for code, page in (("en", "Page 11"), ("ru", "Паж 11")):
        shown = view_json(view(table.game, Language(code)))["figures"]
        assert {key: each["label"] for key, each in shown.items()} == wanted
        assert shown["page1"]["name"] == page


def test_a_great_crowd_has_labels_that_are_short_and_no_cells():
    wide = 'maps.yard.heights = """\n' + ("0" * 14 + "\n") * 12 + '"""'
    many = "\n".join(
        f'figures.m{n} = {{ sheet = "goblin", side = "pests", at = "{"ABCDEFGHIJKLMN"[n % 14]}{7 + n // 14}" }}'
        for n in range(84)
    )
    given = [*labels(goblins(wide, many)).values()]
    assert len({*given}) == len(given)
    assert max(map(len, given)) == 2
    for label in given:
        with pytest.raises(ValueError, match=label):
            cell_named(label)


def test_a_label_outlasts_removals_arrivals_and_saving(tmp_path):
    table = goblins()
    before = labels(table)
    table.do("remove 1,Ra; spawn goblin 2 at=K2 side=pests; spawn guard at=A2 side=crew")
    kept = {key: label for key, label in before.items() if key not in ("gob1", "rat")}
    assert kept.items() <= labels(table).items()
    assert {key: each.label for key, each in reloaded(table, tmp_path).figures.items()} == labels(table)


@pytest.mark.parametrize(
    ("said", "means"),
    [
        ("shoot Vi 2", "shoot vik gob2"),
        ("vi shoots 2", "shoot vik gob2"),
        ("11 shoots Goblin 3", "shoot page1 gob3"),
        ("Page 1 shoots 3", "shoot page1 gob3"),
        ("Паж 11 стреляет в Гоблина 3", "shoot page1 gob3"),
        ("dice 11 attack 5; shoot 11 1", "dice page1 attack 5; shoot page1 gob1"),
        ("answer Vi soak yes; damage Vi 12", "answer vik soak yes; damage vik 12"),
        ("damage 1,3 6", "damage gob1,gob3 6"),
        ("damage 2-11 3", "damage gob2,gob3,page1 3"),
        ("odds shoot Vi 3", "odds shoot vik gob3"),
        ("place 3 B2", "place gob3 B2"),
        ("test Vi agility vs=2:agility", "test vik agility vs=gob2:agility"),
        ("set figures.2.shaken true", "set figures.gob2.shaken true"),
    ],
)
def test_a_label_does_what_the_id_does(said, means):
    one, other = (goblins().do("start crew").do(script) for script in (said, means))
    assert (one.game, one.log) == (other.game, other.log)


def test_a_number_that_is_nobodys_names_nobody():
    table = goblins().do("start crew; remove 1")
    for line in ("shoot vik 1", "1 shoots 2", "dice 1 attack 5", "damage 4-9 5"):
        assert table.refuses(line)


def test_a_number_in_a_name_is_not_a_second_target():
    table = goblins('weapons.gun = { modes = ["auto"], rof = 2, shots = 30 }').do("start crew; remove 1,2")
    table.do("spawn vermin at=C5 side=pests; set figures.gob3.label 5; set figures.vermin1.label 3")
    assert "vermin" not in table.do("shoot vik goblin 3 auto").log.partition("shoots")[2]


@pytest.mark.parametrize("order", ["shoot vik g1", "shoot vik G1 weapon=bomb", "Vik shoots g1"])
def test_a_shortened_name_does_not_hit_the_friend_on_that_cell(order):
    assert "Write @G1 for the cell, or 1 for the figure" in goblins().do("start crew").refuses(order)


def test_i_is_not_taken_for_the_beginning_of_a_name():
    table = goblins('figures.ann.name = "Irma"').do("start crew")
    assert "not clear who acts" in table.refuses("I move to B2")


def test_a_russian_order_may_end_with_its_actor():
    assert read_order(goblins().do("start crew").game, "Гоблина 1 атакует Паж 11").line.split()[1:] == ["page1", "gob1"]


def test_the_cell_can_still_be_aimed_at():
    assert goblins().do("start crew; shoot vik @G1 weapon=bomb").rolls("attack")


def test_a_label_that_begins_a_newcomers_name_is_asked_about():
    table = goblins().do("spawn guard at=A2 side=crew id=viola")
    assert "vik, viola" in table.refuses("damage Vi 1")


@pytest.mark.parametrize(
    ("written", "played"),
    [
        ("", "spawn goblin 3 at=K1 side=pests hidden"),
        ('heroes.vivi = {}\nfigures.vivi = { side = "pests", at = "K1", hidden = true }', ""),
        ('figures.x4 = { name = "Goblin 4", sheet = "goblin", side = "pests", at = "K1", hidden = true }', ""),
        ('figures.x1 = { sheet = "goblin", side = "pests", at = "N1" }', ""),
    ],
)
def test_those_in_sight_are_called_the_same_with_or_without_an_ambush(written, played):
    vault = 'maps.yard.secret = ["M1"]'
    later = "spawn goblin 2 at=C3 side=pests; spawn goblin at=K3 side=pests hidden; reveal goblin-k3"
    top = "000000000000+0 000000000000##"
    plain = yard(top, GOBLINS, vault).do(later)
    ambushed = yard(top, GOBLINS, vault, written).do(played).do(later)
    assert view(ambushed.game, Language(), "crew").figures == view(plain.game, Language(), "crew").figures


def test_an_ambusher_takes_the_next_usual_number_when_he_is_shown():
    table = goblins().do("spawn goblin 3 at=K1 side=pests hidden")
    before = labels(table)
    assert labels(table.do(f"reveal {before['goblin-k1']}")) == before | {"goblin-k1": "4"}


def test_a_kept_battle_is_labelled_as_it_is_set_out():
    table = goblins().do("remove 11; keep first; spawn guard at=A2 side=crew; battle first with=guard1")
    assert len({*labels(table).values()} - {""}) == len(table.game.figures) == 7


@pytest.mark.parametrize("label", ["G1", "Vi", "vi", "07", "a b"])
def test_a_file_may_not_give_a_cell_or_a_double_for_a_label(label, tmp_path):
    table = goblins()
    table.game.figures["gob1"].label = label
    with pytest.raises(BadFile) as bad:
        reloaded(table, tmp_path)
    assert [fault.path for fault in bad.value.faults] == [("figures", "gob1", "label")]


def test_a_removed_figures_label_goes_to_nobody_else_in_that_battle(tmp_path):
    table = goblins().do("remove 3; remove figures.vik")
    table.game = reloaded(table, tmp_path)
    table.do("spawn goblin 3 at=K2 side=pests; make figures.vic side=crew sheet=guard name=Vic at=A3")
    assert not {"3", "Vi"} & {*labels(table).values()}
    assert not known(table.game, "crew").save.retired
    assert labels(table.do("remove vic; spawn vik at=A4 side=crew"))["vik"] == "Vi"
    assert not table.do("battle yard").game.save.retired


def test_a_label_names_a_record_to_change_and_a_wielder_and_may_be_typed_as_it_is_drawn():
    table = goblins().do("change figures.2 posture=prone; place (3) K2; roll 11: Str+d4")
    assert (table.game.figures["gob2"].posture, table.game.figures["gob3"].at) == ("prone", "K2")
    assert "11, Str+d4: d6" in table.log


@pytest.mark.parametrize("line", ["answer 11 fire no", "policy 11 fire no", "answer 11 fire ask"])
def test_an_answer_given_ahead_is_logged_under_the_figures_name(line):
    assert "Page 11" in goblins().do(line).log


@pytest.mark.parametrize("name", ["", 'name = "Goblin {n}",'])
def test_written_numbers_do_not_count_the_unseen(name):
    def band(*numbers):
        row = "figures.g{n} = {{ " + name + ' sheet = "goblin", side = "pests", at = "K{n}", hidden = {hidden} }}'
        rows = (row.format(n=n, hidden=str(n < 5).lower()) for n in numbers)
        return yard("", 'troops.goblin.name = "Goblin"', *rows)

    def shown(table, key):
        return view(table.game, Language(), "crew").figures[key].name

    table = band(1, 2, 3, 4, 5)
    assert shown(table, "g5") == "Goblin 1"
    assert shown(table.do("reveal g4"), "g4") == "Goblin 2"


def test_a_crowd_past_99_goes_on_with_the_next_free_numbers():
    many = (
        f'figures.x{n}y = {{ name = "Mouse", sheet = "vermin", side = "pests", at = "{Cell(n % 20, 7 + n // 20)}" }}'
        for n in range(120)
    )
    ground = 'maps.yard.heights = """\n' + "\n".join(["0" * 20] * 14) + '\n"""'
    numbers = [int(each) for each in labels(yard("", ground, "\n".join(many))).values() if each.isdecimal()]
    assert sorted(numbers) == [*range(1, 121)]


@pytest.mark.parametrize("stem", ["g", "goblin-"])
def test_the_word_that_a_side_is_shown_names_that_figure_though_another_was_written_so(stem):
    row = 'figures.{stem}{n} = {{ name = "Goblin {n}", sheet = "goblin", side = "pests", at = "K{n}", hidden = {hid} }}'
    rows = (row.format(stem=stem, n=n, hid=str(n < 3).lower()) for n in (1, 2, 3))
    game = yard("", "troops.goblin = {}", *rows).game
    word = game.figures[f"{stem}3"].word
    assert "3" not in word
    assert read_order(game, f"sight ann {word}").on(game).arguments["target"].id == f"{stem}3"


def hangar(language, path=None):
    return Session.start(bundled_scenarios()["hangar-breach"], path, 1, language=language)


def test_a_game_started_in_russian_has_russian_labels_for_everybody_and_for_good(tmp_path):
    with hangar("ru", tmp_path / "save.toml") as session:
        assert view_json(view(session.game, Language("en"), "boarders"))["figures"]["oren"]["label"] == "Ор"
    with Session.play(str(tmp_path / "save.toml"), language="en") as session:
        session.do("gm", 'set figures.oren.label ""')
        assert [session.game.figures[key].label for key in ("oren", "sela", "warden")] == ["Ор", "Сл", "См"]


def test_an_english_save_or_a_scenario_that_asks_for_english_labels_keeps_them(tmp_path):
    hangar("en", tmp_path / "save.toml").close()
    with Session.play(str(tmp_path / "save.toml"), language="ru") as session:
        assert (session.game.figures["oren"].label, session.game.table.labels) == ("Or", None)
    text = bundled_scenarios()["hangar-breach"].read_text("utf-8") + '[table]\nlabels = "en"'
    assert parse_game(text.encode(), tmp_path / "own.toml", "ru").figures["oren"].label == "Or"


@pytest.mark.parametrize(
    ("language", "typed", "meant"),
    [
        ("ru", "Sl", "sela"),
        ("ru", "sm", "warden"),
        ("ru", "Op", "oren"),
        ("en", "Сл", "sela"),
        ("en", "ва", "warden"),
    ],
)
def test_a_label_can_be_typed_on_the_other_layout(language, typed, meant):
    assert find(typed, hangar(language).game.figures, "figure").id == meant


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("line", ["Сл стреляет в 5", "Sl shoots 5"])
def test_a_sentence_takes_a_label_on_either_layout(language, line):
    assert read_order(hangar(language).game, line).line.startswith("shoot sela r5")


def test_no_two_russian_labels_are_typed_alike_in_latin():
    """`Op` looks like «Ор», and sounds like «Оп»."""
    pair = """
    figures.a = { name = "Оракул", sheet = "guard", side = "crew", at = "A6" }
    figures.b = { name = "Опричник", sheet = "guard", side = "crew", at = "B6" }
    """
    assert [labels(yard("", pair))[key] for key in "ab"] == ["Ор", "Ои"]


def test_an_id_that_ends_in_a_cell_is_not_shown_even_if_its_row_is_the_label():
    assert [typed_as("monk-e2", f"Monk {n}") for n in (1, 2)] == ["Monk-1", "Monk-2"]
    assert typed_as("monk-2", "Monk 2") == "monk-2"
