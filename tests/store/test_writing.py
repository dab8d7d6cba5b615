from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import inspect as shapes

from core.check import checked
from core.check.schema import game_shape
from core.store.writing import game_text, tables_of
from tests.check.world import WORLD, read
from tests.table import Table

AWKWARD = ['"""', "\\", "'''", "[", "]", "= [\n", "    1,\n", "]\n", "\n", "#", "ё", " ", "“", "a"]
TEXTS = st.lists(st.sampled_from(AWKWARD), max_size=8).map("".join)
LINES = TEXTS.map(lambda text: text.replace("\n", ""))


def test_the_text_reads_as_a_person_would_write_it():
    text = game_text(read(WORLD))
    assert text.startswith('format = 1\ntitle = "The Ford"\n')
    assert 'heights = """\n0000\n01#0\n"""' in text
    assert "range = [12, 24, 48]" in text


@settings(max_examples=150)
@given(LINES, TEXTS, st.lists(LINES.filter(str.strip), max_size=3), st.permutations(["pike", "rat"]))
def test_a_game_is_read_back_as_it_was_written(name, notes, tags, kinds):
    tables = tables_of(read(WORLD))
    tables["troops"]["rat"] = {"name": {"en": name}, "text": {"ru": notes}, "gm_notes": notes, "tags": tags}
    tables["squads"]["watch"]["troops"] = dict.fromkeys(kinds, 3)
    game = checked(tables)
    again = read(game_text(game))
    assert again == game
    assert list(again.squads["watch"].troops) == kinds


def test_a_save_with_an_open_question_is_read_back():
    table = Table(asking=True)
    table.game = read(WORLD + '[save]\nid = "a"\nseed = "1"')
    game = table.do("dice ilsa attack 3 4; damage  ilsa 14").game
    assert game.save.pending
    assert read(game_text(game)) == game


def fields_in(shape, seen):
    if isinstance(shape, shapes.StructType):
        if shape.cls not in seen:
            seen.add(shape.cls)
            for field in shape.fields:
                yield field
                yield from fields_in(field.type, seen)
    else:
        inner = [getattr(shape, name, None) for name in ("item_type", "value_type")]
        for each in filter(None, [*inner, *getattr(shape, "types", ())]):
            yield from fields_in(each, seen)


def test_none_is_always_a_default_since_toml_cannot_hold_it():
    optional = [field for field in fields_in(game_shape(), set()) if getattr(field.type, "includes_none", False)]
    assert optional
    assert [field.name for field in optional if field.default is not None] == []
