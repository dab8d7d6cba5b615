"""What a benchmark reports."""

import time
from pathlib import Path
from statistics import quantiles
from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    baseline: float | None = None
    most: float | None = None  # the target, in the unit
    most_ratio: float | None = None

    @property
    def holds(self):
        within = self.most is None or self.value <= self.most
        return within and (self.most_ratio is None or self.value <= self.most_ratio * self.baseline)

    def __str__(self):
        beside = f"{self.value / self.baseline:.2f}× of {self.baseline:.1f}" if self.baseline else ""
        targets = [f"{n:g}{unit}" for n, unit in ((self.most, f" {self.unit}"), (self.most_ratio, "×")) if n]
        verdict = f"{'within' if self.holds else 'MISSES'} {' and '.join(targets)}" if targets else ""
        return f"{self.name:<52}{self.value:>8.1f} {self.unit:<3} {beside:<17} {verdict}"


def p95(values):
    return quantiles(values, n=20)[-1]


def megabytes(pid):
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmRSS:")[2].split()[0]) / 1024


def milliseconds(work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - started) * 1000
