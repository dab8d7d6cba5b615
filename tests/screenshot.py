"""Plays a few keys on the real board, and keeps its picture for the README: `make screenshot`."""

import asyncio
import os
import re
import tempfile

from tests.manual import DOCS
from tests.seat import board

SCENES = {
    "battle.svg": ("hangar-breach", "n enter a enter tab a"),
    "war.svg": ("scarlet-forges", "right down m enter a enter r"),
}


async def photograph(name, scenario, keys):
    async with board(scenario, size=(124, 32), seed=3) as gm:
        await gm.keys(keys)
        picture = gm.app.export_screenshot(title="warboard")
    # The picture should not fetch a font.
    (DOCS / name).write_text(re.sub(r"@font-face \{.*?\}\s*", "", picture, flags=re.DOTALL), "utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["WARBOARD_HOME"] = home
        for name, (scenario, keys) in SCENES.items():
            asyncio.run(photograph(name, scenario, keys))
