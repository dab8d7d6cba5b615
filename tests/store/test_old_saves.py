"""A save of format 1 must open, redo and undo in every release. Add a fixture for a new format; never remake this one.

It was made in tests/fixtures by: warboard run format-1-scenario.toml format-1-script.txt --save format-1.toml --seed 1
"""

import shutil

from msgspec.structs import replace

from core.session import Session
from core.store.reading import read_game
from tests.saves import ROOT, commands, do


def test_a_save_of_format_1_opens_and_undoes_to_the_start(tmp_path):
    folder = shutil.copytree(ROOT / "tests" / "fixtures", tmp_path / "fixtures")
    with Session.open(folder / "format-1.toml") as session:
        assert (session.notices, session.game.heroes["mira"].wounds) == ([], 1)
        assert all(entry.events for entry in session.log())
        do(session, "redo")
        assert commands(session) == (folder / "format-1-script.txt").read_text().splitlines()[:-1]
        while session.can_undo:
            do(session, "undo")
        assert replace(session.game, save=None) == read_game(folder / "format-1-scenario.toml")
