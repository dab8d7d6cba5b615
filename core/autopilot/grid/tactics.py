"""A side's turn on the grid, and its answers to the rules' questions.

Each figure takes the best place in its reach, does the most harm from it, and ducks.
"""

from collections.abc import Callable, Iterable, Iterator

from core.autopilot.grid.casting import helping_casts, recharge, upkeep
from core.autopilot.grid.distances import NO_WAY, Distances, distances_for
from core.autopilot.grid.first_aid import aid_errands
from core.autopilot.grid.pathfinding import (
    LEASH,
    door_ahead,
    door_beside,
    runnable_cells,
    search_distances,
    trail_distances,
    walkable_cells,
)
from core.autopilot.grid.positioning import CellScorer, may_be_charged
from core.autopilot.grid.survey import Errand, Survey
from core.autopilot.grid.targets import best_action, idle_action
from core.model.cell import Cell
from core.model.errors import is_allowed
from core.model.game import Game
from core.model.grid import Figure, Posture
from core.model.save import Question
from core.rules.characters.character import Character, character, figure_of, status_of
from core.rules.grid.actions import require_action
from core.rules.grid.field import map_of
from core.rules.grid.figures import enemies_in_melee, reaches
from core.rules.grid.footprints import footprint, full_span
from core.rules.grid.manoeuvres.grapples import plan_escape
from core.rules.grid.moving.gaits import WALKING
from core.rules.grid.moving.pace import gaits_of
from core.rules.grid.reactions.free_attacks import may_strike
from core.rules.grid.seeing.awareness import is_unaware
from core.rules.grid.whose_turn import acting_side


def answer(game: Game, question: Question) -> str:
    hero = game.heroes.get(question.who)
    figure = game.figures.get(question.who) or (figure_of(game, hero) if hero else None)
    if question.kind == "fire":
        return "no" if figure and _holds_fire(game, figure) else "yes"
    if question.kind == "soak":
        return "yes"
    if question.kind == "unshake" and figure:
        return "benny" if not _rolls_first(game) and _should_spend_benny(character(game, figure), figure) else "roll"
    return question.choices[0]


def _holds_fire(game: Game, figure: Figure) -> bool:
    """A mover keeps its shot for the place that it has chosen, and an ambush for its moment."""
    return figure.hidden or figure.side == acting_side(game)


def _rolls_first(game: Game) -> bool:
    """Where a benny after a failed roll still leaves the whole turn, none is spent before the roll (B6)."""
    return game.options.acts_after_unshake == "success"


def _should_spend_benny(fighter: Character, figure: Figure) -> bool:
    """Tell whether a benny is worth spending to recover. The last one is kept for a soak, unless he is in melee."""
    return fighter.bennies > 1 or bool(enemies_in_melee(fighter.game, figure))


LAST_AMBUSH_ROUND = 6
"""An ambush stops waiting in this round."""
GOOD_CHANCE = 0.3
"""A figure in ambush waits for an attack that is worth this much, and none runs past one."""
GOOD_SHOT = 0.35
"""A figure that is in range and has a shot worth this much looks for no better place."""
WORTH_DUCKING: dict[Posture, float] = {"crouching": 0.03, "prone": 0.25}
"""A posture must avoid this much danger to be taken. Prone asks more, since getting up costs Pace."""


def orders(game: Callable[[], Game], side: str, figures: Iterable[str]) -> Iterator[str]:
    """Yield the orders of one turn. Each is to be played before the next is asked for, and may be refused."""
    survey, named = Survey(game(), side), set(figures)
    chances = _ambush_chances(survey)
    waiting = _ambush_waits(survey, chances)
    # Only an ambush's first attack has the drop, so its best goes first.
    opener = max(chances, key=chances.__getitem__, default=None)
    # Then go the foremost: they clear the way, and those behind shoot at whoever is left.
    in_order = sorted(
        (each for each in survey.ours if each.id in named),
        key=lambda each: (each.id != opener, survey.distance_to_enemy(each)),
    )
    for key in [each.id for each in in_order]:
        figure = survey.game.figures[key]
        if (waiting and figure.hidden) or figure.turn.alert.watching or is_unaware(survey.game, figure):
            continue
        lines = _FigureTurn(survey, key).lines()
        while status_of(survey.game, survey.game.figures[key]) == "ok" and (line := next(lines, None)):
            yield line
            survey.look_after(game(), key)


