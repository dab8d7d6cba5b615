"""What a post holds, and what it never does."""

import re
import sys
from io import BytesIO

import pytest
from PIL import Image

from core.language.language import Language
from core.session.session import Session
from tui.export.clipboard import copy_post

FORMATS = ("bbcode", "markdown", "discord", "svg", "png")
LAST = ("--as", "blue", "--since", "last")


def marches(text):
    return re.findall(r"marches(?: to|: \w+ →) (\w+)", text)


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("side", ["blue", "public"])
def test_games_that_differ_only_in_secrets_give_the_same_bytes(play, call, form, side):
    plain = play("march guard road", "march guard keep", save="plain")
    secrets = ("note beware", "secret roll 3d6", "set squads.lurkers.troops.foot 99", "amend 1")
    busy = play(*secrets, "march guard road", "secret roll d20", "march guard keep", save="busy", seed=77)
    one, other = (call("export", game, "--format", form, "--as", side, "--since", "last") for game in (plain, busy))
    assert one == other
    assert len({call("export", game, "--format", form, "--as", "gm") for game in (plain, busy)}) == 2


@pytest.mark.parametrize("form", FORMATS[:-1])
def test_even_the_gms_export_has_no_notes_seed_or_secret_rolls(play, post, form):
    orders = ("note GMNOTE", "secret roll 7d12", 'set squads.guard.gm_notes "GMNOTE"', "roll d4", "amend 4 roll d6")
    text = post(play(*orders, seed=918273645), "--as", "gm", form=form)
    assert "lurkers" in text
    assert not re.search("GMNOTE|7d12|918273645|[Ss]tep", text)


def test_since_a_step(play, post):
    game = play("march guard road", "march guard keep")
    assert [len(marches(post(game, "--as", "blue", "--since", step))) for step in (0, 1, 2)] == [2, 1, 0]


def test_last_is_kept_for_each_side_and_no_picture_moves_it(play, post, call):
    game = play("march guard road", "roll 2d6")
    assert marches(post(game, *LAST)) == ["road"]
    assert "Nothing new" in post(game, *LAST)
    play("march guard keep")
    call("export", game, "--format", "png", *LAST)
    assert "2d6" in post(game, "--as", "red", "--since", "last")
    assert marches(post(game, *LAST)) == ["keep"]


@pytest.mark.parametrize("change", [("undo", "march guard wood"), ("amend 2 march guard wood",)])
def test_last_after_the_past_has_changed(play, post, change):
    game = play("march guard road", "march guard keep")
    post(game, *LAST)
    text = post(play(*change), *LAST)
    correction, _, news = text.partition("”.")
    assert "disregard all that was posted after" in correction
    assert (marches(correction), marches(news)) == (["road"], ["wood"])


def test_a_changed_step_is_told_again_from_its_beginning(play, post):
    post(play("together march guard road; march guard keep"), *LAST)
    text = post(play("undo", "together march guard road; march guard wood"), *LAST)
    assert "disregard all that was posted before" in text
    assert marches(text) == ["road", "wood"]


def test_a_spoilt_mark_or_a_failed_write_loses_no_event(play, post, call, tmp_path):
    game = play("march guard road")
    (tmp_path / "game.posted.json").write_bytes(b"\xff{")
    assert "cannot be written" in call("export", game, *LAST, "-o", tmp_path / "no" / "a.md", status=2)
    assert marches(post(game, *LAST)) == ["road"]


def test_an_open_game_is_exported_and_shares_its_mark_with_the_board(play, post):
    game, copied = play(), []
    with Session.open(game) as session:
        session.do("gm", "march guard road")
        before = game.read_bytes()
        assert marches(post(game, *LAST)) == ["road"]
        assert game.read_bytes() == before
        session.do("gm", "march guard keep")
        copy_post(session, "blue", Language(), "markdown", copied.extend)
    assert marches(copied[0]) == ["keep"]
    assert game.with_name("game.blue.post.md").read_text("utf-8") == copied[0] + "\n"
    assert marches(post(game, *LAST)) == []


def test_a_russian_post_offers_russian_answers(play, post):
    game = play("start", "damage mara 12", scenario="hangar-breach", ask=True)
    text = post(game, "--as", "boarders", "--lang", "ru")
    play(re.findall("^ответ .*", text, re.MULTILINE)[0])
    assert post(game, "--as", "boarders", "--lang", "ru") != text


