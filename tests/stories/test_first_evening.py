"""The real program in a real terminal: play, be killed, come back, undo."""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("tmux"), reason="needs tmux")
WARBOARD = Path(sys.executable).with_name("warboard")


@pytest.fixture
def tmux(tmp_path_factory):
    socket = tmp_path_factory.mktemp("tmux") / "s"

    def run(*words):
        command = ["tmux", "-u", "-f", os.devnull, "-S", socket, *words]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout

    run("new-session", "-d", "-s", "keeper", "cat")
    yield run
    run("kill-server")


def wait_for(tmux, text):
    for _ in range(600):
        if text in (screen := tmux("capture-pane", "-p", "-t", "gm")):
            return screen
        time.sleep(0.05)
    pytest.fail(f"never saw {text!r} in:\n{screen}")


def test_a_killed_game_reopens_and_its_last_step_can_be_undone(tmux):
    tmux("new-session", "-d", "-s", "gm", "-x", "80", "-y", "24", f"exec '{WARBOARD}' play scarlet-forges")
    wait_for(tmux, "turn 1")
    tmux("send-keys", "-t", "gm", "m", "Enter", "n", "n")
    wait_for(tmux, "day 1, turn 3")
    tmux("rename-session", "-t", "gm", "killed")
    os.kill(int(tmux("display", "-p", "-t", "killed", "#{pane_pid}")), signal.SIGKILL)

    tmux("new-session", "-d", "-s", "gm", "-x", "80", "-y", "24", f"exec '{WARBOARD}'")
    wait_for(tmux, "Carry on")
    tmux("send-keys", "-t", "gm", "Enter")
    wait_for(tmux, "day 1, turn 3")
    tmux("send-keys", "-t", "gm", "u")
    assert "saved" in wait_for(tmux, "day 1, turn 2")


def test_a_board_whose_window_has_grown_leaves_nothing_on_the_shells_screen(tmux):
    call = f"unset COLUMNS LINES; '{WARBOARD}' play hangar-breach; cat"
    tmux("new-session", "-d", "-s", "gm", "-x", "80", "-y", "24", call)
    wait_for(tmux, "before the battle")
    tmux("resize-window", "-t", "gm", "-x", "160", "-y", "48")
    wait_for(tmux, "T   U   V")
    tmux("send-keys", "-t", "gm", "q")
    assert "▒" not in wait_for(tmux, "The game is saved")
