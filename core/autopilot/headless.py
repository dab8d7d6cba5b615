"""Playing a fight to its end on autopilot with nobody watching: in place, with no copies, no log and no saving."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import islice

from msgspec import Struct

from core.autopilot import grid
from core.autopilot.piloting import (
    LINES_A_PIECE,
    Pilot,
    SidesGame,
    answer,
    before_round,
    come_off_hold,
    figures_up,
    hold_fire,
    parse_order,
)
from core.commands.carry_out import carry_out
from core.model.errors import Refusal
from core.model.events import Event
from core.model.game import Game
from core.model.save import Save
from core.model.war import Skirmish
from core.rules.grid.figures import is_decided, sides_standing
from core.rules.grid.whose_turn import acting_side
from core.rules.step import Step
from core.rules.war.skirmish.fight import fight_of
from core.rules.war.skirmish.rounds import play_round
from core.rules.war.squads import in_play
from core.rules.witnesses import Audience

MOST_ROUNDS = 30


class Ending(Struct):
    winners: list[str]  # allies win together; none in a draw
    rounds: int


class Headless(Step):
    headless = True

    def __init__(self, game: Game) -> None:
        super().__init__(game, reader=carry_out)
        self.pilot = lambda question: answer(game, question, lambda game, side: game)

    def attempt(self, order: object) -> bool:
        """Play a line with no copy to fall back on, since rules refuse before they change anything that matters."""
        with suppress(Refusal):
            self.obey(order)
            return True
        return False

    def play_turn(self, side: str, pieces: list[str], pilot: Pilot) -> None:
        # Squads in a skirmish know each other in full.
        on_the_grid, known = pilot is not before_round, SidesGame(self, side, on_the_grid=True)
        lines = pilot(known if on_the_grid else lambda: self.game, side, pieces)
        hold_fire(self, pieces)
        for line in islice(lines, LINES_A_PIECE * (len(pieces) + 1)):
            self.attempt(parse_order(line))
            known.catch_up()

    def _log(self, event: Event, to: Audience | None) -> None:
        pass


def play_out(
    game: Game,
    seed: int | str,
    pilots: Mapping[str, Pilot] | None = None,
    *,
    squad: str | None = None,
    most_rounds: int = MOST_ROUNDS,
) -> Ending:
    """Play the squad's skirmish, or else the open battle, or else the first skirmish.

    `pilots` maps sides to grid pilots.
    """
    game.save = Save(id="", seed=str(seed), policies=game.save.policies if game.save else {})
    step = Headless(game)
    if squad is None and game.battle and not game.battle.over:
        return _battle(step, pilots or {}, most_rounds)
    skirmish = next(each for each in game.skirmishes if squad in (None, each.attacker, each.defender))
    return _skirmish(step, skirmish, most_rounds)


def _battle(step: Headless, pilots: Mapping[str, Pilot], most_rounds: int) -> Ending:
    game, battle = step.game, step.game.battle
    assert battle
    game.maps[battle.map].fog = False  # Sides that never met would sit every battle out.
    if not acting_side(game):
        step.obey("start")
    earlier = battle.round - 1
    while not is_decided(game):
        if battle.round - earlier > most_rounds:
            return Ending([], most_rounds)
        come_off_hold(step, lambda figure: True)
        side = acting_side(game) or ""
        step.play_turn(side, figures_up(game), pilots.get(side, grid.orders))
        if not is_decided(game):
            step.obey(parse_order("next"))
    return Ending(sides_standing(game), battle.round - earlier)


def _skirmish(step: Headless, skirmish: Skirmish, most_rounds: int) -> Ending:
    """The squad that is left in play, and has not given way, has won."""
    game, rounds = step.game, 0
    squads = game.squads[skirmish.attacker], game.squads[skirmish.defender]
    for squad in squads:
        squad.withdrew = False
    while skirmish in game.skirmishes:
        if rounds == most_rounds:
            return Ending([], rounds)
        for squad in squads:
            if fight_of(game, squad):
                step.play_turn(squad.side, [squad.id], before_round)
        if skirmish in game.skirmishes:
            play_round(step, squads[0])
            rounds += 1
    held = [each for each in squads if in_play(each) and not each.withdrew]
    return Ending([each.side for each in held], rounds)
