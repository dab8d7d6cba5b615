"""Where the `warboard` command starts."""

from tui import garbage


def main() -> int:
    garbage.hold_off()
    from tui import cli

    return cli.main()
