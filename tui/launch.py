"""Where the `warboard` command starts."""

import gc

from tui import garbage


def main() -> int:
    garbage.hold_off()
    from tui import cli

    status = cli.main()
    gc.freeze()  # The collection at exit would walk every cache, only to free what the system is about to.
    return status
