"""Distances on foot, against a slow and plain search by the strides that the rules allow."""

import random

import pytest

from core.autopilot.grid.distances import CLIMB, DIAGONAL, NO_WAY, distances_to, floor_of
from core.model.cell import Cell
from core.rules.grid.field import parse_field
from core.rules.grid.moving.paths import Walker, strides_from

WIDTH, HEIGHT = 9, 6


def walks_to(field, goal):
    walks, before = {goal: 0}, None
    while walks != before:
        before = walks.copy()
        for cell in floor_of(field):
            for stride in strides_from(field, Walker(cell), cell, False):
                cost = stride.cost * (DIAGONAL if stride.diagonal else 1) + CLIMB * bool(stride.climb)
                walks[cell] = min(walks.get(cell, NO_WAY), walks.get(stride.cell, NO_WAY) + cost)
    return walks


@pytest.mark.parametrize("seed", range(20))
def test_each_distance_is_the_shortest_in_whatever_order_they_are_asked(seed):
    chance = random.Random(seed)
    rows = ("".join(chance.choices("0125#", (60, 12, 8, 5, 15), k=WIDTH)) for _ in range(HEIGHT))
    field = parse_field("\n".join(rows), ("B2:D4",))
    goal = chance.choice(floor_of(field))
    cells = [Cell(x, y) for x in range(-1, WIDTH + 1) for y in range(-1, HEIGHT + 1)]
    chance.shuffle(cells)
    found, walks = distances_to(field, goal), walks_to(field, goal)
    assert [found[cell] for cell in cells] == [walks.get(cell, NO_WAY) for cell in cells]
