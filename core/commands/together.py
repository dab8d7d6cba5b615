"""Several lines as one step, which one undo takes back."""

import re

from core.commands.grammar import Command, Effect, Form, Param
from core.step import Step

_LINE = re.compile(r'(?:"[^"]*"|“[^”]*”|«[^»]*»|[^;])+')  # a `;` in quotes is text


def together(step: Step, lines: str) -> None:
    for line in filter(str.strip, _LINE.findall(lines)):
        step.obey(line.strip())


COMMANDS = (Command("together", together, (Param("lines", form=Form.REST, label="COMMANDS"),), Effect.WRAPS),)
