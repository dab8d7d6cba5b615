from msgspec.structs import replace

from core.model.events import Entry, Event, Roll, modifier
from core.model.phrase import Name
from core.views.headlines.passages import passages
from tests.draw.samples import ENTRY, LOOK, MISS, SHOT, VIEW
from tests.rules.grid.test_crowds import DEADLY, SURE_HITS, squad
from tests.views.test_actions import events_of
from tui.draw.dice import dice_parts, throws_in, total_line
from tui.draw.ledger import explanation
from tui.draw.lines import text_of
from tui.draw.log import step_rows, unfolded_rows
from tui.draw.picture import Window


def entry_lines(entry, view, look, width):
    return [(row.line, row.passage and row.passage.events[0]) for row in unfolded_rows([entry], view, look, width)]


def event_sum(event, view, look, width):
    """The explanation, without its headline."""
    lines = explanation(*passages([event]), view, look, width)
    return lines[lines.index([]) + 1 :]


def shot_rows(width, height, latest):
    table = squad("B2", SURE_HITS, DEADLY).do("dice g1 attack 5; dice g1 damage 9")
    step = [
        Entry(step=1, seat="gm", command="shoot g1 rat", events=events_of(table, "shoot g1 rat")[:-1])
    ]  # without the victory
    return [row.line for row in step_rows(step, [], VIEW, LOOK, Window(width, height), latest=latest)]


def test_the_latest_action_shows_its_dice_and_keeps_its_headline_in_three_rows():
    assert [*map(text_of, shot_rows(78, 12, latest=True))] == [
        "g1 shoots rat: down",
        "    attack d12 [5]  +20 d12+20  = 25 vs 4: 5 raises",
        "    damage 3d6 [9]  +30 gun  = 39 vs 5",
    ]
    assert [*map(text_of, shot_rows(78, 3, latest=True))] == [
        "g1 shoots rat: down",
        "    attack d12 [5] +20 = 25 vs 4   damage 3d6 [9] +30 = 39 vs 5",
    ]


def test_dice_that_do_not_fit_fold_to_their_totals_before_a_total_is_cut():
    assert text_of(shot_rows(56, 3, latest=True)[1]) == "    attack 25 vs 4   damage 3d6 [9] +30 = 39 vs 5"
    assert text_of(shot_rows(41, 3, latest=True)[1]) == "    attack 25 vs 4   damage 39 vs 5"


def test_an_older_action_folds_to_its_totals_with_the_outcome_loud():
    [line] = shot_rows(78, 3, latest=False)
    assert text_of(line) == "g1 shoots rat: down   attack 25 vs 4   damage 39 vs 5"
    outcome = next(segment.style for segment in line if segment.text == "down")
    assert (outcome.color, outcome.bold) == (LOOK.theme.style("bad").color, True)


def test_dice_that_are_read_one_by_one_are_not_shown_as_a_sum():
    oda = Name("oda", "Oda", "miners")
    astray = Roll(who=oda, kind="deviation", dice=[6, 12], faces=[[6], [1]], naturals=[6, 1], each=True)
    mended = Roll(who=oda, kind="recovery", dice=[10, 10], faces=[[4], [7]], naturals=[4, 7], each=True)
    mended.modifiers = [modifier(-2, "blast.why-diving", "G26")]
    deviation, recovery = throws_in([Event(type="roll", roll=each) for each in (astray, mended)])
    assert text_of(total_line(deviation, LOOK)) == "deviation 6 to 1 o'clock"
    assert [*map(text_of, dice_parts(recovery, VIEW, LOOK, reasons=False))][1:] == ["−2 each", "= 7"]


def test_a_roll_that_is_its_own_headline_is_not_shown_twice():
    for latest in (True, False):
        [row] = step_rows([replace(ENTRY, events=[MISS])], [], VIEW, LOOK, Window(160, 12), latest=latest)
        assert text_of(row.line).count(" vs ") == 1


def test_a_roll_takes_one_line_where_there_is_room():
    (heading, nothing), (line, event), *_ = entry_lines(ENTRY, VIEW, LOOK, 78)
    assert (text_of(heading), nothing, event) == ("› shoot oda rat1".ljust(76) + "#1", None, SHOT)
    assert text_of(line) == "Oda, Shooting  d8 [8!+2] wild [3]  −1 wounds (C10)  = 9 vs 4: a raise".ljust(76) + "G9"


def test_a_narrow_roll_breaks_between_its_terms():
    lines = [text_of(line) for line, event in entry_lines(ENTRY, VIEW, LOOK, 36) if event is SHOT]
    assert lines[1:] == ["  d8 [8!+2] wild [3]", "  −1 wounds (C10)", "  = 9 vs 4: a raise"]


def test_aces_and_verdicts_stand_out():
    styles = {segment.text: segment.style for line, _ in entry_lines(ENTRY, VIEW, LOOK, 78) for segment in line}
    assert [styles[text] for text in ("8", "a raise", "failure")] == [*map(LOOK.theme.style, ("ace", "good", "bad"))]


def test_a_sum_has_a_line_for_each_term():
    lines = [" ".join(text_of(line).split()) for line in event_sum(SHOT, VIEW, LOOK, 50)]
    assert lines[1:5] == ["10 d8, aced: 8 + 2", "3 Wild Die", "the better die counts C1", "−1 wounds C10"]
    assert lines[6] == "= 9 vs 4: a raise"


def test_a_typed_sum_stands_for_all_its_dice():
    typed = replace(MISS.roll, kind="damage", dice=[6, 6], faces=[[9], []], naturals=[9], target=None, typed=True)
    assert text_of(event_sum(replace(MISS, roll=typed), VIEW, LOOK, 50)[1]).split() == ["9", "2d6"]


def test_a_sum_ends_with_the_text_of_its_rule():
    shown = " ".join(map(text_of, event_sum(MISS, VIEW, LOOK, 50)))
    assert shown.endswith(f"failure  W17 {LOOK.lang('rule.W17')}")
