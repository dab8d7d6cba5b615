"""What only a real process shows."""

import signal

import pytest

from core.store.reading import read_game
from tests.saves import saved, scenario_in, start_warboard


def test_each_line_is_played_as_it_comes_and_ctrl_c_is_quiet(tmp_path):
    save = saved(tmp_path)
    with start_warboard("run", save, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
        for step in (1, 2):
            process.stdin.write(b"note here\n")
            process.stdin.flush()
            assert process.stdout.readline() == b"Note: here\n"
            assert read_game(save).save.step == step
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (130, b"")


def test_a_broken_pipe_is_quiet(tmp_path):
    with start_warboard("run", scenario_in(tmp_path), "--save", tmp_path / "friday.toml") as process:
        process.stdout.close()
        process.stdin.write(b"note one\n")
        process.stdin.close()
        assert (process.wait(), process.stderr.read()) == (141, b"")


@pytest.mark.parametrize("encoding", ["", "cp1252", "cp1251"])
def test_piped_russian_is_utf8_in_any_locale(tmp_path, encoding):
    bare = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": encoding}
    process = start_warboard("run", scenario_in(tmp_path), "--lang", "ru", env=bare)
    out, err = process.communicate("note мост\nой\n".encode())
    assert (process.returncode, "мост" in out.decode(), "«ой»" in err.decode()) == (1, True, True)


def test_run_and_show_do_not_import_textual(tmp_path):
    for call in ("run", "show"):
        process = start_warboard(call, scenario_in(tmp_path), env={"PYTHONPROFILEIMPORTTIME": "1"})
        imports = process.communicate(b"note one\n")[1]
        assert (process.returncode, b"core.store.store" in imports, b"textual" in imports) == (0, True, False)
