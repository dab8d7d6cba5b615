"""Games of any size, the same each time."""

import random

import tomli_w

from core.model.cell import Cell


def battle(width=40, height=30, figures=30, seed=1, *, apart=False):
    """The sides are mixed over the whole field, or else `apart`, each in a fifth of it at its own end."""
    chance = random.Random(seed)
    rows = [[chance.choices("0123#", (80, 7, 6, 3, 4))[0] for _ in range(width)] for _ in range(height)]
    floor = [Cell(x, y) for y in range(height) for x in range(width) if rows[y][x] == "0"]
    sides, cells = ("blue", "red"), chance.sample(floor, figures)
    if apart:
        cells[::2] = chance.sample([cell for cell in floor if cell.x < width // 5], len(cells[::2]))
        cells[1::2] = chance.sample([cell for cell in floor if cell.x >= width - width // 5], len(cells[1::2]))
    return {
        "title": "Benchmark",
        "sides": {side: {} for side in sides},
        "weapons": {"gun": {"damage": "2d6", "range": [12, 24, 48]}, "blade": {"damage": "str+d4"}},
        "troops": {"soldier": {"skills": {"shooting": "d6", "fighting": "d6"}, "weapons": ["gun", "blade"]}},
        "maps": {"field": {"heights": "\n".join(map("".join, rows))}},
        "battle": {"map": "field"},
        "figures": {
            f"{sides[n % 2][0]}{n // 2 + 1}": {"sheet": "soldier", "side": sides[n % 2], "at": str(cell)}
            for n, cell in enumerate(cells)
        },
    }


def war(zones=40, squads=30):
    chance = random.Random(1)
    columns = round(zones**0.5)
    links = [(n - 1, n) for n in range(zones) if n % columns]
    links += [(n - columns, n) for n in range(columns, zones) if n % columns == 0 or chance.random() < 0.5]
    return {
        "title": "Benchmark",
        "sides": {"north": {"entry": ["z0"]}, "south": {"entry": [f"z{zones - 1}"]}},
        "troops": {"spear": {"goblins": 2}, "bow": {"line": "second"}},
        "zones": {f"z{n}": {"at": [n % columns, n // columns]} for n in range(zones)},
        "passages": [{"between": [f"z{a}", f"z{b}"]} for a, b in links],
        "squads": {
            f"s{n}": {
                "side": "north" if zone < zones // 2 else "south",
                "zone": f"z{zone}",
                "troops": {"spear": 20, "bow": 10},
            }
            for n, zone in enumerate(chance.sample(range(zones), squads))
        },
    }


def written(tables, path):
    path.write_text(tomli_w.dumps(tables, multiline_strings=True), "utf-8")
    return path
