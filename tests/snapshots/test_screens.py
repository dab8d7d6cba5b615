"""Whole screens, compared with the text files in `screens/`. `make snapshots` rewrites those: read the diff."""

import os
from collections.abc import Callable
from pathlib import Path
from string import ascii_letters, digits
from typing import NamedTuple

import pytest

from core.language.language import Language
from core.session.session import Session
from tests.hosting.test_viewer import FakeTerminal
from tests.seat import board
from tui.hosting.table import Table

HERE = Path(__file__).parent
SIZES = (43, 16), (80, 24), (120, 32), (160, 48)


class Moment(NamedTuple):
    scenario: str
    script: str
    is_reached: Callable  # A rewrite must not keep the picture of a refusal in place of the moment.
    keys: str = ""  # The GM and the player press these.

    def play(self, session):
        for line in filter(str.strip, self.script.splitlines()):
            session.do("gm", line.strip(), asking=True)


FIRST_SHOTS = """
    start bandits
    move t1 I5
    dice t1 attack 2
    shoot t1 s1
    dice kort attack 9 3
    dice kort damage 10
"""
MOMENTS = {
    "question": Moment("quarry.toml", f"{FIRST_SHOTS} shoot kort ada", lambda board: board.is_asked),
    "battle": Moment(
        "quarry.toml",
        f"""{FIRST_SHOTS}
        answer ada soak no
        shoot kort ada
        answer ada unshake roll
        dice ada unshake 9 2
        next
        dice s2 attack 6
        dice s2 damage 6
        shoot s2 t2
        move s1 E6
        dice s1 attack 5
        dice s1 damage 11
        shoot s1 t1
        """,
        lambda board: board.order.aiming,
        "a",
    ),
    "war": Moment(
        "valley.toml",
        """
        march hunters wood
        march levy field
        engage levy pikes
        dice levy battle 3
        dice pikes battle 11 2
        dice levy morale 9
        round levy
        """,
        lambda board: board.view.skirmishes,
    ),
}
FOG = Moment(
    "crypt.toml",
    """
    move ada H3
    door ada I3
    move ada J3
    move g1 P5
    move ada H3
    door ada I3
    """,
    lambda board: board.view.battle.last_seen,
)

CARDS = Moment(
    "quarry.toml",
    """
    set rules.edition swade
    card kort joker
    card s1 KH
    card ada 9S
    card t1 4D
    start
    next
    hold s1,s2
    """,
    lambda board: board.view.battle.up == ["ada"],
)
RARE = {"fog": FOG, "cards": CARDS}


class Shot(NamedTuple):
    moment: str
    seat: str
    size: tuple[int, int]
    lang: str = "en"
    colours: bool = False

    @property
    def path(self):
        return HERE / "screens" / "{}-{}-{}x{}-{}.txt".format(self.moment, self.seat, *self.size, self.lang)


SHOTS = [
    *(Shot(moment, "gm", size, colours=size == (80, 24)) for moment in MOMENTS for size in SIZES),
    *(Shot(moment, "ann", size) for moment in MOMENTS for size in SIZES[:3]),
    *(Shot(moment, "public", size) for moment in MOMENTS for size in SIZES[2:]),
    Shot("battle", "gm", (120, 32), "ru"),
    Shot("fog", "ann", (80, 24)),
    Shot("cards", "gm", (80, 24), colours=True),
    Shot("cards", "ann", (43, 16), "ru"),
]


async def gm_screen(shot, moment):
    async with board(HERE / moment.scenario, shot.size, shot.lang) as gm:
        moment.play(gm.app.session)
        await gm.keys(" ".join(moment.keys))
        assert moment.is_reached(gm.app.screen.scene.board)
        return gm.lines + (colour_chart(gm.strips) if shot.colours else [])


async def seat_screen(shot, moment):
    with Session.start(HERE / moment.scenario, None, seed=1) as session:
        moment.play(session)
        table = Table(session, seat_gm=None)
        terminal = FakeTerminal(table, shot.seat, shot.size, Language(shot.lang))
        await terminal.type(moment.keys)
        lines = terminal.lines
        table.close()
        return lines


def colour_chart(strips):
    """Draw the screen again with a letter for each cell's style, and list the styles. A space shows only its ground."""
    letters, unused = {}, iter(f".{ascii_letters}{digits}")

    def letter(character, style):
        seen = str(style.background_style if character == " " and not style.reverse else style)
        return letters.get(seen) or letters.setdefault(seen, next(unused))

    rows = ["".join(letter(each, run.style) for run in strip for each in run.text) for strip in strips]
    return ["", *rows, "", *(f"{sign}  {style}" for style, sign in letters.items())]


@pytest.mark.parametrize("shot", SHOTS, ids=lambda shot: shot.path.stem)
async def test_a_screen_is_as_it_was(shot):
    lines = await (gm_screen if shot.seat == "gm" else seat_screen)(shot, (MOMENTS | RARE)[shot.moment])
    text = "".join(f"{line.rstrip()}\n" for line in lines)
    if os.environ.get("WARBOARD_REWRITE_SNAPSHOTS"):
        shot.path.write_text(text, "utf-8")
    assert text == shot.path.read_text("utf-8"), "if the change is meant, run: make snapshots"


@pytest.mark.parametrize("name", MOMENTS)
def test_every_die_of_a_moment_is_typed(name):
    """Otherwise a change to the order in which dice are drawn would change the screens."""
    with Session.start(HERE / MOMENTS[name].scenario, None, seed=1) as session:
        MOMENTS[name].play(session)
        rolls = [event.roll for entry in session.log() for event in entry.events if event.roll]
    assert {roll.typed for roll in rolls} == {True}
