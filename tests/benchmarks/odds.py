"""Previews with their odds, and the odds against 100,000 plays of the rules."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial

from core.rules.dice import odds
from core.rules.grid.attacking.odds import volley
from core.rules.grid.field import parse_field
from core.rules.grid.moving.paths import long_ways, short_ways
from core.rules.grid.moving.strides import exits_of_patch
from core.session.previews import preview
from tests.benchmarks.figures import Figure, milliseconds, p95
from tests.forecast.plays import ORDERS, errors, staged
from tests.forecast.test_war import test_a_round_with_heroes_goes_as_the_rules_play_it as rounds_agree
from tui import garbage

PLAYS = 100_000
SAMPLES = 40
CACHES = (parse_field, odds.sum_chances, odds.sum_reaches, odds.total_chances, odds.opposed_chance, volley)
CACHES += (odds.showing_chances, exits_of_patch, short_ways, long_ways)


def trial(folder):
    with ProcessPoolExecutor() as pool:
        found = pool.map(partial(errors, plays=PLAYS // len(ORDERS)), ORDERS)
        # It raises if a round's odds are off by four standard errors.
        list(pool.map(partial(rounds_agree, plays=PLAYS // 2), ("", "; breach horde")))
    yield Figure("odds against 100,000 plays, the worst", max(max(each.values()) for each in found), "σ", most=4)


def measure(folder):
    """The whole preview is timed with nothing left in a cache, and with garbage collected as on the board."""
    garbage.started()
    for name in ORDERS:
        (game, line), times = staged(name), []
        for _ in range(SAMPLES):
            for cache in CACHES:
                cache.cache_clear()
            times.append(milliseconds(preview, game, line))
        yield Figure(f"preview with odds, {name}, p95", p95(times), "ms", most=10)
