"""The GM's commands that put an earlier step right."""

from core.commands.grammar import Command, Effect, Form, Param
from core.commands.kinds import number

STEP = Param("step", number(1, 999_999_999, "STEP"))

COMMANDS = (
    Command("amend", None, (STEP, Param("command", form=Form.REST, label="COMMAND", optional=True)), Effect.HISTORY),
)
