"""Random orders made from the command table itself, so that a new command is tried with no change here."""

from contextlib import suppress

from core.commands import foresee
from core.commands.complete import offered
from core.commands.grammar import Effect, Form
from core.commands.table import COMMANDS, GROUPS
from core.errors import Refusal
from core.model.base import Named
from core.model.cell import Cell

OFTEN = {"march": 5, "engage": 8, "round": 8, "turn": 2, "start": 4, "move": 8, "shoot": 8, "charge": 6, "next": 4}
SELDOM = {"finish": 0.2, "damage": 0.3, "place": 0.2, "ambush": 0.3}
NEVER = ("set", "roll", "note", "dice", "policy")


def random_line(game, chance):
    """It is likely to be legal, and need not be."""
    if pending := game.save.pending:
        asked = pending.question
        return f"answer {asked.who} {asked.kind} {chance.choice(asked.choices)}"
    scales = [scale for scale, pieces in (("war", game.squads), ("grid", game.figures)) if pieces]
    if game.battle and chance.random() < 0.9:
        scales = ["grid"]
    commands = [
        command
        for group in (*scales, "everywhere")
        for command in GROUPS[group]
        if command.effect is not Effect.HISTORY and command.name not in NEVER
    ]
    line = ""
    for _ in range(30):
        (command,) = chance.choices(commands, [(OFTEN | SELDOM).get(each.name, 1) for each in commands])
        with suppress(Refusal):
            return _line(game, command, chance)
        line = command.name
    return line


def _line(game, command, chance):
    words, piece, aims = [command.name], None, None
    left_out = max(0.8, 1 - 1 / (1 + len(command.params)))  # or no attack would come without options that clash
    for param in command.params:
        if not param.required and param.form is not Form.COUNTS and chance.random() < left_out:
            continue
        choices = offered(game, param, piece)
        if param.form is Form.COUNTS:
            words += [f"{kind}={chance.randint(1, 6)}" for kind in chance.sample(choices, min(len(choices), 2))]
        elif param.form is Form.FLAG:
            words.append(param.word)
        else:
            if aims and param.positional:
                choices, aims = [*aims.targets, *map(_place, aims.reach + aims.stretch)] or choices, None
            on_turn = [key for key, each in game.figures.items() if game.battle and each.side == game.battle.side]
            if param.acts and set(on_turn) & set(choices) and chance.random() < 0.9:
                choices = on_turn
            word = _word(game, param, choices, chance)
            if param.acts and word in on_turn and chance.random() < 0.2:
                word = ",".join([word, *chance.sample(on_turn, min(len(on_turn), 4))])
            elif param.form is Form.MANY and chance.random() < 0.2:
                word += " " + _word(game, param, choices, chance)
            words.append(f"{param.word}={word}" if param.form is Form.OPTION else word)
            if param.acts and isinstance(piece := param.kind.read(game, word)[0], Named):
                aims = foresee.aims(game, command, piece)
    return " ".join(words)


def _word(game, param, choices, chance):
    if param.kind.bounds:
        least, most = param.kind.bounds
        return str(chance.randint(max(least, -2), min(most, 3 if least else 15)))
    return chance.choice(choices) if choices else _place(Cell(chance.randrange(12), chance.randrange(12)))


def _place(place):
    return f"@{place}" if isinstance(place, Cell) else place


assert set(OFTEN) | set(SELDOM) | set(NEVER) <= set(COMMANDS)
