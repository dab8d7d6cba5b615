"""A session over a scenario: the commands that build a game, with no rule in the way, each written to its file."""

from collections.abc import Callable
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from core.commands import editing, world
from core.commands.grammar import Command, Effect
from core.commands.parse import command_of, parse
from core.errors import NotUnderstood, Refusal
from core.model.events import Entry, Event
from core.model.phrase import say
from core.session import Session, _refusing_on_failure
from core.step import Step
from core.store import shelf
from core.store.history import line_of
from core.store.manuscript import Manuscript
from core.store.scenarios import new_scenario, scenario_to_edit
from core.table.seats import GM

_PLACING = ("move", "march")
_BUILDING = frozenset(
    {command.name for command in (*world.COMMANDS, *editing.COMMANDS)}
    | {"set", "place", "effect", "dispel", "battle", "clear", "together", "force", "undo", "redo", *_PLACING}
)
_TELLING = ("set", "reveal")
"""Only these give a side knowledge to start with."""


def builds(command: Command) -> bool:
    """Whether the editor takes it."""
    return command.name in _BUILDING or command.effect is Effect.LOOK


class Editing(Session):
    editing = True

    def __init__(self, path: Path) -> None:
        """Raises BadFile."""
        self._manuscript = Manuscript(path)
        super().__init__(self._manuscript)

    @classmethod
    def edit(cls, name: str) -> Self:
        return cls(scenario_to_edit(name))

    @classmethod
    def new(cls, title: str) -> Self:
        return cls(new_scenario(title))

    @property
    def path(self) -> Path:
        return self._manuscript.path

    @property
    def includes(self) -> list[str]:
        return self._manuscript.includes

    def do(self, seat: str, line: str, *, asking: bool = False) -> Entry:
        command = self._admitted(seat, line)
        if command.effect in (Effect.HISTORY, Effect.LOOK):
            return super().do(seat, line)

        def build(entry: Entry) -> None:
            step = Step(self.game.copy(), reader=self._build)
            self._build(step, line)
            if command.name not in _TELLING:
                for side in step.game.sides.values():
                    side.knowledge = self.game.sides.get(side.id, side).knowledge
            entry.events.extend(step.events)
            self._manuscript.record(line_of("play", entry), replace(step.game, save=self.game.save))

        return self._step(line, build)

    def include(self, name: str) -> Entry:
        """Include a file, from beside this one or the bundled ones, as one step. Raises the Refusal."""
        if name in self.includes:
            raise NotUnderstood("edit.included-already", name=name)
        return self._write_key(
            ("include",), [*self.includes, name], Event(type="edit", says=say("edit.included", name=name))
        )

    def liken(self, table: str, key: str, model: str) -> Entry:
        """Make a sheet, new or not, `like` another in the file, so that it follows that one. Raises the Refusal."""
        return self._write_key(
            (table, key, "like"), model, Event(type="edit", says=say("edit.likened", sheet=key, model=model))
        )

    def play_built(self) -> Session:
        """A new game on the shelf, from the scenario as it stands. Raises the Refusal, or BadFile."""
        self.poll()
        if self.trouble:
            raise Refusal(self.trouble)
        return Session.start(self.path, shelf.new_save_path(self.path.stem))

    def _write_key(self, path: tuple[str, ...], value: object, event: Event) -> Entry:
        def write(entry: Entry) -> None:
            entry.events.append(event)
            self._manuscript.write_key(line_of("play", entry), path, value)

        return self._step(path[-1], write)

    def _step(self, line: str, take: Callable[[Entry], None]) -> Entry:
        self.poll()
        entry = Entry(step=self._manuscript.progress.step + 1, seat=GM.id, command=line, events=[])
        with _refusing_on_failure():
            take(entry)
        self._manuscript.save()
        self._tell(entry)
        return entry

    def _admitted(self, seat: str, line: str) -> Command:
        if seat != GM.id:
            raise NotUnderstood("seat.no-seat")
        if not builds(command := command_of(line)):
            raise NotUnderstood("edit.only-in-play", command=command.name)
        return command

    def _build(self, step: Step, line: str) -> None:
        """The rule alone: nobody looks around after it, and no turn ends."""
        command, order = self._admitted(GM.id, line), parse(step.game, line)
        if command.name in _PLACING and order.crowd:
            raise NotUnderstood("edit.one-at-a-time")
        for given in order.calls():
            if command.name == "move":
                self._build(step, f"place {given['figure'].id} {given['cells'][-1]}")
            elif command.name == "march":
                self._build(step, f"place {given['squad'].id} {given['zones'][-1].id}")
            elif command.rule:
                command.rule(step, **given)
