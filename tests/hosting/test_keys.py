import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual._xterm_parser import XTermParser

from tui.dialogs.dialog import Key
from tui.keyboard import key_of
from tui.table.limits import LINE_LENGTH
from tui.table.seat.keys import Decoder, Mouse

SEQUENCES = ["[A", "OB", "[1;2C", "[1;5D", "[Z", "[3~", "[5~", "[6~", "[H", "OF", "OP", "[15~"]
KEYS = [*"a Ж?:\r\t\x7f\x03\x15", *(f"\x1b{rest}" for rest in SEQUENCES)]


@pytest.mark.parametrize("typed", KEYS)
def test_a_key_has_the_name_that_it_has_on_the_board_of_the_gm(typed):
    (event,) = XTermParser().feed(typed)
    assert Decoder().feed(typed.encode()) == [key_of(event.key, event.character)]


@given(st.lists(st.sampled_from([*KEYS, "\x1b[200~да\x1b[201~", "\x1b[<0;3;4M"])), st.integers(1, 7))
def test_packets_may_end_anywhere(typed, size):
    data, decoder = "".join(typed).encode(), Decoder()
    found = [key for at in range(0, len(data), size) for key in decoder.feed(data[at : at + size])]
    assert found == Decoder().feed(data)
    assert len(found) == len(typed)


def test_a_lone_escape_waits_for_its_time():
    decoder = Decoder()
    assert decoder.feed(b"\x1b") == []
    assert decoder.time_out() == [Key("escape")]
    assert decoder.feed(b"\x1b\x1b[A\x1bm") == [Key("escape"), Key("up"), Key("escape"), Key("m", "m")]


def test_clicks_and_the_wheel_count_and_releases_do_not():
    found = Decoder().feed(b"\x1b[<0;3;4M\x1b[<0;3;4m\x1b[<64;1;1M\x1b[<65;1;1M\x1b[<2;1;1M")
    assert found == [Mouse(2, 3), Mouse(0, 0, -1), Mouse(0, 0, 1)]


def test_a_paste_is_one_key_of_plain_text():
    assert Decoder().feed(b"\x1b[200~say a\rb\x1b[31m\n\x1b[201~") == [Key("", "say a\nb [31m")]


def test_what_never_ends_is_not_kept():
    decoder = Decoder()
    assert [key for data in (b"\x1b[", *[b"1" * 1000] * 9, b"Ax") for key in decoder.feed(data)] == [Key("x", "x")]
    (pasted,) = [key for data in (b"\x1b[200~", *[b"x" * 1000] * 9, b"\x1b[201~") for key in decoder.feed(data)]
    assert len(pasted.text) == LINE_LENGTH + 1


@given(st.lists(st.binary(max_size=6) | st.sampled_from([b"\x1b", b"\x1b[", b"\x1b[200~", b"\x1b[201~", b"\x1b[<0;"])))
def test_no_bytes_type_a_control_character(packets):
    decoder = Decoder()
    assert all(key.text.isprintable() for data in packets for key in decoder.feed(data) if isinstance(key, Key))
