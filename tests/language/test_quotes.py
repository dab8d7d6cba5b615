"""Russian quotes within quotes are „…“."""

from core.commands.reading.line import read_order
from core.language.language import Language
from tests.commands.test_sentences import WAR
from tests.table import game_of

RUSSIAN = Language("ru")


def test_a_quoted_order_has_other_quotes_round_its_names():
    said = RUSSIAN("seat.cannot-play", number=1, order="марш «Серые лисы» брод", cause="Нет зоны «брод».")
    assert "«марш „Серые лисы“ брод»" in said
    assert "Нет зоны «брод»." in said


def test_such_an_order_can_be_typed_back():
    game = game_of(WAR)
    [order] = read_order(game, "разведка Дружина „Старая башня“").on(game).for_each()
    assert game.zones["tower"] in order.values()
