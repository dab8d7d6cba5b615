"""`charge`, and the commands that a list of figures obeys as a crowd."""

from core.commands import attacks, grid
from core.commands.grammar import Command, Form, Param, flag
from core.commands.kinds import FIGURE
from core.grid import charge
from core.grid.crowds import Advance, Assault, InTurn

_SINGLY = {command.name: command for command in (*grid.COMMANDS, *attacks.COMMANDS)}


def _charge(strike: Command) -> Command:
    actor, target, *options = strike.params
    assert strike.rule and strike.preview
    made = charge.Charge(strike.rule, strike.preview, lambda at: {target.name: at if target.form is Form.ONE else [at]})
    params = (actor, Param("target", FIGURE, label="TARGET"), flag("run"), *options)
    return Command("charge", made.rule, params, aims=charge.aims, preview=made.preview)


def _assault(command: Command, *, closing_in: bool = False) -> Assault:
    assert command.rule and command.preview and command.aims
    return Assault(command.rule, command.preview, command.aims, command.params[1].name, closing_in)


def _in_turn(command: Command) -> InTurn:
    assert command.rule
    return InTurn(command.rule)


CHARGE = _charge(_SINGLY["strike"])
COMMANDS = (CHARGE,)

CROWDS: dict[str, Advance | InTurn] = {
    "move": Advance(),
    "charge": _assault(CHARGE, closing_in=True),
    **{name: _assault(_SINGLY[name]) for name in ("shoot", "strike")},
    **{name: _in_turn(_SINGLY[name]) for name in ("reload", "stand", "crouch", "prone")},
}
"""By command. Any other is obeyed by all of a list, or refused."""
