"""Saves of format 1 must open, redo and undo in every release. Add a fixture for a new format; never remake these.

The first was made by: warboard run format-1-scenario.toml format-1-script.txt --save format-1.toml --seed 1
"""

import shutil

import pytest
from msgspec.structs import replace

from core.gm.evening import recap
from core.language.events import event_text
from core.model.event_kinds import Kind
from core.session.rewind.amend import OtherRules
from core.session.rewind.differences import outcomes
from core.session.session import Session
from core.store.reading import read_game
from tests.saves import ROOT, commands, do
from tests.seat import board
from tests.table import ENGLISH
from tui.board.dialogs.amend import open_step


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


def test_a_save_of_format_1_in_a_zoomed_battle_keeps_its_question_its_amendment_and_its_past(tmp_path):
    folder = shutil.copytree(ROOT / "tests" / "fixtures", tmp_path / "fixtures")
    with Session.open(folder / "format-1-battle.toml") as session:
        assert (session.notices, session.game.save.pending.question.kind) == ([], "soak")
        assert {"test bram spirit", "say Forward!", "auto north"} <= set(commands(session))
        do(session, "answer bram soak no")
        assert session.game.heroes["bram"].wounds
        while session.can_undo:
            do(session, "undo")
        assert (session.game.battle, session.game.squads["van"].troops) == (None, {"pike": 3, "rifle": 2})


def test_the_events_of_format_1_get_the_kinds_of_their_sentences(tmp_path):
    folder = shutil.copytree(ROOT / "tests" / "fixtures", tmp_path / "fixtures")
    with Session.open(folder / "format-1-battle.toml") as session:
        entries = [*session.log()][::-1]
    events = [event for entry in entries for event in entry.events]
    assert [entry.command for entry in entries if entry.kind is Kind.SPEECH] == ["say Forward!"]
    assert {Kind.AUTO_ORDER, Kind.SIDE_TURN, Kind.ATTACK, Kind.MOVE} <= {event.kind for event in events}
    assert [event_text(line, ENGLISH) for line in recap(events)] == [
        "Last time's battles: bridge",
        "Struck down: i1, f1, i2, f2",
        "Wounded: bram",
    ]


@pytest.fixture
def old_battle(tmp_path):
    """In its step 4 the autopilot of that release left Bram standing, and the present one would not."""
    folder = shutil.copytree(ROOT / "tests" / "fixtures", tmp_path / "fixtures")
    with Session.open(folder / "format-1-battle.toml") as session:
        do(session, "undo")
    return folder / "format-1-battle.toml"


def test_an_amendment_leaves_the_results_of_format_1_as_they_were(old_battle):
    with Session.open(old_battle) as session:
        before = session.game
        amendment = session.preview_amendment("amend 1 effect asa lucky fighting=1 turns=3")
        assert [each.step for each in outcomes(amendment) if each.step > 4] == []
        do(session, "amend 1 effect asa lucky fighting=1 turns=3")
        assert session.game.heroes["bram"] == before.heroes["bram"]
        assert [(each.at, each.status) for each in session.game.figures.values()] == [
            (each.at, each.status) for each in before.figures.values()
        ]
        assert session.game.heroes["asa"].effects[0].label == "lucky"


def test_an_amendment_that_bears_on_a_step_of_other_rules_must_be_forced(old_battle):
    with Session.open(old_battle) as session:
        do(session, "undo")
        before = session.game
        with pytest.raises(OtherRules) as refused:
            do(session, "amend 1 effect van cursed attack=-9")
        assert "step 4, “auto north”" in ENGLISH.refusal(refused.value)
        assert session.game == before
        do(session, "force amend 1 effect van cursed attack=-9")
        assert session.game.squads["van"].effects


async def test_the_board_shows_that_the_rules_differ_before_it_forces_an_amendment(old_battle):
    async with board(old_battle, (120, 40)) as gm:
        await gm.keys("u")
        open_step(gm.app.board, 1)
        await gm.keys("ctrl+u")
        await gm.type("effect van cursed attack=-9")
        assert "earlier release's rules" in gm.text
        await gm.keys("enter")
        assert gm.game.squads["van"].effects
