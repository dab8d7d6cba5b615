"""What holds over any run of commands, in each edition, on the bundled scenarios, and on a war that zooms in."""

from collections import Counter
from random import Random

import pytest
from msgspec.json import encode
from msgspec.structs import replace

from core.commands.parse import command_of
from core.language.catalogue import LANGUAGES
from core.language.events import event_text
from core.language.language import Language
from core.model.errors import Refusal
from core.rules.grid.bookkeeping import after_step
from core.rules.grid.field import field_of
from core.rules.grid.figures import able
from core.rules.step import Step
from core.session import previews
from core.session.play import play, so_far
from core.session.session import Session
from core.store.reading import parse_game
from core.store.writing import game_text
from core.views.view import view
from tests.chaos import random_line
from tests.saves import exactly
from tests.sizes import seeds
from tests.soak import SCENARIOS, kill_and_reopen, play_and_undo, session_for
from tui.draw.printout import board_text

STEPS = 60
MAKE_OR_CHANGE_TROOPS = {"spawned", "removed", "mustered", "recruited", "raised", "rearmed"}

each_scenario = pytest.mark.parametrize("name", SCENARIOS)
each_seed = pytest.mark.parametrize("seed", seeds(2))


def steps(name, seed):
    """Each line with the game before it and what came of it. A fault is not hidden as a refusal, as a session would."""
    chance, game = Random(seed), session_for(name, seed).game
    for _ in range(STEPS):
        line, before = random_line(game, chance), encode(game)
        previews.preview(game, line)
        try:
            played = play(game, line, asking=True)
        except Refusal as refusal:
            assert all(Language(code).refusal(refusal) for code in LANGUAGES)
            played = None
        assert encode(game) == before, line
        if played:
            yield game, line, played
            game = played.game


def head_count(game):
    heads = Counter()
    for squad in game.squads.values():
        heads += Counter(squad.troops) + Counter(squad.dead)
        for fallen in squad.fallen:
            heads[fallen.kind] += fallen.count
    for side in game.sides.values():
        heads += Counter(side.rear)
    return heads


def no_troop_is_made_or_lost_in_silence(taken):
    said = set()
    for before, line, played in taken:
        said |= {event.type for event in played.events}
        if not played.game.save.pending:
            assert head_count(before) == head_count(played.game) or said & MAKE_OR_CHANGE_TROOPS, (line, said)
            said = set()


def every_side_can_be_shown_every_step(taken):
    for n, (_, _, played) in enumerate(taken):
        lang, game = Language(LANGUAGES[n % 2]), so_far(played.game)
        assert all(event_text(event, lang) for event in played.events)
        side = [None, *game.sides, "public"][n % (len(game.sides) + 2)]
        seen = view(game, lang, side)
        assert all(0 <= squad.fighting_strength <= squad.strength for squad in seen.squads.values())
        assert n % 5 or seen.title in board_text(seen, lang, 120, colour=False)


def the_able_stand_alone_on_the_floor_and_the_hidden_stay_out_of_the_enemys_view(taken):
    for _, line, played in taken:
        game = played.game
        if not game.battle:
            continue
        cells = [figure.cell for figure in able(game)]
        assert game.battle.over or len(set(cells)) == len(cells), line
        assert all(map(field_of(game).is_floor, cells)), line
        assert all(left >= 0 for figure in game.figures.values() for left in figure.shots.values()), line
        if hidden := {key for key, figure in game.figures.items() if figure.hidden}:
            assert not hidden & view(game, Language(), "public").figures.keys(), line


def an_order_that_spares_the_upkeep_leaves_none_undone(taken):
    for _, line, played in taken:
        if (command := command_of(line)) and command.harmless and not played.game.save.pending:
            after_step(Step(kept_up := played.game.copy()))
            assert exactly(kept_up) == exactly(played.game), line


def saving_and_loading_changes_nothing_that_follows(taken, path):
    for before, line, played in taken:
        again = play(parse_game(game_text(before).encode(), path), line, asking=True)
        assert (exactly(again.game), again.events) == (exactly(played.game), played.events), line


@each_scenario
@each_seed
def test_what_holds_at_every_step(name, seed):
    """Finding and playing the lines is the dear part, so all the properties look at one run."""
    taken = [*steps(name, seed)]
    assert taken
    no_troop_is_made_or_lost_in_silence(taken)
    every_side_can_be_shown_every_step(taken)
    the_able_stand_alone_on_the_floor_and_the_hidden_stay_out_of_the_enemys_view(taken)
    an_order_that_spares_the_upkeep_leaves_none_undone(taken)
    saving_and_loading_changes_nothing_that_follows(taken, SCENARIOS[name])


@each_scenario
@each_seed
def test_undo_restores_each_step_exactly_and_redo_the_last(name, seed):
    chance, session = Random(seed), session_for(name, seed)

    def state():
        """Undo does not take back a lesson of the tutorial."""
        return game_text(replace(session.game, lessons_done=0))

    states = {0: state()}
    for _ in range(STEPS):
        try:
            session.do("gm", random_line(session.game, chance), asking=True)
        except Refusal as refusal:
            assert not refusal.phrase.key.startswith("session."), Language().refusal(refusal)
        states[session.game.save.step] = state()
    last = session.game.save.step
    for step in reversed(range(last)):
        session.do("gm", "undo")
        assert state() == states[step]
    while session.can_redo:
        session.do("gm", "redo")
    assert state() == states[last]


def test_random_orders_do_reach_the_grid_from_the_war():
    assert any(played.game.battle for seed in range(4) for _, _, played in steps("clash", seed))


@each_scenario
def test_no_command_at_all_fails_or_spoils_the_file_and_undo_reaches_the_start(name):
    tally = Counter()
    play_and_undo(name, 0, 50, tally)
    assert tally["undone"]


def test_a_kill_in_the_middle_of_a_battle_loses_no_printed_step():
    tally = Counter()
    kill_and_reopen("hangar-breach", 0, 2, tally)
    assert tally["killed"]


def test_a_kept_figure_cannot_be_held_by_one_who_may_leave_the_board():
    session = Session.start(SCENARIOS["hangar-breach"], None, seed=1)
    session.do("gm", "keep later")
    with pytest.raises(Refusal) as refused:
        session.do("gm", "set encounters.later.figures.warden.held_by sela")
    assert "nobody is held" in Language().refusal(refused.value)
