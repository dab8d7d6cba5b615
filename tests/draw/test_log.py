from msgspec.structs import replace

from tests.draw.samples import ENTRY, LOOK, MISS, SHOT, VIEW
from tui.draw.lines import text_of
from tui.draw.log import entry_lines, event_sum


def test_a_roll_takes_one_line_where_there_is_room():
    (heading, nothing), (line, event), *_ = entry_lines(ENTRY, VIEW, LOOK, 78)
    assert (text_of(heading), nothing, event) == ("› shoot oda rat1", None, SHOT)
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
