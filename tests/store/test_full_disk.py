"""A real file system of 1 MB is filled to the last byte. Where none can be mounted, these tests are skipped."""

import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from core.language.language import Language
from core.session.editing import Editing
from core.session.session import Session
from core.store.reading import BadFile, read_game
from tests.saves import ROOT, commands, do, files_in, notices, saved, scenario_in, start_warboard
from tui.board.settings import Settings
from tui.cli import main
from tui.export.clipboard import copy_post

ENGLISH = Language("en")
FULL = "the disk is full"
LONG_NOTE = "note " + "ab" * 1900  # two of them need a new block


@pytest.fixture
def disk(tmp_path):
    (folder := tmp_path / "disk").mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=1m,nr_inodes=40", "tmpfs", folder]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True, check=False).returncode:
        pytest.skip("no file system can be mounted here")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


@pytest.fixture(params=["no bytes", "no inodes"])
def fill(disk, request):
    """Give the function that fills the disk, which gives the function that makes room again."""

    def fill():
        (junk := disk / "junk").mkdir()
        with suppress(OSError):
            for n in range(40):
                (junk / str(n)).write_bytes(bytes(2**20 if request.param == "no bytes" else 0))
        return lambda: shutil.rmtree(junk)

    return fill


def test_play_goes_on_and_is_saved_once_there_is_room(disk, fill):
    with Session.open(save := saved(disk, "note one")) as session:
        before, make_room = files_in(disk), fill()
        do(session, f"damage osk 10; {LONG_NOTE}; {LONG_NOTE}; undo")
        assert FULL in ENGLISH.word(session.trouble)
        assert files_in(disk) == before
        make_room()
        session.poll()
        assert session.trouble is None
    with Session.open(save) as session:
        assert (notices(session), commands(session)) == ([], ["note one", "damage osk 10", LONG_NOTE])
        assert session.can_redo


def test_a_game_that_ends_there_is_rescued_whole_to_another_disk(disk, fill):
    session = Session.open(save := saved(disk, "note one"))
    fill()
    do(session, "note two")
    session.end()
    assert FULL in ENGLISH.word(session.trouble)
    assert sorted(files_in(disk)) == ["game.history.jsonl", "game.toml", "toll-bridge.toml"]
    assert read_game(save).save.step == 1
    with Session.play("game-rescued-1") as rescued:
        assert commands(rescued) == ["note one", "note two"]


def test_saving_there_is_refused_and_the_game_stays_where_it_was(disk, fill, tmp_path):
    with Session.open(save := saved(tmp_path, "note one")) as session:
        fill()
        with pytest.raises(BadFile) as bad:
            session.save_as(disk / "other.toml")
        assert FULL in "".join(bad.value.lines(ENGLISH))
        do(session, "note two")
    assert (files_in(disk), read_game(save).save.step) == ({}, 2)


def test_the_editor_keeps_the_file_and_the_change(disk, fill):
    with Editing(scenario := scenario_in(disk)) as editing:
        before, make_room = files_in(disk), fill()
        do(editing, "set title Ford")
        assert FULL in ENGLISH.word(editing.trouble)
        assert files_in(disk) == before
        make_room()
    assert read_game(scenario).title == "Ford"


def test_an_editor_that_ends_there_is_rescued_to_another_disk(disk, fill):
    editing = Editing(scenario_in(disk))
    fill()
    do(editing, "set title Ford")
    editing.end()
    assert read_game(Path(editing.trouble.args["path"])).title == "Ford"


@pytest.mark.parametrize(
    "call",
    [
        "run game.toml script.txt",
        "run toll-bridge.toml script.txt --save new.toml",
        "export game.toml --as gm --since last -o post.md",
        "export game.toml -o new.md",
        "export game.toml -o new.svg",
        "import hound.txt -o new.toml",
        "import hound.txt --into game.toml",
        "import hound.txt --into toll-bridge.toml",
    ],
)
def test_a_call_says_so_and_leaves_every_file_as_it_was(disk, fill, call, monkeypatch, capsys):
    shutil.copy(ROOT / "scenarios/shared/hound.en.txt", disk / "hound.txt")
    monkeypatch.chdir(disk)
    save = saved(disk, "note one")
    (disk / "script.txt").write_text("note two")
    assert main(["export", "game.toml", "--as", "gm", "--since", "last", "-o", "post.md"]) == 0
    with Session.open(save) as session:
        do(session, "; ".join([LONG_NOTE.replace("note", "say")[:400]] * 12))
    before = files_in(disk)
    fill()
    assert main(call.split()) == 2
    assert FULL in capsys.readouterr().err
    assert files_in(disk) == before


@pytest.mark.parametrize("call", ["show", "export --format markdown --since last"])
def test_output_that_is_sent_there_is_not_lost_in_silence(disk, call, tmp_path):
    save = saved(tmp_path, "note one")
    before = files_in(tmp_path)
    (disk / "junk").write_bytes(bytes(2**20))
    with (disk / "out.txt").open("wb") as out:
        process = start_warboard(*call.split(), save, stdout=out, env={"PYTHONUNBUFFERED": ""})
    assert FULL in process.communicate()[1].decode()
    assert (process.returncode, files_in(tmp_path)) == (2, before)


def test_a_post_from_the_board_is_still_copied_and_its_events_are_not_marked_as_told(disk, fill):
    copied = []
    with Session.open(saved(disk, "say hello")) as session:
        before, make_room = files_in(disk), fill()
        assert FULL in ENGLISH.word(copy_post(session, None, ENGLISH, "markdown", copied.extend))
        assert files_in(disk) == before
        make_room()
        copy_post(session, None, ENGLISH, "markdown", copied.extend)
    assert ["hello" in post for post in copied] == [True, True]


def test_the_remembered_lines_are_not_cut_short(disk, fill, monkeypatch):
    monkeypatch.setenv("WARBOARD_HOME", str(disk))
    (settings := Settings.load()).keep_line(LONG_NOTE)
    fill()
    settings.keep_line(second := "note " + "cd" * 1900)
    has_room = shutil.disk_usage(disk).free > 0  # An append needs no inode.
    assert Settings.load().lines == [LONG_NOTE, second][: 1 + has_room]
