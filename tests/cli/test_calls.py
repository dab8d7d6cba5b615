import re

import pytest

from core.session.session import Session
from core.store.library import home
from tests.saves import SCENARIO, do, files_in, saved, scenario_in
from tui.cli import SUBCOMMANDS


@pytest.mark.parametrize("words", [[], *([name] for name in SUBCOMMANDS)])
def test_help_has_examples_in_both_languages(warboard, words):
    english, russian = warboard(*words, "--help"), warboard("--lang", "ru", *words, "-h")
    assert (english.status, russian.status) == (0, 0)
    assert "examples:\n  " in english.out
    assert "примеры:\n  " in russian.out
    assert not re.search("usage|options|option-", russian.out)


def test_version(warboard):
    assert re.fullmatch(r"warboard \d+\.\d+\.\d+\n", warboard("--version").out)


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ("shwo x", "Did you mean “show”?"),
        ("hangar-breach", "Did you mean “play hangar-breach”?"),
        ("run", "GAME is missing"),
        ("run x --dryrun", "Did you mean “--dry-run”?"),
        ("run x --seed", "--seed needs a value"),
        ("run x --json=1", "--json takes no value"),
        ("roll d6 --seed x --lang=ru", "нужно целое число"),
        ("--lang de roll d6", "en, ru"),
        ("show nothing", "nothing: There is no such file"),
        ("show \x1b[2J", "\\x1b[2J"),
        ("--theme drak play x", "Did you mean “dark”?"),
        ("", "needs a terminal"),
    ],
)
def test_a_bad_call_says_why(warboard, call, said):
    called = warboard(*call.split())
    assert (called.status, called.out) == (2, "")
    assert said in called.err


def test_the_language_follows_the_locale(warboard, monkeypatch):
    monkeypatch.setenv("LC_ALL", "ru_RU.UTF-8")
    assert "Не хватает" in warboard("run").err
    assert "missing" in warboard("run", "--lang", "en").err


def test_play_with_no_terminal_creates_nothing(warboard, tmp_path):
    called = warboard("play", scenario_in(tmp_path))
    assert (called.status, list(home().iterdir())) == (2, [])
    assert "needs a terminal" in called.err


def test_show_prints_a_scenario(warboard, tmp_path):
    shown = warboard("show", scenario_in(tmp_path))
    assert (shown.status, "watch" in shown.out, "\x1b" in shown.out) == (0, True, False)


def test_readers_neither_lock_nor_repair(warboard, tmp_path):
    save = saved(tmp_path)
    with Session.open(save) as session:
        do(session, "note one")
        with (tmp_path / "game.history.jsonl").open("ab") as history:
            history.write(b'{"torn')
        before = files_in(tmp_path)
        assert warboard("show", save, "--json").json[0]["step"] == 1
        assert warboard("check", save).status == 0
        assert warboard("run", save).status == 2
        assert files_in(tmp_path) == before


def test_check_gives_all_faults_and_exits_2(warboard, tmp_path):
    checked = warboard("check", scenario_in(tmp_path, SCENARIO.replace("vigor", "vigr").replace("troops =", "trops =")))
    assert checked.status == 2
    assert all(word in checked.err for word in ("toll-bridge.toml:11", "“vigor”", "“troops”"))


def test_check_refuses_an_empty_file(warboard, tmp_path):
    checked = warboard("check", scenario_in(tmp_path, "# to do\n"))
    assert checked.status == 2
    assert "The file is empty" in checked.err


def test_check_passes_a_file_with_warnings(warboard, tmp_path):
    checked = warboard(
        "check", scenario_in(tmp_path, SCENARIO.replace("[heroes.osk]", "[heroes.osk]\nedges = ['quick']"))
    )
    assert checked.status == 0
    assert "no faults, 1 warning" in checked.out


def test_roll(warboard):
    plain = warboard("roll", "s8+2", "--seed", 3, "--json").json[0]
    for words in (["!s8+2"], ["/r", "s8", "+", "2"], ["s8+2", "sneak", "past"]):
        assert warboard("roll", *words, "--seed", 3, "--json").json[0]["total"] == plain["total"]
    assert warboard("roll", "d1", "-3", "--json").json[0]["total"] == -2
    assert warboard("roll", "d0").status == 1


def test_show_takes_as_gm_as_export_does(warboard):
    shown = warboard("show", "night-ambush", "--as", "gm", "--json")
    assert (shown.status, shown.out) == (0, warboard("show", "night-ambush", "--json").out)