class _FigureTurn:
    """This plays one figure's turn. The survey is refreshed after each order."""

    def __init__(self, survey: Survey, key: str) -> None:
        self._survey, self._key = survey, key

    def lines(self) -> Iterator[str]:
        yield from self._spend_bennies()
        if _may_escape(self._survey.game, self._figure):
            yield f"escape {self._key}"
        elif map_of(self._survey.game).fog:
            yield from self._hunt()
        elif self._survey.won:
            yield from self._tend()
        elif not self._survey.theirs:
            yield from self._march(search_distances(self._survey, self._figure))
        else:
            yield from self._take_place()
        yield from self._act()
        if self._survey.options.split_move and self._figure.turn.actions:
            yield from self._move_on()
            yield from self._act()
        yield from upkeep(self._survey, self._figure)
        yield from self._duck()

    @property
    def _figure(self) -> Figure:
        return self._survey.game.figures[self._key]

    def _spend_bennies(self) -> Iterator[str]:
        survey, figure = self._survey, self._figure
        if figure.shaken and survey.theirs and _rolls_first(survey.game):
            fighter = character(survey.game, figure)
            if fighter.bennies and not fighter.barred_from("act") and _should_spend_benny(fighter, figure):
                yield f"unshake {self._key}"
        if survey.options.benny_points and _may_act(survey.game, self._figure):
            yield from recharge(survey, self._figure)

    def _hunt(self) -> Iterator[str]:
        """In fog a figure goes for where an enemy was last seen, and holds its place if that is far off (X4)."""
        survey = self._survey
        # In the dark each move shows only a little more of the way.
        while not survey.theirs and (to_goal := trail_distances(survey, self._figure)):
            start = self._figure.cell
            yield from self._march(to_goal)
            if self._figure.cell == start:
                break
        if survey.theirs and self._is_near_the_fight():
            yield from self._take_place()
        elif survey.won and not self._figure.turn.spent:
            yield from self._tend()

    def _is_near_the_fight(self) -> bool:
        survey, figure = self._survey, self._figure
        foes = tuple(foe.cell for foe in survey.theirs)
        return survey.distance_to_enemy(figure) <= LEASH and (
            distances_for(survey, figure, foes)[figure.cell] <= LEASH
            or bool(CellScorer(survey, figure, acting=True).offence(figure.cell))
        )

    def _take_place(self) -> Iterator[str]:
        game, figure = self._survey.game, self._figure
        places = CellScorer(self._survey, figure, _may_act(game, figure))
        errands = self._errands(places)
        cells = [] if self._stays(places, errands) else walkable_cells(self._survey, figure)
        cell = places.best(cells) if cells else figure.cell
        for errand in errands:
            if errand.worth <= places.offence(cell):
                break
            if not errand.beside:
                yield errand.line
                yield from self._go_after_acting()
                return
            spots = [each for each in (figure.cell, *cells) if self._is_beside(each, errand.beside)]
            if spots:
                yield from self._go(min(spots, key=places.danger))
                if self._is_beside(self._figure.cell, errand.beside):
                    yield errand.line
                return
        if places.offence(cell) or figure.shaken:
            yield from self._go(cell)
            return
        # Places are not scored for a grenade or for a power that only hinders, but a good one is not run past.
        if places.acting and (choice := best_action(self._survey, figure)) and choice.worth >= GOOD_CHANCE:
            yield from self._act()
            yield from self._go_after_acting()
            return
        if any(
            door_beside(self._survey.field, footprint(self._survey.game, figure, each), places.to_goal)
            for each in (figure.cell, cell)
        ):
            yield from self._march(places.to_goal)
            return
        # With no attack to lose, it may as well run or climb.
        walked = walkable_cells(self._survey, figure, climbing=True)
        cell = places.best([*walked, *runnable_cells(self._survey, figure)])
        yield from self._go(cell, run=cell not in walked)

    def _stays(self, places: CellScorer, errands: list[Errand]) -> bool:
        """An aim is lost by moving, and one who is pinned or has a good shot already has little to gain by it."""
        figure = self._figure
        if not (offence := places.offence(figure.cell)) or figure.turn.aimed:
            return bool(offence)
        if errands:
            return False
        pinned = any(may_strike(foe, figure) for foe in self._survey.at_hand(figure))
        return pinned or (offence >= GOOD_SHOT and places.is_in_range)

    def _go_after_acting(self) -> Iterator[str]:
        if not self._survey.options.split_move:  # which leaves the rest of every move to the turn's end
            yield from self._move_on()

    def _move_on(self) -> Iterator[str]:
        """Use what is left of the move after acting, to get behind cover or on to the next enemy."""
        survey, figure = self._survey, self._figure
        stays = not survey.theirs or (survey.options.split_move and survey.at_hand(figure))
        if not stays and (cells := walkable_cells(survey, figure)):
            yield from self._go(CellScorer(survey, figure, _may_act(survey.game, figure)).best(cells))

    def _errands(self, places: CellScorer) -> list[Errand]:
        """List what the figure could do for its side, the best first."""
        survey, figure = self._survey, self._figure
        if figure.hidden or not places.acting:
            return []
        return sorted([*aid_errands(survey, figure), *helping_casts(survey, places)], key=lambda errand: -errand.worth)

    def _is_beside(self, cell: Cell, friend: Figure | None) -> bool:
        game = self._survey.game
        return not friend or reaches(self._survey.field, footprint(game, self._figure, cell), footprint(game, friend))

    def _tend(self) -> Iterator[str]:
        """With the battle won, only those who can help the hurt have anywhere to go."""
        game, figure = self._survey.game, self._figure
        for errand in self._errands(CellScorer(self._survey, figure, _may_act(game, figure)))[:1]:
            if errand.beside and not self._is_beside(figure.cell, errand.beside):
                to_goal = distances_for(self._survey, figure, footprint(game, errand.beside))
                yield from self._march(to_goal, but=errand.beside.cell)
            if self._is_beside(self._figure.cell, errand.beside):
                yield errand.line

    def _march(self, to_goal: Distances, but: Cell | None = None) -> Iterator[str]:
        """Walk towards a goal without regard to danger, opening a shut door on the way."""
        for _ in range(2):
            if door := door_ahead(self._survey, self._figure, to_goal):
                yield f"door {self._key} @{door}"
            cells = [self._figure.cell, *walkable_cells(self._survey, self._figure, climbing=True)]
            yield from self._go(min(cells, key=lambda cell: NO_WAY if cell == but else to_goal[cell]))
            if not door_ahead(self._survey, self._figure, to_goal):
                break

    def _go(self, cell: Cell, run: bool = False) -> Iterator[str]:
        if cell == self._figure.cell:
            return
        if self._figure.posture != "standing":
            yield f"stand {self._key}"
        yield f"move {self._key} @{cell} run" if run else f"move {self._key} @{cell}"

    def _act(self) -> Iterator[str]:
        """Each of several actions is chosen once the one before has been rolled."""
        survey = self._survey
        while _may_act(survey.game, figure := self._figure):
            taken = figure.turn.actions
            if not (choice := best_action(survey, figure)):
                if line := idle_action(survey, figure):
                    yield line
                return
            if choice.actions > 1:
                yield f"declare {self._key} {choice.actions}"
            if figure.posture == "prone" and choice.line.startswith("strike") and not figure.turn.spent:
                yield f"stand {self._key}"
            yield choice.line
            if self._figure.turn.actions == taken:
                return

    def _duck(self) -> Iterator[str]:
        figure = self._figure
        if not self._survey.theirs or figure.hidden or figure.held_by or figure.climb or figure.posture == "prone":
            return
        game = self._survey.game
        if (
            (figure.turn.spent and figure.posture == "crouching")
            or self._survey.at_hand(figure)
            or full_span(game, figure) > 1
        ):
            return
        places = CellScorer(self._survey, figure, acting=False)
        settled = not figure.turn.spent and not may_be_charged(places.me, places.foes) and places.is_in_range
        postures: list[Posture] = ["crouching", "prone"] if settled else ["crouching"]
        if postures == [figure.posture]:
            return
        now = places.danger(figure.cell, figure.posture)
        gain, posture = max((now - places.danger(figure.cell, each) - WORTH_DUCKING[each], each) for each in postures)
        if gain > 0 and WALKING in gaits_of(game, figure, "standing"):
            yield f"{'prone' if posture == 'prone' else 'crouch'} {self._key}"


