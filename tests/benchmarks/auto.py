"""The grid's autopilot: how long a turn takes, and how it fares against going for the nearest enemy."""

import gc
import sys
from itertools import count
from statistics import mean
from time import process_time

import msgspec

from core.autopilot.headless import play_out
from core.autopilot.piloting import parse_order
from core.model.cell import Cell
from core.model.game import Game
from core.session.play import play
from tests.benchmarks import naive, worlds
from tests.benchmarks.figures import Figure, milliseconds
from tests.table import game_of
from tui import garbage

GAMES = 200
USUAL, LARGE = (40, 30, 30), (126, 95, 300)
SIDES = ("west", "east")
HALF = """
...........
..2....11..
..2........
.....2...3.
.121.2.....
.121.......
.......22..
...3.......
...2...1..2
.......1..2
.11..2.....
...........
"""
BAND = {"captain": Cell(0, 5), "rifle": Cell(1, 1), "carbine": Cell(1, 3), "gunner": Cell(0, 8), "brawler": Cell(1, 9)}
SHEETS = """
sides = { west = {}, east = {} }
battle.map = "yard"
troops.rifle = { skills = { shooting = "d8", fighting = "d4" }, weapons = ["rifle", "knife"] }
troops.carbine = { skills = { shooting = "d6", fighting = "d6" }, armor = 1, weapons = ["carbine", "knife"] }
troops.gunner = { skills = { shooting = "d6", fighting = "d4" }, weapons = ["repeater", "knife"] }
troops.brawler = { strength = "d8", skills = { fighting = "d8" }, armor = 2, weapons = ["axe"] }
heroes.west-captain = { skills = { shooting = "d8", fighting = "d8" }, armor = 1, weapons = ["pistol", "axe"] }
heroes.east-captain = { skills = { shooting = "d8", fighting = "d8" }, armor = 1, weapons = ["pistol", "axe"] }
weapons.rifle = { damage = "2d8", range = [12, 24, 48], shots = 4 }
weapons.carbine = { damage = "2d6", range = [8, 16, 32], shots = 8, modes = ["semi"] }
weapons.repeater = { damage = "2d6", range = [8, 16, 32], rof = 3, shots = 27, modes = ["auto"], recoil = true }
weapons.pistol = { damage = "2d6", range = [6, 12, 24], pistol = true }
weapons.knife = { damage = "str+d4" }
weapons.axe = { damage = "str+d6" }
"""


def measure(folder):
    crowd = begun(40, 30, 40)
    forget()
    yield Figure("a turn of 20 figures on autopilot", milliseconds(play, crowd, "auto blue"), "ms", most=1000)
    yield tenfold("a turn on autopilot", lambda game: play(game, "auto blue"))
    # On the large field these are all out of range and run, so it is other work, and has no target.
    yield tenfold("the same with the sides apart", lambda game: play(game, "auto blue"), apart=True, most_ratio=None)


def trial(folder):
    lost = 100 * (GAMES - wins(GAMES)) / GAMES
    yield Figure(f"autopilot against the nearest enemy, not won of {GAMES}", lost, "%", most=30)


def begun(*world, apart=False):
    tables = worlds.battle(*world, apart=apart) | {"save": {"id": "", "seed": "1"}}
    return play(msgspec.convert(tables, Game), "start blue").game


def tenfold(name, work, *, apart=False, most_ratio=12):
    """Compare CPU times at the two sizes, each from empty caches and with the collector as long work sets it.

    Each large play has five usual ones on either side, so that the machine's slow spells weigh on both alike.
    Every play has a field of its own, so that the luck of one layout does not decide.
    """

    def cost(*size):
        game = begun(*size, next(seeds), apart=apart)
        forget()
        gc.collect()
        with garbage.held_off():
            started = process_time()
            work(game)
            return 1000 * (process_time() - started)

    seeds = count()
    garbage.started()
    cost(*USUAL)  # The first play imports what it needs.
    rounds = [[cost(*size) for size in (*[USUAL] * 5, LARGE, *[USUAL] * 5)] for _ in range(5)]
    large = mean([each.pop(5) for each in rounds])
    usual = mean(map(mean, rounds))
    return Figure(f"{name}, at ten times the size", large, "ms", usual, most_ratio=most_ratio)


def forget():
    """Empty the caches of the grid and its autopilot."""
    parse_order.cache_clear()
    for name, module in [*sys.modules.items()]:
        for each in vars(module).values() if name.startswith(("core.rules.grid", "core.autopilot")) else ():
            if hasattr(each, "cache_clear") and each.__module__ == name:
                each.cache_clear()


def wins(games):
    """It takes each side in turn, and each side moves first in turn."""
    won, game = 0, mirrored()
    for seed in range(games):
        ours, theirs = SIDES[seed % 2], SIDES[1 - seed % 2]
        begun = play(game, f"start {SIDES[seed // 2 % 2]}").game
        won += play_out(begun, seed, {theirs: naive.orders}).winners == [ours]
    return won


def mirrored():
    """Five a side, on a field whose east is its west in a mirror."""
    rows = [row + row[::-1] for row in HALF.split()]
    heights, last = "\n".join(rows), len(rows[0]) - 1
    figures = [
        f'figures.{side}-{kind} = {{ side = "{side}", at = "{Cell(last - x if side == "east" else x, y)}"'
        + (" }" if kind == "captain" else f', sheet = "{kind}" }}')
        for side in SIDES
        for kind, (x, y) in BAND.items()
    ]
    return game_of(SHEETS, f'maps.yard.heights = """\n{heights}\n"""', "\n".join(figures))
