"""Playing against the board. Its sides' turns are part of the player's step, so one undo brings back his own turn."""

from core.autopilot import grid, war
from core.autopilot.piloting import (
    answering,
    before_round,
    come_off_hold,
    figures_up,
    play_turn,
    summed_up,
)
from core.commands.order import Order
from core.model.game import Game, allied
from core.model.war import Squad
from core.rules.grid.figures import is_decided, sides_standing
from core.rules.grid.initiative.lineup import free_holders
from core.rules.grid.whose_turn import acting_side
from core.rules.step import EVERYONE, Step
from core.rules.war.skirmish.fight import fight_of, require_fight, zoom_under_way

MOST_TURNS = 24  # `turn N` is capped, since the board has to think through each turn


def against_the_board(step: Step, player: str, order: Order) -> None:
    given, was_open = order.on(step.game).arguments, _is_contested(step.game)
    command = order.command
    told_to = command.ends_turn and _board_is_up(step.game, player) is not None  # It plays and ends its own turn.
    with answering(step, lambda question: question.side != player):
        if command.ends_war_turn and not zoom_under_way(step.game):
            _war_turns(step, player, given.get("turns", 1))
        elif not (told_to or (command.fights_round and _gives_way(step, player, given["squad"]))):
            step.obey(order)
        _board_turns(step, player, told_to=told_to)
    if was_open and step.game.battle and is_decided(step.game):
        won = any(allied(step.game, player, side) for side in sides_standing(step.game))
        step.tell("solo.won" if won else "solo.lost", "G1", to=EVERYONE)


def _board_turns(step: Step, player: str, *, told_to: bool) -> None:
    """While the player holds, the board plays a turn only when it is told to, so that he may interrupt any (B3)."""
    game = step.game
    for turn in range(2 * len(game.figures) if game.battle and game.battle.deal else len(game.sides)):
        come_off_hold(step, lambda figure: figure.side != player)
        waits = any(each.side == player for each in free_holders(game)) and (turn or not told_to)
        if waits or not (side := _board_is_up(game, player)):
            return
        if not is_decided(game):
            with summed_up(step):
                play_turn(step, side, figures_up(game), grid.orders)
        step.obey("next")


def _is_contested(game: Game) -> bool:
    return bool(game.battle and not game.battle.over and not is_decided(game))


def _board_is_up(game: Game, player: str) -> str | None:
    side = acting_side(game)
    return side if game.battle and not game.battle.over and side != player else None


def _war_turns(step: Step, player: str, turns: int) -> None:
    """Several turns stop at the first that needs the player."""
    game = step.game
    for _ in range(min(turns, MOST_TURNS)):
        for side in [*game.sides]:
            if side != player and game.zones and not game.winners:
                _war_turn(step, player, side)
        step.obey("turn")
        if game.winners or _foes(game, player):
            return


def _war_turn(step: Step, player: str, side: str) -> None:
    """A new fight with the player waits for him to give out roles or retreat. One that he has left open does not."""
    game, left_open = step.game, _foes(step.game, player)

    def allows(order: Order) -> bool:
        waiting = _foes(game, player) - left_open
        return not order.command.fights_round or waiting.isdisjoint(
            each.id for each in order.on(game).arguments["squad"]
        )

    with summed_up(step):
        play_turn(step, side, [key for key, each in game.squads.items() if each.side == side], war.orders, allows)


def _foes(game: Game, player: str) -> set[str]:
    """Return the squads that are in a skirmish with the player's."""
    pairs = [(each.attacker, each.defender) for each in game.skirmishes]
    return {foe for pair in pairs for his, foe in (pair, pair[::-1]) if game.squads[his].side == player}


def _gives_way(step: Step, player: str, squads: list[Squad]) -> bool:
    """Let the board act before a round that the player calls, and return whether it has left no round to fight."""
    game, keys = step.game, [squad.id for squad in squads]
    theirs = {each.id: each.side for squad in squads for each in require_fight(game, squad).squads}
    for key, side in theirs.items():
        if side != player and fight_of(game, game.squads[key]):
            play_turn(step, side, [key], before_round)
    return not all(key in game.squads and fight_of(game, game.squads[key]) for key in keys)