def test_a_post_shows_a_large_map_only_around_its_figures(play, post):
    rows = "\n".join(["." * 65] * 42)
    fight = f'[sides.blue]\n[troops.foot]\n[maps.hall]\nheights = """\n{rows}"""\n[battle]\nmap = "hall"\n'
    text = post(play("spawn foot at=T20 side=blue", scenario=fight))
    letters, *numbered = text.split("```text\n")[1].split("\n\n")[0].splitlines()
    assert re.findall("[A-Z]+", letters)[::24] == ["H", "AF"]
    assert [int(re.search("[0-9]+", row)[0]) for row in numbered] == [*range(8, 33)]


def test_a_question_comes_with_a_line_that_answers_it(play, post):
    game = play("start", "damage mara 12", scenario="hangar-breach", ask=True)
    text = post(game, "--as", "boarders")
    assert text.index("Waiting for an answer") < text.index("```")  # before the first map
    assert "\nanswer " not in post(game, "--as", "security")
    play(re.findall("^answer .*", text, re.MULTILINE)[0])
    assert post(game, "--as", "boarders") != text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ((), "--format"),
        (("--format", "pdf"), "no format"),
        (("--format", "svg", "--as", "green"), "green"),
        (("--format", "bbcode", "--since", "9"), "from 0 to 0"),
        (("--format", "bbcode", "--since", "²"), "from 0 to 0"),
        (("--format", "bbcode", "--limit", "999"), "1000 or more"),
        (("--format", "discord", "--limit", "lots"), "1000 or more"),
        (("--format", "markdown", "--limit", "5000"), "bbcode or discord"),
        (("--format", "png"), "-o board.png"),
    ],
)
def test_a_bad_call_names_its_cause(play, call, monkeypatch, options, cause):
    game = play()
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert cause in call("export", game, *options, status=2)


def test_the_game_is_not_written_over(play, call):
    game = play()
    assert "own files" in call("export", game, "--format", "svg", "-o", game, status=2)
    call("check", game)


def test_a_grid_fight_has_no_empty_zone_map(play, post):
    fight = '[sides.blue]\n[troops.foot]\n[zones.cellar]\n[maps.hall]\nheights = "..."\n[battle]\nmap = "hall"\n'
    game = play("spawn foot at=A1 side=blue", scenario=fight)
    assert "cellar" not in post(game)
    assert "## " + Language("en")("draw.zones") in post(play("spawn foot at=cellar side=blue"))


def test_a_post_is_for_the_public_unless_it_is_asked_for_as_the_gm(play, post):
    game = play("march guard road")
    assert post(game) == post(game, "--as", "public")
    assert "lurkers" not in post(game)
    assert "lurkers" in post(game, "--as", "GM")


def test_only_since_last_moves_the_mark(play, post):
    game = play("march guard road")
    post(game, "--as", "blue")
    post(game, "--as", "blue", "--since", "1")
    assert marches(post(game, *LAST)) == ["road"]


@pytest.mark.parametrize("form", FORMATS)
def test_an_export_replaces_an_earlier_one_and_nothing_else(play, call, tmp_path, form):
    game, out = play(), tmp_path / "out"
    out.touch()
    call("export", game, "--format", form, "--lang", "ru", "-o", out)
    call("export", play("turn"), "--format", form, "-o", out)
    assert out.read_bytes() == call("export", game, "--format", form)

    Image.new("RGB", (44, 55)).save(photo := BytesIO(), "PNG")
    for prep in (game.read_bytes(), b"## My notes\n\nWeeks of prep\n", b"<svg/>", b"\x89PNG", photo.getvalue()):
        out.write_bytes(prep)
        assert "not an earlier export" in call("export", game, "--format", form, "-o", out, status=2)
        assert out.read_bytes() == prep


def test_the_board_keeps_the_last_post_of_each_side(play, tmp_path):
    (tmp_path / "game.red.post.md").write_text("Weeks of prep")
    with Session.open(play("march guard road")) as session:
        for side in ("blue", "red", None, "blue"):
            copy_post(session, side, Language(), "markdown", lambda text: None)
    kept = {file.name: marches(file.read_text("utf-8")) for file in tmp_path.glob("*.post.md")}
    assert kept == {"game.blue.post.md": ["road"], "game.red.post.md": [], "game.public.post.md": []}
    assert (tmp_path / "game.red.post.md.aside-1").read_text() == "Weeks of prep"


def test_a_new_save_does_not_take_the_history_of_its_namesake(play, call, tmp_path):
    play("turn")
    script = tmp_path / "orders.txt"
    assert "history of game.toml" in call("run", "scarlet-forges", script, "--save", tmp_path / "game", status=2)
    play("undo")
