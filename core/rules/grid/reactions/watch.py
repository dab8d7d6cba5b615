"""Overwatch (G16)."""

from collections.abc import Callable

from core.model.cell import Cell
from core.model.game import Game, allied
from core.model.grid import Figure
from core.model.phrase import Phrase, say
from core.rules.characters.character import character
from core.rules.characters.secrets import as_known
from core.rules.grid.actions import require_action, take_action
from core.rules.grid.attacking.openings import can_react
from core.rules.grid.attacking.plans import Attack
from core.rules.grid.field import field_of
from core.rules.grid.footprints import cells_around, footprint
from core.rules.grid.reactions.reacting import Gauntlet, plan_reaction, react
from core.rules.grid.seeing import leaning
from core.rules.grid.seeing.ambush import attack_from_ambush, is_hidden_from
from core.rules.grid.seeing.sight import Sight
from core.rules.step import Step


def line_to_watch(game: Game, cell: Cell, end: Cell | None) -> list[Cell]:
    """List a line's cells with its ends (G10). Walls and unseen cells count, since an enemy may lean out there."""
    field, end = field_of(game), end or cell
    field.require(cell)
    field.require(end)
    return [*dict.fromkeys([cell, *field.line(cell, end), end])]


def watch(step: Step, figure: Figure, cell: Cell, end: Cell | None = None) -> None:
    require_action(step.game, figure)
    cells = line_to_watch(step.game, cell, end)
    take_action(figure)
    figure.turn.alert.watching = [str(each) for each in cells]
    step.tell("watch.watches", "G16", who=figure)
    figure.turn.alert.watch_seen_by = step.onlookers()
    key = "watch.line" if len(cells) > 1 else "watch.cell"
    step.tell(key, "G16", to=figure.side, who=figure, cell=cells[0], end=cells[-1])


def watchers_of(game: Game, figure: Figure, cells: list[Cell]) -> list[tuple[Figure, Cell]]:
    """List the enemies who would see the figure appear in these cells, each with the first that he watches."""
    found = []
    for other in game.figures.values():
        if (watched := other.turn.alert.watching) and not allied(game, figure.side, other.side):
            cell = next((cell for cell in cells if str(cell) in watched), None)
            if cell and can_react(game, other) and not is_hidden_from(game, figure, other):
                found.append((other, cell))
    return found


def exposed_cells(game: Game, figure: Figure) -> list[Cell]:
    """List the cells at which the figure appears when it stands up or leans out."""
    cells = footprint(game, figure)
    return [*cells, *cells_around(field_of(game), cells)]


def overwatch(step: Step, mover: Figure, cells: list[Cell], key: str, halt: Callable[[], None] = lambda: None) -> None:
    """Fire the watches on the cells where the mover has just appeared. One who cannot attack goes on watching."""
    for watcher, cell in watchers_of(step.game, mover, cells):
        if watcher.turn.alert.watching and (planned := _attack_on(step.game, watcher, mover)):
            halt()
            watcher.turn.alert.watching, watcher.turn.alert.watch_seen_by = [], []
            if is_watched(step.game, watcher):
                lean_to_shoot(step, watcher, planned.lines)
                planned = _attack_on(step.game, watcher, mover)
            if planned:
                with step.acting(watcher, "shoot"):
                    attack_from_ambush(step, watcher)
                    step.tell(key, "G16", who=watcher, target=mover, cell=cell)
                    react(step, planned)


def is_watched(game: Game, figure: Figure) -> bool:
    return bool(watchers_of(game, figure, exposed_cells(game, figure)))


def appear(step: Step, figure: Figure) -> None:
    overwatch(step, figure, exposed_cells(step.game, figure), "watch.appears")


def lean(step: Step, figure: Figure) -> None:
    leaning.lean(step, figure)
    appear(step, figure)


def lean_to_shoot(step: Step, figure: Figure, lines: list[Sight]) -> bool:
    """Lean out for these lines under any enemy's overwatch, and tell whether the figure can still shoot."""
    if not any(seen.needs_lean for seen in lines) or not is_watched(step.game, figure):
        return True
    was_shaken = figure.shaken  # The GM may force a shot from a Shaken figure.
    for seen in lines:
        leaning.lean_for(step, figure, seen)
    appear(step, figure)
    return character(step.game, figure).able and (was_shaken or not figure.shaken)


def chance_to_shoot(game: Game, figure: Figure, lines: list[Sight]) -> float:
    """Return the chance that `lean_to_shoot` leaves the figure its shot."""
    if not is_watched(game, figure):
        return 1.0
    trial = Gauntlet(game, figure)
    lean_to_shoot(trial, trial.figure, lines)
    return trial.unhurt


def overwatch_warnings(game: Game, figure: Figure, cells: list[Cell]) -> list[Phrase]:
    """Warn of the watches that the figure knows to be on these cells."""
    known = (pair for pair in watchers_of(game, figure, cells) if not pair[0].hidden)
    return [say("watch.would-cross", who=watcher, cell=cell) for watcher, cell in known]


def _attack_on(game: Game, watcher: Figure, mover: Figure) -> Attack | None:
    return plan_reaction(game, watcher, mover, melee=False) or plan_reaction(game, watcher, mover, melee=True)


def drop_watches(step: Step) -> None:
    """End the overwatch of figures that are Shaken or incapacitated."""
    for figure in step.game.figures.values():
        if ((alert := figure.turn.alert).watching or alert.watch_seen_by) and not can_react(step.game, figure):
            if alert.watching:
                alert.watching = []
                step.tell("watch.lost", "G16", to=figure.side, who=figure)
            # The enemy cannot tell that a secret effect has ended it.
            known = as_known(character(step.game, figure)).game
            if not can_react(known, known.figures[figure.id]):
                alert.watch_seen_by = []
