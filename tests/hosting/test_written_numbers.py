"""A player who has met only the last two of eight goblins is never shown the numbers that they were written with."""

import pytest

from core.language.language import Language
from core.session.session import Session
from core.store.store import Store
from core.views.view import view
from tests.hosting.test_viewer import FakeTerminal
from tests.rules.grid.yard import yard
from tui.draw.picture import Appearance
from tui.draw.theme import load_theme, theme_names
from tui.export.states import figure_tables
from tui.hosting.table import Table


@pytest.fixture
async def table(sheet):
    row = 'figures.gob{n} = {{ sheet = "goblin", side = "pests", at = "{at}", hidden = {hidden}, lurking = {hidden} }}'
    hidden = (row.format(n=n, at=f"N{n}", hidden="true") for n in range(1, 7))
    met = [row.format(n=n, at=f"C{n - 2}", hidden="false") for n in (7, 8)]
    game = yard("", sheet, 'table.orders = "direct"', *hidden, *met).game
    with Session(Store.afresh(game, 1)) as session:
        session.do("gm", "start crew")
        table = Table(session, seat_gm=None)
        yield table
        table.close()


@pytest.mark.parametrize(("code", "sheet"), [("en", "troops.goblin = {}"), ("ru", 'troops.goblin.name = "Goblin"')])
async def test_no_screen_of_a_player_has_the_id(table, code):
    player = FakeTerminal(table, "crew", (160, 48), Language(code))
    for keys in [
        ":shoot vik \t",
        "\t",
        "\t",
        "\t",
        "\x15shoot vik g\t",
        "\x15shoot vik gobblin\r",
        "\x15sight vik x\r",
    ]:
        await player.type(keys)
    for keys in ["\x15shoot vik goblin\r", "\x15Vik shoots goblin\r", "\x15\r"]:
        await player.type(keys)
    for keys in ["\t", "f", "\t", "\t", "\r", "\r", ":Vik shoots goblin 1", "\r"]:
        await player.type(keys)
    for line in ["next", "next", "dice vik attack 2 2", "shoot vik gob7", "benny vik", "next", "next", "auto crew"]:
        table.session.do("gm", line)
        await player.type("")
    await player.type("\x15\r4")
    shown = b"".join(player.writes).decode()
    assert "oblin 1" in shown
    assert "gob7" not in shown
    assert "gob8" not in shown


@pytest.mark.parametrize("sheet", ['troops.goblin.name = "Goblin"'])
async def test_a_post_has_the_id_only_for_the_gm(table):
    look = Appearance(load_theme(theme_names()[0]), Language())
    post = {
        side: repr(figure_tables(view(table.session.game, look.lang, side), look)) for side in (None, "crew", "public")
    }
    assert ["gob7" in each for each in post.values()] == [True, False, False]
    assert "Goblin-1" in post["crew"]
