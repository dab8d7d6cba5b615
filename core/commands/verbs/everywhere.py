"""The commands that work at either scale."""

import re
from contextlib import suppress

from core.check.paths import every_key
from core.check.vocabulary import damage_type
from core.commands.grammar import (
    Command,
    Effect,
    Form,
    InEditor,
    OnBoard,
    Param,
    Right,
    actor,
    option,
)
from core.commands.kinds import WHO, WORD, Kind, choice, number, rollers
from core.gm import inputs
from core.gm.damage import damage_preview, damage_types, deal_damage
from core.gm.override import override
from core.language.words import find, unquoted
from core.model.die import damage_named
from core.model.errors import NotUnderstood
from core.model.game import Game
from core.rules.abilities.vocabulary import TRAIT_ROLLS
from core.rules.step import Step

_POINTS = number(0, 1_000_000)
_ONE_OF_SEVERAL_LINES = re.compile(r'(?:"[^"]*"|“[^”]*”|«[^»]*»|[^;])+')  # a `;` in quotes is text


def _roller(game: Game, word: str) -> str:
    """Dice and answers may wait for a squad that does not exist yet, so an unknown id stands. A label does not."""
    try:
        return find(word, rollers(game), "piece").id
    except NotUnderstood:
        if not re.fullmatch(r"[\w-]{1,64}", word) or (game.figures and re.fullmatch(r"[\d-]+", word)):
            raise
        return word


def _amount(game: Game, word: str) -> str:
    if not any(map(str.isalpha, word)):
        return str(_POINTS.read(game, word))
    with suppress(ValueError):
        if not (amount := damage_named(word)).strength:
            return str(amount)
    raise NotUnderstood("creature.no-strength", word=word)


def _types(game: Game, word: str) -> list[str]:
    if not re.fullmatch(r"[\w-]{1,40}(,[\w-]{1,40})*", word):
        raise NotUnderstood("creature.no-type", word=word)
    return [*map(damage_type, word.split(","))]


def note(step: Step, text: str) -> None:
    step.tell("input.note", text=unquoted(text))


def together(step: Step, lines: str) -> None:
    """Several lines as one step, which one undo takes back."""
    for line in lines_in(lines):
        step.obey(line)


def lines_in(text: str) -> list[str]:
    return [line.strip() for line in _ONE_OF_SEVERAL_LINES.findall(text) if line.strip()]


STEP = Param("step", number(1, 999_999_999, "STEP"))


def _roll(step: Step, text: str) -> None:
    """The dice notation is loaded late, so the board opens sooner."""
    from core.rules.free_rolls import roll_free

    roll_free(step, text)


ROLLER = Param("who", Kind("WHO", _roller, lambda game: [*rollers(game)]))
PATH = Kind("PATH", WORD.read, every_key)
ROLL = Param("kind", choice(*inputs.ROLLS, label="KIND"), offers=lambda game, who: inputs.rolls_of(game, who.id))
QUESTION = Param("kind", choice(*inputs.QUESTIONS, label="KIND"))

COMMANDS = (
    Command(
        "roll",
        _roll,
        (Param("text", form=Form.REST, label="EXPR"),),
        Effect.ASIDE,
        right=Right.TALK,
        board=OnBoard("R"),
    ),
    Command(
        "dice",
        inputs.type_dice,
        (ROLLER, ROLL, Param("numbers", number(0, 10_000), Form.ANY)),
        Effect.ASIDE,
        while_asked=True,
        board=OnBoard("d", repeats=False, takes_cards=True),
    ),
    Command(
        "answer",
        inputs.queue_answer,
        (ROLLER, QUESTION, Param("choice", WORD, Form.MANY, "CHOICE")),
        Effect.ASIDE,
        right=Right.OWN,
        while_asked=True,
        answers=True,
        board=OnBoard(repeats=False, in_hand=False),
    ),
    Command(
        "policy",
        inputs.set_policy,
        (ROLLER, QUESTION, Param("choice", label="CHOICE|ask")),
        Effect.ASIDE,
        right=Right.OWN,
        while_asked=True,
        sets_policy=True,
        board=OnBoard(repeats=False, in_hand=False),
    ),
    Command(
        "set",
        override,
        (Param("path", PATH), Param("value", form=Form.REST, label="VALUE")),
        in_editor=InEditor.INFORMS,
        sets_keys=True,
        board=OnBoard(typed=True),
    ),
    Command(
        "damage",
        deal_damage,
        (
            actor("victim", WHO),
            Param("amount", Kind("DAMAGE", _amount, bounds=_POINTS.bounds)),
            option("ap", number(0, 1000)),
            option("type_", Kind("TYPE", _types, damage_types)),
        ),
        preview=damage_preview,
        board=OnBoard("D", every_menu=True, only_searched=True),
    ),
    Command(
        "benny",
        None,
        (
            Param("who", WHO),
            Param("kind", choice(*TRAIT_ROLLS, "damage", "card", "points", label="KIND"), Form.OPTIONAL),
        ),
        Effect.HISTORY,
        right=Right.OWN,
        replays=True,
        board=OnBoard("b", footer=True, every_menu=True),
    ),
    Command("note", note, (Param("text", form=Form.REST, label="TEXT"),), Effect.ASIDE, board=OnBoard("N")),
    Command(
        "undo",
        None,
        effect=Effect.HISTORY,
        in_editor=InEditor.BUILDS,
        board=OnBoard("u", footer=True, every_menu=True, repeats=False),
    ),
    Command(
        "redo",
        None,
        effect=Effect.HISTORY,
        redoes=True,
        in_editor=InEditor.BUILDS,
        board=OnBoard("U ctrl+r", every_menu=True, repeats=False),
    ),
    Command(
        "amend",
        None,
        (STEP, Param("command", form=Form.REST, label="COMMAND", optional=True)),
        Effect.HISTORY,
        amends=True,
    ),
    Command(
        "together",
        together,
        (Param("lines", form=Form.REST, label="COMMANDS"),),
        Effect.WRAPS,
        in_editor=InEditor.BUILDS,
        board=OnBoard(in_hand=False),
    ),
)
