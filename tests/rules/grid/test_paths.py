"""The path search, against a slow and plain one that tries every stride until nothing gets cheaper."""

import random

import pytest

from core.model.cell import Cell
from core.rules.grid.field import parse_field
from core.rules.grid.moving.paths import Walker, strides_from, ways

SIDE = 8
CELLS = [Cell(x, y) for x in range(SIDE) for y in range(SIDE)]


def cheapest(field, walker, most):
    costs = {(walker.start, walker.odd): 0}
    waiting = [*costs]
    for cell, odd in waiting:
        for stride in strides_from(field, walker, cell, odd):
            there, cost = (stride.cell, odd != stride.diagonal), costs[cell, odd] + stride.cost
            if cost < costs.get(there, most + 1):
                costs[there] = cost
                waiting.append(there)
    return {cell: min(costs.get((cell, odd), most) for odd in (False, True)) for cell, _ in costs}


@pytest.mark.parametrize("seed", range(40))
def test_every_way_is_the_cheapest_and_costs_what_its_strides_do(seed):
    chance = random.Random(seed)
    rows = ("".join(chance.choices("0125#", (70, 12, 8, 3, 7), k=SIDE)) for _ in range(SIDE))
    field = parse_field("\n".join(rows), tuple(map(str, chance.sample(CELLS, 24))))
    start, *barred = chance.sample([*filter(field.is_floor, CELLS)], 4)
    walker, most = Walker(start, odd=seed % 2 == 1, barred=frozenset(barred)), chance.choice((3, 6, 8, 12))
    found = ways(field, walker, most)
    assert {cell: way.cost for cell, way in found.items()} == cheapest(field, walker, most)
    assert all(way.cost == sum(stride.cost for stride in way.strides) for way in found.values())
