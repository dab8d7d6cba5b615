"""What the table of actions asks of a board: whether a key is in the footer, what it means, and why it is refused."""

from core.commands.grammar import Effect
from core.gm.tutorial import has_a_lesson
from core.model.errors import NotUnderstood, OthersWait, Refusal
from core.model.game import allied
from core.model.grid import Figure
from core.model.seats import called
from core.rules.characters.character import character
from core.rules.grid.attacking.weapons import is_thrown, longest_range, melee_weapons, reach_of, weapons_of
from core.rules.grid.figures import enemies
from core.rules.grid.footprints import distance_between
from core.rules.grid.manoeuvres.holds import captives_of
from core.rules.grid.whose_turn import is_free_time, is_out_of_turn
from tui.board.model import Board


def always(board: Board) -> bool:
    return True


def is_guest(board: Board) -> bool:
    return not board.seat.is_gm


def is_playing(board: Board) -> bool:
    return not board.seat.watches


def has_company(board: Board) -> bool:
    return is_guest(board) or board.table is not None


def is_idle(board: Board) -> bool:
    return not (board.busy or board.is_asked or board.proposal)


def nothing_to_play(board: Board) -> bool:
    return not (board.view.battle or board.view.zones or board.editing)


def is_reading_log(board: Board) -> bool:
    return board.panes.in_use == "log" and not board.building and is_idle(board)


def has_targets(board: Board) -> bool:
    return bool(board.order.aiming and board.order.aiming.aims.targets)


def order_is_shown(board: Board) -> bool:
    return board.proposal is not None


def more_orders_wait(board: Board) -> bool:
    shown = 1 if board.proposal else 0
    return len(board.access.proposals()) > shown and not board.order.aiming


def battle_is_decided(board: Board) -> bool:
    """It is over, or only friends and the unaware are on their feet. A side cannot tell, for an enemy may be hiding."""
    battle = board.view.battle
    if not battle or battle.over:
        return battle is not None
    sides = {figure.side for figure in board.view.figures.values() if figure.status == "ok" and not figure.unaware}
    return bool(battle.round) and not board.side and all(allied(board.game, a, b) for a in sides for b in sides)


def aftermath_is_due(board: Board) -> bool:
    """Between a dungeon's fights the footer has more pressing keys."""
    return battle_is_decided(board) and not (board.order.aiming or is_exploring(board))


def is_exploring(board: Board) -> bool:
    return board.in_free_time and board.in_fog


def guest_explores(board: Board) -> bool:
    return is_guest(board) and is_exploring(board)


def is_not_halted(board: Board) -> bool:
    return board.selection.arrows != "halted"


def is_awake(board: Board) -> bool:
    squads = board.game.squads
    return any(squads[key].status != "asleep" for key in board.selection.acting if key in squads)


def battle_is_to_start(board: Board) -> bool:
    return is_free_time(board.game)


def fights_hand_to_hand(board: Board) -> bool:
    """The figure has nothing to shoot with, or has an enemy within its reach."""
    game = board.game

    def is_engaged(figure: Figure) -> bool:
        wielder = character(game, figure)
        reach = 1 + max((reach_of(wielder, each) for each in melee_weapons(game, figure)), default=reach_of(wielder))
        return any(distance_between(game, figure, enemy) <= reach for enemy in enemies(game, figure))

    return all(not longest_range(game, figure) or is_engaged(figure) for figure in _acting_figures(board))


def would_rather_shoot(board: Board) -> bool:
    """The figure has a gun or a bow, and no enemy next to it, so a whip or a lariat is not its first thought."""
    game = board.game

    def stands_off(figure: Figure) -> bool:
        has_a_gun = any(each.range and not is_thrown(each) for each in weapons_of(game, figure))
        return has_a_gun and all(distance_between(game, figure, enemy) > 1 for enemy in enemies(game, figure))

    return all(map(stands_off, _acting_figures(board)))


def is_not_crouching(board: Board) -> bool:
    return any(figure.posture != "crouching" for figure in _acting_figures(board))


def is_not_prone(board: Board) -> bool:
    return any(figure.posture != "prone" for figure in _acting_figures(board))


def has_the_turn(board: Board) -> bool:
    return not any(is_out_of_turn(board.game, figure) for figure in _acting_figures(board))


def is_held(board: Board) -> bool:
    seen = board.view.figures
    return any(figure.held_by or (figure.id in seen and seen[figure.id].bound) for figure in _acting_figures(board))


def holds_a_captive(board: Board) -> bool:
    return any(captives_of(board.game, figure) for figure in _acting_figures(board))


def own_holders(board: Board) -> list[str]:
    return [key for key, figure in board.view.figures.items() if figure.holding and board.is_ours(key)]


