"""A bare number in a sentence is a figure's label, and never turns the order round."""

import pytest

from core.commands.reading.line import read_order
from core.model.errors import Refusal
from tests.rules.grid.test_labels import goblins
from tests.rules.grid.yard import yard


@pytest.mark.parametrize(
    "said", ["3 shoots Vik", "3, shoot Vik", "3 will quickly shoot Vik", "tell 3 to shoot Vik", "3 стреляет в Vik"]
)
def test_a_number_before_the_verb_is_who_acts(said):
    assert read_order(goblins().do("start crew").game, said).line == "shoot gob3 vik"


def test_several_numbers_act_together():
    assert read_order(goblins().do("start crew").game, "3 and 2 shoot Vik").line == "shoot gob3,gob2 vik"


@pytest.mark.parametrize("said", ["2 shots at Vik", "2 выстрела в Vik"])
def test_a_number_that_counts_names_nobody(said):
    with pytest.raises(Refusal):
        read_order(goblins().do("start crew").game, said)


@pytest.mark.parametrize(
    ("said", "meant"),
    [("Ор идёт на B1", "move ann B1"), ("Ор стреляет в См", "shoot ann rat"), ("Ма → B6", "move vik B6")],
)
def test_a_label_that_is_also_a_word_names_its_figure(said, meant):
    table = yard("", 'figures.ann.label = "Ор"\nfigures.rat.label = "См"\nfigures.vik.label = "Ма"').do("start crew")
    assert read_order(table.game, said).line == meant