def _ambush_chances(survey: Survey) -> dict[str, float]:
    """Map each of the side's hidden figures to the worth of the best attack that it could make now."""

    def chance(figure: Figure) -> float:
        places = CellScorer(survey, figure, acting=True)
        return max(map(places.offence, (figure.cell, *walkable_cells(survey, figure))))

    hidden = (each for each in survey.ours if each.hidden and each.side == survey.side)
    return {each.id: chance(each) if survey.theirs else 0.0 for each in hidden}


def _ambush_waits(survey: Survey, chances: dict[str, float]) -> bool:
    """An ambush waits until half of it has a good attack, unless its friends are fighting already."""
    if not chances or survey.round >= LAST_AMBUSH_ROUND:
        return False
    ready = sum(each >= GOOD_CHANCE for each in chances.values())
    return not ready if len(chances) < len(survey.ours) else 2 * ready < len(chances)


def _may_escape(game: Game, figure: Figure) -> bool:
    if not (figure.held_by or character(game, figure).lasting):
        return False
    return is_allowed(plan_escape, game, figure)


def _may_act(game: Game, figure: Figure) -> bool:
    """The commonest refusals are foreseen, since wording one takes a while."""
    if figure.shaken or figure.turn.actions >= figure.turn.declared:
        return False
    return is_allowed(require_action, game, figure)
