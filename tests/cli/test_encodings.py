"""Whatever reads an 8-bit file says which encoding it took."""

import pytest

from core.session.session import Session

GAME = 'title = "Старая мельница"\n[sides.a]\n[zones.mill]\n'
TOLD = "is not in UTF-8, and was read as Windows-1251"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("call", ["check", "show", "run", "export --format markdown"])
@pytest.mark.parametrize("file", ["mill.toml", "outer.toml"])
@pytest.mark.parametrize(("encoding", "times"), [("cp1251", 1), ("utf-8", 0), ("utf-16", 0)])
def test_a_game_and_what_it_includes(warboard, tmp_path, call, file, encoding, times):
    (tmp_path / "mill.toml").write_text(GAME, encoding)
    (tmp_path / "outer.toml").write_text('include = ["mill.toml"]')
    ran = warboard(*call.split(), file)
    assert (ran.status, (ran.out if call == "check" else ran.err).count(f"mill.toml {TOLD}")) == (0, times)


def test_a_binary_file_is_not_said_to_have_been_read(warboard, tmp_path):
    (tmp_path / "mill.toml").write_bytes(GAME.encode("cp1251") + b"\0")
    ran = warboard("show", "mill.toml")
    assert (ran.status, "not a text file" in ran.err, TOLD in ran.err) == (2, True, False)


@pytest.mark.parametrize("script", ["orders.txt", "-"])
def test_a_script(warboard, tmp_path, script):
    (tmp_path / "orders.txt").write_bytes(data := "note one\nnote брод\nnote мост\n".encode("cp1251"))
    ran = warboard("run", "tutorial", script, stdin=data)
    assert ("мост" in ran.out, ran.err.count(TOLD)) == (True, 1)


def test_a_board_of_a_scenario_and_of_a_save(tmp_path):
    (tmp_path / "mill.toml").write_text(GAME, "cp1251")
    with Session.play("mill.toml") as new:
        save = new.path
        assert [notice.key for notice in new.notices] == ["file.eight-bit"]
    save.write_text(save.read_text("utf-8"), "cp1251")
    with Session.open(save) as old:
        assert [notice.key for notice in old.notices] == ["file.eight-bit"]


def test_an_import(warboard):
    dungeon = '{"title": "Склеп", "rects": [{"x": 0, "y": 0, "w": 3, "h": 3}], "doors": []}'
    assert TOLD in warboard("import", "-", "-o", "crypt.toml", stdin=dungeon.encode("cp1251")).out


@pytest.mark.parametrize(("encoding", "name"), [("koi8-r", "KOI8"), ("cp866", "CP866")])
def test_another_code_page_reaches_the_save_whole(warboard, tmp_path, encoding, name):
    (tmp_path / "mill.toml").write_text(GAME, encoding)
    assert f"read as {name}." in warboard("run", "mill.toml", "--save", "save.toml").err
    assert "Старая мельница" in (tmp_path / "save.toml").read_text("utf-8")
