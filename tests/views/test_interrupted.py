"""An action that a question cuts in two reads as one, and has no outcome until the question is answered."""

import pytest

from core.language.language import Language
from core.model.seats import GM, seats
from core.session.access import Access
from core.session.session import Session
from core.store.library import locate
from core.views.actions import actions_in
from tests.draw.samples import LOOK
from tests.views.test_headlines import played
from tui.draw.lines import text_of
from tui.draw.log import step_rows
from tui.draw.picture import Window
from tui.export.news import news_of

ENGLISH = Language("en")
GRENADE = "start boarders; place oren L9; dice oren attack 7 2"


def boarders(session):
    return Access(session, seats(session.game)["boarders"])


def told(session):
    """Give the latest step as the side's board and its post tell it."""
    seat = boarders(session)
    rows = step_rows(next(seat.steps()), [], seat.view(ENGLISH), LOOK, Window(200, 12), latest=True)
    post = news_of(session.game, [*session.log()], "boarders", session.game.save.step - 1)
    return text_of(rows[0].line), ENGLISH.word(post.passages[-1].headline)


def answer_all(session):
    while asked := Access(session, GM).view(ENGLISH).question:
        session.do("gm", asked.answer_line(asked.choices[0]), asking=True)


def test_a_side_reads_no_outcome_while_the_enemy_is_asked_whether_to_dive():
    session = played("hangar-breach", GRENADE)
    session.do("gm", "shoot oren P9 weapon=grenade", asking=True)
    assert boarders(session).view(ENGLISH).question is None
    assert told(session) == ("Oren attacks P9 with grenade",) * 2
    answer_all(session)
    assert all(line.startswith("Oren attacks P9 with grenade: ") for line in told(session))


@pytest.mark.parametrize("seed", [9, 10, 11])
def test_a_side_counts_the_attacks_and_hits_that_the_gm_does(seed):
    session = Session.start(locate("hangar-breach"), None, seed)
    session.do("gm", "start boarders")
    session.do("gm", "auto boarders", asking=True)
    answer_all(session)
    step, as_seen = next(Access(session, GM).steps()), next(boarders(session).steps())
    assert len(as_seen) > 1
    attacks = [[(each.attacker, each.hit) for each in actions_in(log) if each.attacker] for log in (step, as_seen)]
    assert attacks[0] == attacks[1]
