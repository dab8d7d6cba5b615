"""One run of a simulation, and a worker's share of them: a job on standard input, and a line out for each run."""

import gc
import os
import sys

import msgspec

from core.autopilot.headless import play_out
from core.autopilot.simulation import Job, Run, sides_in
from core.model.game import Game
from core.rules.characters.character import character
from core.rules.war.squads import strength


def run(job: Job, number: int) -> Run:
    """Play one run. Its dice come from the seed and its number alone, so it does not matter which worker plays it."""
    game = job.game.copy()
    before = _forces(game, job.squads)
    heroes = _heroes(game, job.squads)
    ending = play_out(game, f"{job.seed} {number}", squad=next(iter(job.squads), None))
    after = _forces(game, job.squads)
    losses = {side: max(0, had - after.get(side, 0)) for side, had in before.items()}
    return Run(ending.winners, ending.rounds, losses, {key: game.heroes[key].status for key in heroes})


def _forces(game: Game, squads: list[str]) -> dict[str, int]:
    """Count each side's forces: uncaptured strength in a skirmish, or figures that are up or have fled on the grid."""
    forces = dict.fromkeys(sides_in(game, squads), 0)
    for squad in (game.squads[key] for key in squads):
        if squad.status != "captured":
            forces[squad.side] += strength(game, squad)
    for figure in () if squads else game.figures.values():
        forces[figure.side] += character(game, figure).status in ("ok", "fled")
    return forces


def _heroes(game: Game, squads: list[str]) -> list[str]:
    in_squads = [hero for key in squads for hero in game.squads[key].heroes]
    there = in_squads if squads else [figure.sheet or key for key, figure in game.figures.items()]
    return [key for key in there if key in game.heroes and game.heroes[key].status != "dead"]


def work() -> None:
    """Play this worker's share of the runs.

    If the parent is gone, the next line breaks the pipe and ends the process.
    """
    if hasattr(os, "nice"):
        os.nice(5)  # the board and its table come first
    job, first, stride = msgspec.msgpack.decode(sys.stdin.buffer.read(), type=tuple[Job, int, int])
    gc.freeze()  # the modules are not garbage, and need not be searched for it again and again
    for number in range(first, job.runs, stride):
        sys.stdout.buffer.write(msgspec.json.encode((number, run(job, number))) + b"\n")
        sys.stdout.buffer.flush()
