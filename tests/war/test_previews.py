from core.commands.parse import parse
from core.commands.table import COMMANDS
from tests.table import ENGLISH
from tests.war.world import skirmish, war


def foreseen(table, line):
    order = parse(table.game, line)
    preview = order.command.preview(table.game, **next(order.calls()))
    return preview, [ENGLISH.word(phrase) for phrase in preview.says]


def targets(table, command, squad):
    return COMMANDS[command].aims(table.game, table.game.squads[squad]).targets


def test_targets_come_likeliest_first():
    assert targets(war(), "march", "wall") == ["ford", "wood", "cell", "camp"]
    assert targets(war(), "engage", "wall") == ["swarm"]
    assert targets(skirmish("sides.blue.entry = ['cell']"), "retreat", "wall") == ["cell", "ford", "wood"]


def test_a_march_shows_its_path_and_cost():
    preview, says = foreseen(war(), "march wall camp")
    assert (preview.path, says) == (["keep", "ford", "camp"], ["keep → ford → camp: 2 of 3 Pace"])


def test_an_attack_shows_what_its_first_round_will_roll():
    table = war("zones.keep = { defence = 1, numbers_cap = 2 }")
    preview, says = foreseen(table, "engage swarm wall")
    assert says == ["swarm d4+2: deals 20 (raise 40, loss 10)", "wall d4+1: deals 10 (raise 16, loss 4)"]
    table.do("engage swarm wall")
    assert foreseen(table, "round swarm")[1] == says
    assert foreseen(table, "breach swarm")[1][0].startswith("swarm d4+6")
    rolled = next(event.roll for event in table.do("round swarm").events if event.roll)
    assert rolled.modifiers == preview.modifiers
