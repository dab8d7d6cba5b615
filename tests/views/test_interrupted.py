"""An action that a question cuts in two, or that a benny settles again, is told once and with its true outcome."""

import pytest

from core.language.language import Language
from core.model.seats import GM, seats
from core.session.access import Access
from core.session.session import Session
from core.store.library import locate
from core.views.actions import actions_in
from core.views.headlines.passages import passages
from core.views.headlines.recap import turn_before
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


def post(session, side, mark):
    news = news_of(session.game, [*session.log()], side, mark)
    return news, [ENGLISH.word(each.headline) for each in news.passages]


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [
        ("answer mara soak no", "Mara takes 3 wounds"),
        ("dice mara soak 5 1; answer mara soak yes", "Mara takes 2 wounds, after a benny soaked 1 of 3"),
    ],
)
def test_the_post_after_an_answer_tells_the_whole_outcome(answer, outcome):
    session = played("hangar-breach", "start")
    session.do("gm", "damage mara 18", asking=True)
    session.do("gm", "say brace yourself")
    asked, before = post(session, "boarders", [])
    assert any(line.endswith("3 wounds, unless soaked") for line in before)
    for line in answer.split("; "):
        session.do("gm", line, asking=True)
    news, after = post(session, "boarders", asked.mark)
    assert (news.corrects, [line.rpartition(". ")[2] for line in after]) == (False, [outcome])


def test_an_outcome_that_a_benny_has_replaced_counts_for_nobody():
    session = played("scarlet-forges", "march horde crossing; engage horde watch; role brokk fight; round watch")
    posted, _ = post(session, "dwarves", [])
    for line in ("note so close", "benny brokk fight", "turn"):
        session.do("gm", line)
    news, lines = post(session, "dwarves", posted.mark)
    [fought] = [line for line in lines if "a round" in line]
    losses = fought.partition(": ")[2].partition(". ")[0]
    assert news.corrects
    assert any(line.startswith(f"In all: {losses}") for line in lines)
    for seat in (GM, seats(session.game)["dwarves"]):
        ended, *earlier = Access(session, seat).steps()
        recaps = [each for each in passages(ended[0].events, turn_before(ended, earlier)) if each.form == "recap"]
        assert ENGLISH.word(recaps[0].headline).startswith(f"In all: {losses}")
        rounds = [each for step in earlier for entry in step for each in entry.events if each.type == "round"]
        assert len(rounds) == (2 if seat is GM else 1)


def test_a_benny_that_turns_a_posted_miss_is_a_correction():
    session = played("hangar-breach", "start boarders; dice mara attack 2 2; shoot mara r2")
    posted, _ = post(session, "security", [])
    session.do("gm", "dice mara attack 9 2")
    assert not post(session, "security", posted.mark)[0].corrects
    session.do("gm", "benny mara")
    assert post(session, "security", posted.mark)[0].corrects