def a_holder(board: Board) -> Refusal | None:
    return _unless(own_holders(board), "strip.nobody-holds")


def a_battle(board: Board) -> Refusal | None:
    return _unless(board.view.battle, "grid.no-battle")


def a_fight_won_in_fog(board: Board) -> Refusal | None:
    battle = board.game.battle
    is_on = battle and not (battle.over or battle.zoom)
    return _unless(is_on and board.in_fog and battle_is_decided(board), "walk.no-fight-won")


def a_table_that_moves(board: Board) -> Refusal | None:
    return _unless(a_frozen_table(board), "roam.frozen-already")


def a_frozen_table(board: Board) -> Refusal | None:
    return _unless(board.view.battle and board.view.battle.frozen, "roam.not-frozen")


def own_figures(board: Board) -> Refusal | None:
    if board.selection.scale != "grid" or not board.selection.acting:
        return NotUnderstood("board.no-piece")
    return _unless(all(map(board.is_ours, board.selection.acting)), "desk.not-yours")


def a_line_of_fire(board: Board) -> Refusal | None:
    return _unless(board.order.along_a_line, "lookout.no-line")


def room_for_a_target(board: Board) -> Refusal | None:
    return _unless(board.order.aiming and board.order.aiming.takes_more, "lookout.only-one")


def room_for_a_part(board: Board) -> Refusal | None:
    aiming = board.order.aiming
    return _unless(aiming and aiming.draft.command.effect is Effect.STEP and not board.editing, "compound.no-sequel")


def may_be_ready(board: Board) -> bool:
    """Free time has no turn to be ready for."""
    return is_guest(board) and is_idle(board) and not board.in_free_time


def an_unready_player(board: Board) -> Refusal | None:
    return _unless(is_guest(board) and board.seat.id not in board.status.ready, "readiness.cannot")


def a_ready_player(board: Board) -> Refusal | None:
    return _unless(is_guest(board) and board.seat.id in board.status.ready, "readiness.cannot-unsay")


def own_question(board: Board) -> Refusal | None:
    """The GM's habitual keys, `n` and `A`, must not take the choice of a player who is at the table."""
    present = board.table.table.present() if board.table else {}
    players = [seat for seat in board.access.waiting_for if seat != board.seat.id and present.get(seat)]
    return (
        NotUnderstood("board.players-question", who=[called(board.game, seat) for seat in players]) if players else None
    )


def a_yes(board: Board) -> Refusal | None:
    return _unless_a_choice(board, "yes") or own_question(board)


def a_no(board: Board) -> Refusal | None:
    return _unless_a_choice(board, "no") or own_question(board)


def a_free_answer(board: Board) -> Refusal | None:
    return _unless(board.view.question and board.view.question.free, "board.not-an-answer")


def a_roll_to_reroll(board: Board) -> Refusal | None:
    why_not = "board.benny-after-answer" if board.view.question else "board.cannot-benny"
    return _unless(board.access.benny_chances(), why_not)


def a_step_to_undo(board: Board) -> Refusal | None:
    return _unless(board.session and board.session.can_undo, "board.cannot-undo")


def a_step_to_redo(board: Board) -> Refusal | None:
    return _unless(board.session and board.session.can_redo, "board.cannot-redo")


def a_hero(board: Board) -> Refusal | None:
    """Require a hero who can take a role, in the selected squad or in the one that it fights."""
    view, selected = board.view, board.selection.selected
    fights = ((each.attacker, each.defender) for each in view.skirmishes)
    squads = next((pair for pair in fights if selected in pair), (selected,))
    heroes = (hero for key in squads if key in view.squads for hero in view.squads[key].heroes)
    return _unless(any(view.heroes[hero].status == "ok" for hero in heroes), "board.no-heroes")


def reinforcements(board: Board) -> Refusal | None:
    """An order that names nobody is told who waits, if anybody does."""
    refusal = board.objection_to("enter A1")
    return None if isinstance(refusal, OthersWait) else refusal


def _acting_figures(board: Board) -> list[Figure]:
    figures = board.game.figures
    return [figures[key] for key in board.selection.acting if key in figures]


def _unless_a_choice(board: Board, choice: str) -> Refusal | None:
    asked = board.view.question
    return _unless(asked and (asked.pieces or choice in asked.choices), "board.not-an-answer")


def _unless(met: object, why_not: str) -> Refusal | None:
    return None if met else NotUnderstood(why_not)


def a_lesson(board: Board) -> Refusal | None:
    return None if board.session and has_a_lesson(board.session.game) else NotUnderstood("tutorial.no-lesson")
