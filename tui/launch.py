"""Where the `warboard` command starts."""

import gc

YOUNG_OBJECTS = 50_000
"""Between collections. At Python's own 700, a fifth of the start goes on collecting modules, which never die."""


def main() -> int:
    gc.set_threshold(YOUNG_OBJECTS)
    from tui import cli

    return cli.main()
