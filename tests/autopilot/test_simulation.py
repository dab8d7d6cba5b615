"""Playing a fight out, in processes of its own."""

import json

import pytest

from core.autopilot.headless import Headless, play_out
from core.autopilot.simulation import Simulation, job_for
from core.autopilot.tally import bins, interval, margin, tally
from core.autopilot.worker import run
from core.commands.parse import parse
from tests.autopilot.fights import HALLS, ROUND_HALL, YARD
from tests.table import Table, game_of
from tui.cli import main


def test_a_headless_battle_ends_as_the_same_one_played_by_commands():
    unasked = "heroes.kay.bennies = 0\nheroes.vex.bennies = 0"  # headless, the autopilot would spend them
    table, game = Table(YARD, unasked), game_of(YARD, unasked)
    ending = play_out(game, 1)
    table.do(f"auto {table.game.battle.side}")
    while (table.game.battle.round, table.game.battle.side) != (game.battle.round, game.battle.side):
        table.do("next")
        table.do(f"auto {table.game.battle.side}")
    assert len(ending.winners) == 1
    assert (table.game.figures, table.game.heroes) == (game.figures, game.heroes)


def test_a_battle_that_nobody_fights_is_a_draw():
    idle = dict.fromkeys(("red", "blue"), lambda *_: iter(()))
    ending = play_out(game_of(YARD), 1, idle, most_rounds=3)
    assert (ending.winners, ending.rounds) == ([], 3)


def test_the_number_of_workers_makes_no_difference():
    job = job_for(game_of(ROUND_HALL), 20, seed=5)
    with Simulation(job, workers=3) as simulation:
        simulation.wait()
    assert tally(job, simulation.runs) == tally(job, [run(job, number) for number in range(20)])
    assert job.game == game_of(ROUND_HALL)


@pytest.mark.parametrize("workers", [0, 2])
def test_one_who_joins_in_plays_what_the_workers_have_not(workers):
    job = job_for(game_of(ROUND_HALL), 300, seed=5)
    with Simulation(job, workers) as simulation:
        own = len([*simulation.join_in(run)])
    assert own == 300 if not workers else own > 0
    assert simulation.played == {number: run(job, number) for number in range(300)}


def test_stopping_ends_the_workers():
    with Simulation(job_for(game_of(YARD), 1_000_000, seed=1)) as simulation:
        assert not simulation.is_over
    assert (simulation.is_over, simulation.failure) == (True, None)


def test_the_margin_is_wilsons():
    assert margin(500, 1000) == pytest.approx(0.0309, abs=1e-4)
    assert [margin(0, 100), margin(100, 100)] == pytest.approx([0.037] * 2, abs=1e-4)


def test_the_interval_stays_among_the_possible_shares():
    assert interval(100, 100) == pytest.approx((0.963, 1), abs=1e-3)
    assert interval(0, 100) == pytest.approx((0, 0.037), abs=1e-3)


def test_bins_hold_every_run():
    assert bins({0: 1, 3: 2, 4: 1, 10: 5}, 3) == [(0, 3, 3), (4, 7, 1), (8, 10, 5)]


@pytest.fixture
def simulate(tmp_path, capfd):
    def call(text, *options):
        (path := tmp_path / "fight.toml").write_text(text)
        status = main(["simulate", str(path), "--lang", "en", *options])
        assert path.read_text() == text
        return status, *capfd.readouterr()

    return call


def test_json_counts_every_run(simulate):
    status, out, err = simulate(ROUND_HALL, "--runs", "12", "--seed", "1", "--json")
    result = json.loads(out)
    assert (status, err, result["runs"], [*result["wins"]]) == (0, "", 12, ["dwarves", "orcs"])
    assert sum(result["wins"].values()) + result["draws"] == sum(result["losses"]["orcs"].values()) == 12


def test_the_report_has_wins_heroes_and_losses(simulate):
    _, out, _ = simulate(YARD, "--runs", "2")
    assert all(words in out for words in ("2 runs", "%)", "kay  dies", "Figures lost: blue", "█", "--seed"))


@pytest.mark.parametrize(
    ("text", "options", "words"), [(HALLS, (), "nothing to simulate"), (YARD, ("--runs", "0"), "from 1 to")]
)
def test_a_call_that_cannot_be_met_says_why(simulate, text, options, words):
    status, out, err = simulate(text, *options)
    assert (status, out) == (2, "")
    assert words in err


def test_a_grenade_that_deviates_needs_no_log():
    bomb = 'weapons.bomb = { damage = "3d6", range = [5, 10, 20], blast = "small" }'
    table = Table(YARD, bomb, 'heroes.kay.weapons = ["bomb"]')
    table.game.battle.side = table.game.figures["kay"].side
    step = Headless(table.do("dice kay attack 1 1").game)
    step.obey(parse(f"shoot kay @{table.game.figures['vex'].at}"))
    assert step.save.rolls["kay deviation"] > 0
