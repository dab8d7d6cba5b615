"""Whatever is played in the bundled war, from what the board offers."""

from collections import Counter
from importlib.resources import files

from hypothesis import given, settings
from hypothesis import strategies as st

from core.commands import war
from core.commands.parse import parse
from core.errors import Refusal
from core.war.faults import faults
from tests.table import ENGLISH, Table

SCENARIO = (files("scenarios") / "scarlet-forges.toml").read_text(encoding="utf-8")


def offered(game):
    """By command, so that marches do not crowd out the rest."""
    lines = {"turn": ["turn"]}
    for command in war.COMMANDS:
        for squad in game.squads.values() if command.aims else ():
            try:
                targets = command.aims(game, squad).targets or [""]
            except Refusal:
                continue
            lines.setdefault(command.name, []).extend(f"{command.name} {squad.id} {each}" for each in targets)
    lines["damage"] = [f"damage {key} 17" for key, squad in game.squads.items() if squad.status == "ready"] or ["turn"]
    return lines


def heads(view):
    counts = [side.rear for side in view.sides.values()]
    counts += [each for squad in view.squads.values() for each in (squad.troops, squad.fallen, squad.dead)]
    return sum(map(Counter, counts), Counter())


@settings(max_examples=20)
@given(st.randoms(use_true_random=True))
def test_what_is_offered_is_legal_and_keeps_the_game_sound_and_every_fighter_counted(random):
    table = Table(SCENARIO)
    everyone = heads(table.view)
    for _ in range(60):
        lines = offered(table.game)
        line = random.choice(lines[random.choice([*lines, *["round"] * 3 * ("round" in lines)])])
        order, before = parse(table.game, line), table.game.copy()
        if order.command.preview:
            assert order.command.preview(table.game, **next(order.calls())).says
            assert table.game == before
        table.do(line)
        assert not list(faults(table.game))
        assert heads(table.view) == everyone
    assert all(ENGLISH.has(event.says.key) for event in table.events if event.says)
    assert all(ENGLISH.has(f"rule.{event.rule}") for event in table.events)


def test_the_opening_that_the_scenario_suggests():
    table = Table(SCENARIO).do("march horde crossing; engage horde watch; round horde")
    assert [(roll["dice"], roll["modifier"]) for roll in table.rolls("battle")] == [(["d4"], 3), (["d8"], 1)]
