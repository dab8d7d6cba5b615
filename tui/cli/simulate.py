"""`warboard simulate`: who wins the open fight. It neither locks a save nor repairs it."""

import os
import secrets
import shutil
import sys
from argparse import Namespace
from functools import cache
from time import monotonic
from typing import TYPE_CHECKING

from core.autopilot.simulation import MOST_RUNS, Job, Simulation, cores, job_for
from core.autopilot.tally import Tally, tally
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
    from tui.draw.picture import Appearance

REDRAW_SECONDS = 0.1
WIDEST = 80


def simulate(arguments: Namespace, lang: Language) -> int:
    if arguments.runs is not None and not 1 <= arguments.runs <= MOST_RUNS:
        raise BadCall(say("simulate.bad-runs", most=MOST_RUNS))
    seed = secrets.randbelow(1_000_000) if arguments.seed is None else arguments.seed
    path = locate(arguments.game)
    complain(*map(lang.word, guessed_encodings(path)))
    try:
        job = job_for(read_latest(path, arguments.edition), arguments.runs, seed)
    except Refusal as refusal:
        raise BadCall(refusal.phrase) from None
    with Simulation(job, cores() - 1) as simulation:
        _follow(simulation, lang)
    if simulation.failure:
        raise BadCall(simulation.failure.phrase)
    result = tally(job, simulation.runs)
    if arguments.json:
        print_json(result)
    else:
        _print_report(job, result, lang)
        if arguments.seed is None:
            print("", lang("simulate.seed", seed=str(seed)), sep="\n")
    return Status.DONE


def _follow(simulation: Simulation, lang: Language) -> None:
    from core.autopilot.worker import run  # This and the drawing are loaded late, so that the workers start sooner.

    shown, drawn = sys.stderr.isatty() and os.environ.get("TERM") != "dumb", monotonic()
    try:
        for _ in simulation.join_in(run):
            if shown and monotonic() - drawn > REDRAW_SECONDS:
                _print_progress(simulation, lang)
                drawn = monotonic()
    finally:
        if shown:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def _print_progress(simulation: Simulation, lang: Language) -> None:
    from tui.draw.lines import text_of
    from tui.draw.tally import draw_progress

    bar = draw_progress(len(simulation.played), simulation.job.runs, *_look_and_width(lang))
    print(f"\r{text_of(bar)}", end="", file=sys.stderr, flush=True)


def _print_report(job: Job, result: Tally, lang: Language) -> None:
    from tui.draw.lines import text_of
    from tui.draw.tally import draw_tally, title_of

    lines = draw_tally(job, result, *_look_and_width(lang))
    print(title_of(job, lang), *(text_of(line).rstrip() for line in lines), sep="\n")


@cache
def _look_and_width(lang: Language) -> "tuple[Appearance, int]":
    from tui.draw.picture import Appearance
    from tui.draw.theme import DEFAULT_THEME, load_theme

    return Appearance(load_theme(DEFAULT_THEME), lang), min(WIDEST, shutil.get_terminal_size().columns - 1)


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
