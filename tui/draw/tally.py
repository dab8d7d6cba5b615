"""A simulation's progress and its result, for the board and for `warboard simulate`."""

from math import ceil, floor

from core.auto.simulation import Job
from core.auto.tally import Tally, bins, interval
from core.text.language import Language
from tui.draw.lines import blank, fit, flow, glyph, width_of, words, wrap
from tui.draw.picture import Line, Look

MOST_BINS = 6
LONGEST_NAME = 24
LONGEST_BAR = 40


def title_of(job: Job, lang: Language) -> str:
    squads = dict(zip(("attacker", "defender"), (job.game.squads[key] for key in job.squads), strict=False))
    return lang(f"simulate.{job.kind}", **squads)


def draw_progress(done: int, runs: int, look: Look, width: int) -> Line:
    count = f" {done:>{len(str(runs))}}/{runs}"
    room = max(0, width - len(count))
    full = room * done // runs
    return glyph("bar", look, "accent", full) + glyph("dot", look, "faint", room - full) + words(count, look, "muted")


def draw_tally(job: Job, tally: Tally, look: Look, width: int) -> list[Line]:
    lang, game = look.lang, job.game
    names = {side: lang.name(game.sides[side]) for side in tally.wins}
    wins = [
        (names[side], won, f"{_percent(won / tally.runs):>4} ({_likely(won, tally.runs)})")
        for side, won in tally.wins.items()
    ]
    if tally.draws:
        wins.append((lang("simulate.draws"), tally.draws, f"{_percent(tally.draws / tally.runs):>4}"))
    lines = [words(lang("simulate.wins"), look, "title"), *_bars(wins, tally.runs, "accent", look, width)]
    if tally.heroes:
        lines += [[], words(lang("simulate.heroes"), look, "title"), *_fates(job, tally, look, width)]
    for side, losses in tally.losses.items():
        rows = [
            (f"{least}–{most}" if most > least else str(least), runs, f"{_percent(runs / tally.runs):>4}")
            for least, most, runs in bins(losses, MOST_BINS)
        ]
        lines += [[], *wrap(words(lang(f"simulate.{tally.kind}-losses", side=names[side]), look, "title"), width)]
        lines += _bars(rows, tally.runs, "warning", look, width)
    summary = lang("simulate.runs", n=tally.runs, rounds=f"{tally.rounds:.1f}")
    return [*wrap(words(summary, look, "muted"), width), [], *lines]


def _bars(rows: list[tuple[str, int, str]], runs: int, role: str, look: Look, width: int) -> list[Line]:
    """Each row is a label, a count of runs, and the figures to print."""
    labels = _column([label for label, _, _ in rows], look)
    notes = _column([note for _, _, note in rows], look)
    room = min(LONGEST_BAR, width - width_of(labels[0]) - width_of(notes[0]) - 2)
    return [
        blank(2) + label + note + glyph("bar", look, role, -(-room * count // runs))
        for label, note, (_, count, _) in zip(labels, notes, rows, strict=True)
    ]


def _fates(job: Job, tally: Tally, look: Look, width: int) -> list[Line]:
    names = _column([look.lang.name(job.game.heroes[key]) for key in tally.heroes], look)
    fates = (
        look.lang("simulate.fate", death=_percent(each.death), dying=_percent(each.dying), down=_percent(each.down))
        for each in tally.heroes.values()
    )
    rows = (flow([blank(2) + name, words(fate, look)], width, 4) for name, fate in zip(names, fates, strict=True))
    return [line for row in rows for line in row]


def _column(texts: list[str], look: Look) -> list[Line]:
    cells = [words(text, look) for text in texts]
    width = min(LONGEST_NAME, max(map(width_of, cells)))
    return [fit(cell, width, look.theme.glyph("ellipsis")) + blank(1) for cell in cells]


def _likely(wins: int, runs: int) -> str:
    """The range of the true share, rounded outwards."""
    low, high = (round(100 * end, 6) for end in interval(wins, runs))
    return f"{floor(low)}–{ceil(high)}%"


def _percent(share: float) -> str:
    """Neither a rare thing nor a near certainty is rounded away."""
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"
