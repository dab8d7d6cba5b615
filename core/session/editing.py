"""A session over a scenario: the commands that build a game, with no rule in the way, each written to its file."""

from collections.abc import Callable
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from core.check.pairs import pairs_in
from core.check.schema import spelling
from core.commands.grammar import Command, Effect, InEditor
from core.commands.order import Order
from core.commands.parse import parse
from core.gm.world.place import place
from core.language.words import printable, unquoted
from core.model.errors import NotUnderstood, Refusal
from core.model.events import Entry, Event
from core.model.game import Game
from core.model.options import Edition
from core.model.phrase import say
from core.model.seats import GM
from core.rules.step import Asking, Step
from core.session.failures import refusing_on_failure
from core.session.session import Session
from core.store import library
from core.store.history import line_of
from core.store.scenario_store import ScenarioStore
from core.store.scenarios import new_scenario, scenario_to_edit


def builds(command: Command) -> bool:
    """Say whether the editor takes this command."""
    return command.in_editor is not InEditor.NO or command.effect is Effect.LOOK


class Editing(Session):
    editing = True

    def __init__(self, path: Path) -> None:
        """Raises BadFile."""
        self._scenario = ScenarioStore(path)
        super().__init__(self._scenario)

    @classmethod
    def edit(cls, name: str) -> Self:
        editing = cls(scenario_to_edit(name))
        editing.asks_edition = replace(editing.game, title="", save=None) == Game()
        return editing

    @classmethod
    def new(cls, title: str, edition: Edition = "house") -> Self:
        return cls(new_scenario(title, edition))

    @property
    def path(self) -> Path:
        return self._scenario.path

    @property
    def includes(self) -> list[str]:
        return self._scenario.includes

    def do(self, seat: str, line: Order | str, *, asking: Asking = False) -> Entry:
        if seat != GM.id:
            raise NotUnderstood("seat.no-seat")
        order = _admitted(line)
        command = order.command
        if command.effect in (Effect.HISTORY, Effect.LOOK):
            return super().do(seat, line)
        if command.in_editor is InEditor.INCLUDES:
            [name] = order.on(self.game).arguments.values()
            return self.include(unquoted(name))

        def build(entry: Entry) -> None:
            step = Step(self.game.copy(), reader=_build)
            _build(step, order)
            if command.in_editor is not InEditor.INFORMS:
                for side in step.game.sides.values():
                    side.knowledge = self.game.sides.get(side.id, side).knowledge
            entry.events.extend(step.events)
            self._scenario.rewrite(line_of("play", entry), step.game, _likes(self.game, step.game, order))

        return self._step(order.line, build)

    def include(self, name: str) -> Entry:
        """Include a file, from beside this one or the bundled ones, as one step. Raises the Refusal."""

        def add(entry: Entry) -> None:
            if name in self.includes:
                raise NotUnderstood("edit.included-already", name=name)
            entry.events.append(Event(type="included", says=say("edit.included", name=name)))
            self._scenario.include(line_of("play", entry), name)

        return self._step(f'include "{printable(name)}"', add)

    def play_built(self, language: str = "en") -> Session:
        """Start a new save from the scenario as it stands. Raises the Refusal, or BadFile."""
        self.poll()
        if self.trouble:
            raise Refusal(self.trouble)
        return Session.start(self.path, library.new_save_path(self.path.stem), language=language)

    def _step(self, line: str, take: Callable[[Entry], None]) -> Entry:
        self.poll()
        entry = Entry(step=self._scenario.progress.step + 1, seat=GM.id, command=line, events=[])
        with refusing_on_failure():
            take(entry)
        self._scenario.save()
        self._tell(entry)
        return entry


def _admitted(line: Order | str) -> Order:
    order = line if isinstance(line, Order) else parse(line)
    if order.parts:
        return parse(f"together {order.line}")  # nothing is rolled here, so there is nothing to foresee
    if not builds(order.command):
        raise NotUnderstood("edit.only-in-play", command=order.command.name)
    return order


def _build(step: Step, line: Order | str) -> None:
    """Play the rule alone: nobody looks around after it, and no turn ends."""
    call = _admitted(line).on(step.game)
    places = call.command.moves
    if places and call.for_crowd:
        raise NotUnderstood("edit.one-at-a-time")
    for given in call.for_each():
        if places:
            piece, way = (given[param.name] for param in call.command.params[:2])
            place(step, piece, way[-1])
        elif call.command.rule:
            call.command.rule(step, **given)


def _likes(old: Game, new: Game, order: Order) -> dict[tuple[str, str], str]:
    """Find the sheet that the order makes `like` another. The game has only values, but the file can keep the tie."""
    given = order.on(old).arguments if order.command.sets_keys else {}
    table, *rest = given.get("path", "").split(".")
    if not (table := spelling(table, ("troops", "heroes"))):
        return {}
    if "value" in given:
        model = given["value"] if rest[1:] == ["like"] else ""
    else:
        model = pairs_in(given.get("keys", "")).get("like", "")
    sheets = getattr(new, table)
    heir = spelling(rest[0], sheets) if rest else next(key for key in sheets if key not in getattr(old, table))
    model = spelling(unquoted(model), [*new.troops, *new.heroes])
    # A copy of a bundled sheet may keep that sheet's id, and then it is spelled out.
    return {(table, heir): model} if heir and model and model != heir else {}
