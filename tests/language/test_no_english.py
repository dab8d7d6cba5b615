"""Whatever is played, a Russian player reads no Latin word."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from core.commands.complete import complete
from core.commands.parse import parse
from core.commands.registry import COMMANDS
from core.commands.translate import translated
from core.commands.usage import usage
from core.language.events import event_text
from core.language.language import Language
from core.model.errors import Refusal
from core.model.seats import seats
from core.rules.abilities.wording import fact_name
from core.session.access import Access
from core.session.play import play
from core.session.session import Session
from core.views.fog import known
from tests.chaos import random_line
from tests.sizes import LONG_RUN
from tests.table import fresh_session
from tui.board.controls.routing import Controls
from tui.board.model import Board
from tui.board.scene.scene import Scene
from tui.board.settings import Settings
from tui.draw.lines import text_of
from tui.draw.picture import Appearance
from tui.draw.theme import DEFAULT_THEME, load_theme
from tui.export.formats import post
from tui.export.news import news_of
from tui.kit.dialog import Key

RUSSIAN = Language("ru")
SCENARIOS = Path(__file__).parents[2] / "scenarios"
KEYS = {"enter", "esc", "tab", "shift", "ctrl", "pgup", "pgdn", "home", "end", "delete", "backspace", "warboard"}
KEYS |= {"left", "right", "down", "text"}  # The last is the language of a post's block of code.
WORD = re.compile(r"(?!o+\b)\b[a-z][a-z-]*[a-z]")  # The plain theme draws tokens as `ooo`.
OWN_TEXT = r"effect|say|tell|ping|split|keep|make|link| vs="
"""These take free text or a new id, which the random lines give in English."""
STEPS = 150 if LONG_RUN else 20


class Player:
    """He is also his own board's host, and one that does nothing."""

    def __init__(self, session, seat):
        self.settings, self.access = Settings(), Access(session, seat)
        self.board = Board(self.access, Appearance(load_theme(DEFAULT_THEME), RUSSIAN))
        self.scene = Scene(Controls(self.board, self))

    def __getattr__(self, name):
        return lambda *args, **named: None

    def screen(self) -> Iterator[str]:
        for panel in self.scene.arrange(160, 48).values():
            yield from (panel.title, *map(text_of, panel.lines))

    def press(self, name):
        self.scene.controls.press(Key(name, name if len(name) == 1 else ""))


def read_in_play(session, player, chance) -> Iterator[str]:
    keys = [key for action in player.scene.controls.offers.actions for key in action.footer_keys.split()]
    keys = [key for key in keys if key not in ("q", "ctrl+q", "ctrl+c", "L", ":")]
    for _ in range(STEPS):
        with suppress(Refusal):
            if not re.search(OWN_TEXT, line := random_line(session.game, chance)):
                session.do("gm", line, asking=True)
        known = player.access.game
        lines = (random_line(known, chance).partition(";")[0] for _ in range(100))
        his = (each for each in map(parse, lines) if player.access.may(each.command) and not each.flaw)
        line = translated(next(each.line for each in his if not re.search(OWN_TEXT, each.line)), known, RUSSIAN)
        yield line
        yield from complete(known, line.rpartition(" ")[0] + " ", RUSSIAN).words
        try:
            player.access.give(line)
        except Refusal as refusal:
            yield RUSSIAN.refusal(refusal)
        for key in (chance.choice(keys), "tab", "escape", "escape"):
            player.press(key)
            yield from player.screen()
        with suppress(Refusal):
            session.do("gm", chance.choice(("approve all", "reject all")))
    yield from (event_text(event, RUSSIAN) for entry in player.access.log() for event in entry.events)
    side = player.access.side
    yield from post(session.game, side, news_of(session.game, [*session.log()], side, 0), RUSSIAN, "discord")


@pytest.mark.parametrize("name", sorted(path.stem for path in SCENARIOS.glob("*.toml")))
def test_a_player_reads_only_russian(name):
    session = Session.start(SCENARIOS / f"{name}.toml", None, 1, language="ru")
    seat = next(each for each in seats(session.game).values() if each.side in session.game.sides)
    player, latin = Player(session, seat), {}
    for text in read_in_play(session, player, Random(name)):
        cut_keys = {key[:n] for key in KEYS for n in range(len(key)) if f"{key[:n]}…" in text.lower()}
        latin |= dict.fromkeys({*WORD.findall(text.lower())} - KEYS - cut_keys, text)
    assert latin == {}


def test_the_gms_own_call_is_cited_in_russian():
    entry = fresh_session(SCENARIOS / "hangar-breach.toml", 1).do("gm", "test mara notice mod=2")
    assert "(вед.)" in event_text(entry.events[0], RUSSIAN)
    assert "(GM)" in event_text(entry.events[0], Language("en"))


def test_a_games_own_tag_has_its_own_name():
    session = fresh_session(SCENARIOS / "scarlet-forges.toml", 1)
    session.do("gm", 'set tag_names.delver { en = "old delver", ru = "старатель" }')
    session.do("gm", 'set troops.shield.tags ["delver", "unnamed"]')
    for side in (None, "dwarves"):
        game = known(session.game, side) if side else session.game
        assert RUSSIAN.word(fact_name(game, "target:delver")) == "противник: старатель"
        assert RUSSIAN.word(fact_name(game, "target:unnamed")) == "противник: unnamed"


@pytest.mark.parametrize("word", ["оглушение", "Оглушён", "оглушена"])
def test_a_condition_is_a_noun_and_answers_to_its_adjectives(word):
    entry = fresh_session(SCENARIOS / "hangar-breach.toml", 1).do("gm", f"эффект Мара {word}")
    assert "Мара: состояние «Оглушение»" in event_text(entry.events[0], RUSSIAN)


def test_every_commands_grammar_is_russian():
    assert [line for each in COMMANDS.values() if re.search("[A-Za-z]", line := usage(each, RUSSIAN))] == []


@pytest.mark.parametrize("name", ["scarlet-forges", "salt-crypt"])
def test_an_order_as_it_is_shown_means_the_same_when_typed(name):
    game, chance = fresh_session(SCENARIOS / f"{name}.toml", 1).game, Random(name)
    for line in (random_line(game, chance) for _ in range(40)):
        assert outcome(game, shown := translated(line, game, RUSSIAN)) == outcome(game, line), shown


def outcome(game, line):
    try:
        played = play(game, line).game
    except Refusal as refusal:
        return refusal.phrase.key
    return played.squads, played.figures, played.heroes, played.sides
