"""Plays a little of two scenarios on the real board, and keeps their pictures for both READMEs: `make screenshot`."""

import asyncio
import os
import tempfile

from rich.segment import Segment
from rich.style import Style

from tests.manual import DOCS
from tests.seat import board
from tui.export.blocks import Fixed
from tui.export.svg import svg

SCENES = {
    "battle.svg": (
        "hangar-breach",
        (140, 45),
        "place oren G8; place r6 M12; place r4 L10; start security; shoot r5 sela; shoot r4 t1; shoot r6 brik; next; "
        "crouch t2; shoot mara r4",
        "tab a o w escape tab tab",
    ),
    "war.svg": (
        "scarlet-forges",
        (140, 42),
        "march rabble gallery; march hammers stair; march raiders forges; scout delvers landing; "
        "march horde crossing; engage horde watch; round horde",
        "",
    ),
}


def unreversed(run):
    """The exporter draws no cursor, and so knows nothing of reverse video."""
    style = run.style
    return Segment(run.text, style + Style(color=style.bgcolor, bgcolor=style.color)) if style.reverse else run


async def photograph(path, lang, scenario, size, script, keys):
    async with board(scenario, size, lang, seed=3) as gm:
        for line in script.split("; "):
            gm.app.session.do("gm", line)
        await gm.keys(keys)
        assert not keys or gm.app.board.order.aiming, gm.text
        lines = [[*map(unreversed, strip)] for strip in gm.strips]
        path.write_bytes(svg([Fixed([[], *lines])], gm.app.look))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["WARBOARD_HOME"] = home
        for name, scene in SCENES.items():
            asyncio.run(photograph(DOCS / name, "en", *scene))
            asyncio.run(photograph(DOCS / "ru" / name, "ru", *scene))
