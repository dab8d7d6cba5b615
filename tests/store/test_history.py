import subprocess
import sys
import tracemalloc

import pytest

from core.model.events import Entry
from core.model.game import Game
from core.model.save import Save
from core.store.history import FULL_STATE_EVERY, History, line_of
from core.store.journal import Journal

STEPS = 25 * FULL_STATE_EVERY + 7


@pytest.fixture(scope="module")
def long_history(tmp_path_factory):
    path = tmp_path_factory.mktemp("long") / "long.history.jsonl"
    history = History.begin(Game(save=Save(id="long", seed="1")))
    for step in range(1, STEPS + 1):
        entry = Entry(step=step, seat="gm", command=f"note {step}", events=[])
        history.record(line_of("aside", entry), {"save": {"id": "long", "seed": "1", "step": step}})
    path.write_bytes(b"".join(history.journal.chunks()))
    return path


def test_opening_needs_only_the_tail(long_history, tmp_path):
    data = long_history.read_bytes()
    head = len(data) * 95 // 100
    (tmp_path / "spoiled").write_bytes(b"?" * head + data[head:])
    assert History.resume(Journal.read(tmp_path / "spoiled")).game().save.step == STEPS


def test_a_long_history_is_not_held_in_memory(long_history, monkeypatch):
    monkeypatch.setattr("core.store.journal.MOST_IN_MEMORY", 10_000)
    Journal.read(long_history)  # so that its imports are not counted
    tracemalloc.start()
    history = History.resume(Journal.read(long_history))
    entries = sum(1 for _ in history.lines())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert entries == STEPS
    assert peak < long_history.stat().st_size / 5


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
@pytest.mark.parametrize("has_room", [True, False])
def test_a_long_history_outlives_its_file(long_history, tmp_path, monkeypatch, line_end, has_room):
    monkeypatch.setattr("core.store.journal.MOST_IN_MEMORY", 10_000)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path if has_room else tmp_path / "missing"))
    data, path = long_history.read_bytes(), tmp_path / "history"
    path.write_bytes(data.replace(b"\n", line_end))
    journal = Journal.read(path)
    journal.append(b"{}")
    path.write_bytes(b"")
    assert b"".join(journal.chunks()) == data + b"{}\n"


LEAVING_AT_ONCE = """
import atexit, pathlib, sys, threading
atexit.register(lambda: (is_leaving.set(), journal._copying.join()))  # It runs after all the other handlers.
from core.store import journal as module
module.MOST_IN_MEMORY, is_leaving, new_spool = 10_000, threading.Event(), module.Journal._new_spool
module.Journal._new_spool = lambda self: is_leaving.wait() and new_spool(self)
journal = module.Journal.read(pathlib.Path(sys.argv[1]))
"""


def test_leaving_while_a_long_history_is_copied_prints_nothing(long_history):
    done = subprocess.run([sys.executable, "-c", LEAVING_AT_ONCE, long_history], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_undo_goes_back_past_full_states(long_history):
    history = History.resume(Journal.read(long_history))
    for _ in range(2 * FULL_STATE_EVERY):
        history.undo("gm")
    assert history.redo("gm")[0][0].command == f"note {STEPS - 2 * FULL_STATE_EVERY + 1}"
    assert History.resume(history.journal).game().save.step == STEPS - 2 * FULL_STATE_EVERY + 1
