"""`warboard simulate`: who wins the open fight. It neither locks a save nor repairs it."""

import os
import secrets
import shutil
import sys
from argparse import Namespace
from time import monotonic
from typing import TYPE_CHECKING

from core.language.language import Language
from core.model.errors import Refusal
from core.model.phrase import say
from core.store.library import locate
from core.store.sources import guessed_encodings
from core.store.store import read_latest
from tui.cli.arguments import EDITION, GAME, SEED, Argument, BadCall, Subcommand
from tui.cli.console import complain, print_json
from tui.exit_status import Status

if TYPE_CHECKING:
    from core.autopilot.simulation import Simulation
    from tui.draw.picture import Appearance

REDRAW_SECONDS = 0.1
WIDEST = 80


def simulate(arguments: Namespace, lang: Language) -> int:
    from core.autopilot.simulation import MOST_RUNS, Simulation, cores, job_for
    from core.autopilot.tally import tally
    from tui.draw.lines import text_of
    from tui.draw.picture import Appearance
    from tui.draw.tally import draw_tally, title_of
    from tui.draw.theme import DEFAULT_THEME, load_theme

    if arguments.runs is not None and not 1 <= arguments.runs <= MOST_RUNS:
        raise BadCall(say("simulate.bad-runs", most=MOST_RUNS))
    seed = secrets.randbelow(1_000_000) if arguments.seed is None else arguments.seed
    path = locate(arguments.game)
    complain(*map(lang.word, guessed_encodings(path)))
    try:
        job = job_for(read_latest(path, arguments.edition), arguments.runs, seed)
    except Refusal as refusal:
        raise BadCall(refusal.phrase) from None
    look, width = Appearance(load_theme(DEFAULT_THEME), lang), min(WIDEST, shutil.get_terminal_size().columns - 1)
    with Simulation(job, cores() - 1) as simulation:
        _follow(simulation, look, width)
    if simulation.failure:
        raise BadCall(simulation.failure.phrase)
    result = tally(job, simulation.runs)
    if arguments.json:
        print_json(result)
    else:
        print(title_of(job, lang), *(text_of(line).rstrip() for line in draw_tally(job, result, look, width)), sep="\n")
        if arguments.seed is None:
            print("", lang("simulate.seed", seed=str(seed)), sep="\n")
    return Status.DONE


def _follow(simulation: "Simulation", look: "Appearance", width: int) -> None:
    from tui.draw.lines import text_of
    from tui.draw.tally import draw_progress

    shown, drawn = sys.stderr.isatty() and os.environ.get("TERM") != "dumb", monotonic()
    try:
        for _ in simulation.join_in():
            if shown and monotonic() - drawn > REDRAW_SECONDS:
                bar, drawn = draw_progress(len(simulation.played), simulation.job.runs, look, width), monotonic()
                print(f"\r{text_of(bar)}", end="", file=sys.stderr, flush=True)
    finally:
        if shown:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


SIMULATE = Subcommand(
    "simulate",
    simulate,
    (
        GAME,
        Argument("--runs", "simulate.option-runs", type=int, metavar="N"),
        SEED,
        EDITION,
        Argument("--json", "simulate.option-json", action="store_true"),
    ),
    ("warboard simulate hangar-breach", "warboard simulate friday.toml --runs 5000 --seed 7 --json"),
)
