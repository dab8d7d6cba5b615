"""The GM's commands that build a game."""

from core import making
from core.commands.grammar import Command, Form, Param
from core.commands.kinds import WORD, Kind
from core.model.game import TABLES, Game


def _records(game: Game) -> list[str]:
    named = (f"{table}.{key}" for table in TABLES for key in getattr(game, table))
    return [making.TOP, "rules", "table", *named, *(f"passages.{n}" for n in range(len(game.passages)))]


COMMANDS: tuple[Command, ...] = (
    Command(
        "make",
        making.make,
        (
            Param("path", Kind("PATH", WORD.read, lambda game: [*TABLES, "passages", "battle"])),
            Param("keys", form=Form.REST, label="KEYS", optional=True),
        ),
    ),
    Command(
        "change",
        making.change,
        (Param("path", Kind("PATH", WORD.read, _records)), Param("keys", form=Form.REST, label="KEYS")),
    ),
)
