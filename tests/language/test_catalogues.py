"""Every sentence is in both languages, and the code and the catalogues agree on which there are."""

import ast
import re
import tomllib
from pathlib import Path
from string import Formatter

import pytest

from core.commands.grammar import Form
from core.commands.registry import COMMANDS
from core.gm import inputs
from core.language.catalogue import LANGUAGES, sentences
from core.language.language import Language, language_of_locale
from core.model.phrase import say
from tui.board.actions import ACTIONS

ROOT = Path(__file__).parents[2]
KEY = re.compile(r"[a-z_]+\.[\w.-]+")
SUBJECTS = [
    *("who", "whom", "squad", "side", "other", "target", "attacker", "defender", "enemy", "hero", "part", "leader"),
    *("foe", "seat", "patient", "weapon", "power", "zone", "trap", "recipe", "best", "piece", "sleeper", "holder"),
]
RULE = re.compile(r"[CWGXMP]\d{1,2}")


def catalogue(code):
    files = (ROOT / "core/language" / code).glob("*.toml")
    areas = [area for file in files for area in tomllib.loads(file.read_text("utf-8")).items()]
    return {f"{area}.{key}": text for area, table in areas for key, text in table.items()}


ENGLISH, RUSSIAN = catalogue("en"), catalogue("ru")
AREAS = {key.partition(".")[0] for key in ENGLISH}
NODES = [
    node
    for package in ("core", "tui")
    for path in (ROOT / package).rglob("*.py")
    for node in ast.walk(ast.parse(path.read_text("utf-8")))
]
PIECES_OF_FORMATS = {id(part) for node in NODES if isinstance(node, ast.JoinedStr) for part in node.values}
STRINGS = {
    node.value
    for node in NODES
    if isinstance(node, ast.Constant) and isinstance(node.value, str) and id(node) not in PIECES_OF_FORMATS
}
BEGINNINGS = tuple(
    node.values[0].value
    for node in NODES
    if isinstance(node, ast.JoinedStr) and isinstance(node.values[0], ast.Constant) and "." in node.values[0].value
)


def gaps(sentence):
    return [(gap, form) for _, gap, form, _ in Formatter().parse(sentence) if gap]


def test_no_english_sentence_takes_anybody_for_a_man():
    assert [key for key, text in ENGLISH.items() if re.search(r"(?i)\b(he|him|his|himself)\b", text)] == []


def test_both_languages_have_the_same_sentences():
    assert sorted(ENGLISH.keys() ^ RUSSIAN.keys()) == []


@pytest.mark.parametrize(("code", "whole"), [("en", ENGLISH), ("ru", RUSSIAN)])
def test_the_areas_parsed_one_by_one_are_the_files_parsed_whole(code, whole):
    assert {f"{area}.{key}": text for area in AREAS for key, text in sentences(code, area).items()} == whole


def test_a_sentence_has_the_same_gaps_in_both():
    assert [key for key in ENGLISH if dict(gaps(ENGLISH[key])).keys() != dict(gaps(RUSSIAN[key])).keys()] == []


@pytest.mark.parametrize(("whole", "forms"), [(ENGLISH, 2), (RUSSIAN, 3)])
def test_plurals_have_all_their_forms(whole, forms):
    counts = [(key, gap, form.count("|") + 1) for key, text in whole.items() for gap, form in gaps(text)]
    agreeing = {*SUBJECTS, "figures", "zones"}
    assert [key for key, gap, n in counts if n not in (1, forms) and (n != 2 or gap not in agreeing)] == []


@pytest.mark.parametrize(
    ("whole", "verb"),
    [
        (ENGLISH, r"((still|already|now|also|no longer) )*(?!as |across |this |its )[a-z]+s\b"),
        (RUSSIAN, r"((не|уже|ещё|больше|снова|только|тоже|пока) )*(?!нет )\w+[еёи]т(ся)?\b"),
    ],
    ids=LANGUAGES,
)
def test_every_verb_agrees_with_its_subject(whole, verb):
    """Write `{who} {who:goes|go}`. After «отряд» or a preposition a name is no subject."""
    singular = re.compile(rf"(?<!тряд )(?<!для )(?<! (?:of|at|on|in|to) )\{{({'|'.join(SUBJECTS)})\}} {verb}")
    assert {key: text for key, text in whole.items() if singular.search(text)} == {}


def test_every_key_in_the_code_has_a_sentence():
    used = {each for each in STRINGS if KEY.fullmatch(each) and each.partition(".")[0] in AREAS}
    assert sorted(key for key in used - ENGLISH.keys() if not re.search(r"\.(toml|txt|json|jsonl)$", key)) == []


def test_every_sentence_is_used():
    assert [key for key in ENGLISH if key not in STRINGS and not key.startswith(BEGINNINGS)] == []


def test_every_rule_that_is_cited_has_its_text():
    assert sorted(rule for rule in STRINGS if RULE.fullmatch(rule) and f"rule.{rule}" not in ENGLISH) == []


def test_every_action_option_roll_and_question_has_its_words():
    params = [param for command in COMMANDS.values() for param in command.params]
    wanted = {
        *(key for action in ACTIONS for key in (action.label, action.help)),
        *(f"option.{param.word}" for param in params if param.form in (Form.OPTION, Form.FLAG)),
        *(f"kind.{kind}" for kind in inputs.ROLLS),
        *(f"question.{kind}" for kind in inputs.QUESTIONS),
        *(f"choice.{choice}" for choices in inputs.QUESTIONS.values() for choice in choices),
    }
    assert sorted(wanted - ENGLISH.keys()) == []


@pytest.mark.parametrize(("n", "words"), [(1, "1 рана"), (3, "3 раны"), (5, "5 ран"), (12, "12 ран"), (21, "21 рана")])
def test_russian_plurals(n, words):
    assert Language("ru")("board.wounds", n=n) == words


def test_braces_in_a_users_text_stay_text():
    assert Language("en").word(say("input.note", text="{who} [b]")) == "Note: {who} [b]"


@pytest.mark.parametrize(("locale", "code"), [("ru_RU.UTF-8", "ru"), ("de_DE.UTF-8", "en"), ("C", "en")])
def test_the_locale_picks_the_language(monkeypatch, locale, code):
    monkeypatch.setenv("LC_ALL", locale)
    assert language_of_locale().code == code
    assert code in LANGUAGES
