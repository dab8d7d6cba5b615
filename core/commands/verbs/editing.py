"""The GM's commands that build a game."""

from core.commands.grammar import Command, Form, InEditor, OnBoard, Param
from core.commands.kinds import WORD, Kind
from core.gm import making
from core.model.errors import NotUnderstood
from core.model.game import TABLES, Game
from core.rules.step import Step

BUNDLED = ("shared/bestiary.toml", "shared/armoury.toml")


def _records(game: Game) -> list[str]:
    named = (f"{table}.{key}" for table in TABLES for key in getattr(game, table))
    return [making.TOP, "rules", "table", *named, *(f"passages.{n}" for n in range(len(game.passages)))]


def _include(step: Step, name: str) -> None:
    """Only the editor has a file to write it in, and it does this itself."""
    raise NotUnderstood("edit.include-in-play")


COMMANDS: tuple[Command, ...] = (
    Command(
        "make",
        making.make,
        (
            Param("path", Kind("PATH", WORD.read, lambda game: [*TABLES, "passages", "battle"])),
            Param("keys", form=Form.REST, label="KEYS", optional=True),
        ),
        in_editor=InEditor.BUILDS,
        sets_keys=True,
        board=OnBoard(in_hand=False),
    ),
    Command(
        "change",
        making.change,
        (Param("path", Kind("PATH", WORD.read, _records)), Param("keys", form=Form.REST, label="KEYS")),
        in_editor=InEditor.BUILDS,
        sets_keys=True,
        board=OnBoard(in_hand=False),
    ),
    Command(
        "include",
        _include,
        (Param("name", Kind("FILE", WORD.read, lambda game: [*BUNDLED])),),
        in_editor=InEditor.INCLUDES,
    ),
)
