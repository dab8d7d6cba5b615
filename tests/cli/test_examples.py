"""The manual's examples work: its calls run, its TOML passes `check`, and its commands are obeyed."""

import json
import re
import shlex
import textwrap
import tomllib
from pathlib import Path
from types import ModuleType

import pytest
import tomli_w

from core.commands.grammar import Form
from core.commands.parse import headed, keyword
from core.commands.registry import COMMANDS
from core.commands.verbs import manoeuvres
from core.language.catalogue import sentences
from core.language.events import event_text
from core.language.language import Language
from core.language.words import tokens
from core.model.errors import Refusal
from core.session.session import Session
from core.store.bundled import bundled_scenarios
from core.store.store import Store
from tests.imports.map_samples import dungeon
from tests.imports.test_characters import witch
from tests.rules.grid.yard import yard
from tests.table import Table, fresh_session, merged
from tests.test_manual import ALL_PAGES, page_name
from tui.board.actions import ACTIONS
from tui.cli import SUBCOMMANDS, play, subcommand_named
from tui.cli.arguments import read_call, take_language

BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```|(?<=\n\n)((?: {4}[^\n]*\n)+)", re.MULTILINE | re.DOTALL)
PAGES = {page_name(path): path.read_text("utf-8") for path in ALL_PAGES}
NEED_A_TERMINAL_OR_PORTS = ("play", "edit", "serve")
"""`tests/hosting/test_examples.py` runs these."""
AROUND = """
sides = { droids = {} }
troops.droid = {}
zones.crossing = {}
zones.hall = {}
passages = [{ between = ["crossing", "hall"] }]
"""
"""With two bare maps, the rest of a game for a fragment of TOML to refer to."""


def blocks(page, *languages):
    found = BLOCK.findall(PAGES[page])
    return [textwrap.dedent(fenced or indented) for language, fenced, indented in found if language in languages]


def lines(page):
    return [line for block in blocks(page, "", "sh") for line in block.replace("\\\n", "").splitlines()]


def spans(page):
    return [span.replace("\\|", "|") for span in re.findall(r"`([^`]+)`", BLOCK.sub("", PAGES[page]))]


def calls(texts):
    """The words of each call of `warboard`, and those of the command that is piped into it."""
    found = (re.fullmatch(r"(?:(.*) \| )?warboard\b(.*)", text, re.DOTALL) for text in texts)
    return [(shlex.split(each[2], comments=True), shlex.split(each[1] or "")) for each in found if each]


def runnable(page):
    return [(words, piped) for words, piped in calls(lines(page)) if words and words[0] not in NEED_A_TERMINAL_OR_PORTS]


def pages_with(examples):
    return pytest.mark.parametrize("page", [page for page in PAGES if examples(page)])


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The files that the examples take for granted."""
    monkeypatch.chdir(tmp_path)
    Path("orders.txt").write_text("note the first post\n")
    Path("more.txt").write_text("turn\n")
    Path("villains.txt").write_text(next(each for each in blocks("importing.md", "") if "Attributes:" in each), "utf-8")
    Path("fvtt-Actor-ilse.json").write_text(json.dumps(witch()))
    Path("dungeon.json").write_text(json.dumps(dungeon()))


@pages_with(runnable)
def test_the_calls_of_a_page_run_in_order(page, warboard, folder):
    for words, piped in runnable(page):
        if "friday.toml" in words and "--save" not in words and not Path("friday.toml").exists():
            warboard("run", "scarlet-forges", "orders.txt", "--save", "friday.toml")
        stdin = " ".join(piped[1:]) if piped[:1] == ["echo"] else Path("villains.txt").read_text("utf-8") * bool(piped)
        call = warboard(*words, stdin=stdin)
        assert call.status == 0, (words, call.err)


@pages_with(lambda page: calls(lines(page)))
def test_every_call_in_a_block_is_well_formed(page):
    for words, _ in calls(lines(page)):
        lang, rest = take_language(words, Language("en"))
        called, _ = read_call(rest, lang, SUBCOMMANDS, subcommand_named)
        assert called is play.START_SCREEN or called.name in words


def test_a_call_in_the_text_names_a_real_subcommand_and_its_options():
    known = {
        name: {"--lang", "--help", *(each.name for each in subcommand_named(name).arguments)} for name in SUBCOMMANDS
    }
    for page in PAGES:
        for words, _ in calls(spans(page)):
            if words and not words[0].startswith("-"):
                assert {word for word in words if re.match(r"--?[a-z]", word)} <= known[words[0]], (page, words)


@pages_with(lambda page: page != "keys.md" and blocks(page, "toml"))
def test_a_toml_example_passes_check(page, warboard, tmp_path):
    maps = {"maps": {name: {"heights": "\n".join(["0" * 24] * 16)} for name in ("hall", "hangar")}}
    for block in blocks(page, "toml"):
        game = tomllib.loads(block)
        text = block if "title" in game else tomli_w.dumps(merged(tomllib.loads(AROUND) | maps, game))
        (tmp_path / "example.toml").write_text(text, "utf-8")
        call = warboard("check", tmp_path / "example.toml")
        assert (call.status, call.err) == (0, "")


def test_the_example_of_keys_names_real_actions():
    (block,) = blocks("keys.md", "toml")
    assert tomllib.loads(block).keys() <= {action.id for action in ACTIONS}


def test_the_examples_of_set_make_and_change_are_obeyed():
    ford, *_ = blocks("game-file.md", "toml")
    more = (
        'heroes.ilsa = {}\nmaps.yard.heights = "00"\nbattle.map = "yard"\nfigures.ilsa = { side = "town", at = "A1" }'
    )
    table = Table(ford, more)
    shown = [span for span in spans("game-file.md") if re.match(r"(set|make|change) [a-z]", span)]
    assert shown
    for line in shown:
        if line.startswith("make squads.watch"):
            table.do("remove squads.watch")
        before = table.game.copy()
        assert table.do(line).game != before


def test_the_dice_page_rolls(warboard):
    cells = re.findall(r"^\| (`.*?) \|", PAGES["dice.md"].partition("## Labels")[0], re.MULTILINE)
    rolls = [roll for cell in cells for roll in re.findall(r"`([^`:]+)`(?=,|$)", cell) if not roll.startswith(",")]
    assert rolls
    assert [roll for roll in rolls if warboard("roll", roll).status] == []


def strange_words(line):
    """Those that the command has no place for. Pieces are not looked up, since each page makes up its own."""
    command, words = headed(tokens(line))
    forms = [param.form for param in command.params]
    if Form.REST in forms:
        inner = [token for token in words if not token.word.isdigit()]
        wraps = command.params[-1].label == "COMMAND" and inner and inner[0].word.islower()
        return strange_words(line[inner[0].start :]) if wraps else []
    strange, places = [], [param for param in command.params if param.positional]
    for token in words:
        word, equals, _ = token.word.strip("[]…").partition("=")
        if not word or keyword(command, word, Form.OPTION if equals else Form.FLAG):
            continue
        if equals and (Form.COUNTS in forms or word.isupper()):
            continue
        if (equals and command.name not in ("answer", "policy")) or not places:
            strange.append(token.word)
        elif places[0].form not in (Form.MANY, Form.ANY):
            places.pop(0)
    return strange


def orders(page):
    """The blocks of the architecture page are diagrams."""
    shown = [line for line in lines(page) if page != "architecture.md" and not re.search(r"\d%", line)] + spans(page)
    return [
        text
        for text in shown
        if " " in text and text.split()[0] in COMMANDS and not re.search(r" = |^make [a-z]+$", text)
    ]


@pages_with(orders)
def test_a_command_has_only_options_that_exist(page):
    assert {line: strange for line in orders(page) if (strange := strange_words(line))} == {}


OPENINGS = {
    "hangar-breach": ["start boarders"],
    "scarlet-forges": [],
    "glass-gorge": ["start envoys"],
    "salt-crypt": [],
}
WOUNDING = ["damage mara 12"]
SKIRMISH = ["place horde crossing", "engage horde watch"]
THROW = "shoot oren G6 weapon=grenade"
BLAST = ["place r1 G6", "place r2 G5", "place r3 H6", "dice oren attack 9 9", THROW]
AT_THE_FOOT = ["place s1 J7", "place s2 J6", "reveal s1", "reveal s2"]
STILL_AIR = ["dice isaura cast 5", "cast isaura deflection"]
BEFORE = {
    "amend 2": ["shoot mara r5"],
    "answer mara yes": WOUNDING,
    "answer r1 dive": BLAST,
    "approve all": ["boarders> crouch mara"],
    "ambush r1 show": ["ambush r1"],
    "auto ": ["next"],
    "benny mara": ["test mara notice"],
    "cast teo bolt": AT_THE_FOOT,
    "cast isaura boost": ['set heroes.isaura.powers ["boost-trait"]'],
    "cast isaura teleport": ["set rules.edition swade", 'set heroes.isaura.powers ["teleport"]'],
    "cast isaura barrier": ["set rules.edition swade", 'set heroes.isaura.powers ["barrier"]'],
    "card mara": ["set rules.edition deluxe"],
    "cease isaura": STILL_AIR,
    "dispel isaura": STILL_AIR,
    "maintain isaura": STILL_AIR,
    "hurl isaura": [*AT_THE_FOOT, "dice isaura cast 30", "force cast isaura telekinesis s1"],
    "smash teo": ["dice isaura cast 5", "force cast isaura barrier G8"],
    "follow kasimir": ["follow kasimir brand"],
    "rest ": ["finish"],
    "engage raiders watch": ["place raiders crossing"],
    "engage watch horde": ["place horde crossing"],
    "exchange watch": [*SKIRMISH, "dice horde battle 9", "round horde"],
    "move r1-r8": ["next"],
    "shoot r1-r8": ["next"],
    "open gate ward": ["close gate ward"],
    "role brokk": SKIRMISH,
    "shoot brik r4": ["place r1 D6"],
    "Delvers attack": ["remove lurkers", "place horde landing"],
    "ответ Мара да": WOUNDING,
    "ответ r1 прыжок": BLAST,
}
"""What leads up to the example that begins so. A line is the GM's, unless it starts with a seat and `>`."""


def examples(page):
    """Each block of commands, and each command in the text that has no placeholder, as a list of lines."""
    if page.startswith("ru/"):
        return [[text] for text in lines(page) + spans(page) if re.match(r"«?[А-Яа-я]\S* ", text)]
    literal = [line for line in orders(page) if not re.search(r"\b([A-Z]{2,}|N)\b|…|\w\|\w", line)]
    scripts = [block.splitlines() for block in blocks(page, "")]
    found = [[line for line in script if line in literal] for script in scripts]
    found += [[line] for line in literal if line in spans(page)]
    found += [[order] for order in re.findall(r"^ssh .*@HOST (\w+ \w.*)", PAGES[page], re.MULTILINE)]
    if page == "game-file.md":
        return [script for script in found if script and "lessons" in script[0]]  # the rest are for its own game
    if page == "forum.md":
        cells = re.findall(r"^\| (`.*?) \|", PAGES[page].partition("## Orders as sentences")[2], re.MULTILINE)
        found += [[line] for cell in cells for line in re.findall(r"`([^`]+)`", cell)]
        found += [[line] for line in lines(page) + spans(page) if re.match(r"(Стреляет|бросок) ", line)]
    return [script for script in found if script and page != "architecture.md"]


def played(scenario, script):
    """The log of the script's last line, on a bundled scenario."""
    before = next((each for start, each in BEFORE.items() if script[0].startswith(start)), [])
    with fresh_session(bundled_scenarios()[scenario], "1") as session:
        for line in OPENINGS[scenario] + before + script:
            seat, _, order = line.rpartition("> ")
            entry = session.do(seat or "gm", order, asking=line in (*WOUNDING, THROW))
    return "\n".join(event_text(event, Language("en")) for event in entry.events)


def refusals(script):
    """None if one of the scenarios obeys it."""
    found = []
    for scenario in OPENINGS:
        try:
            played(scenario, script)
        except Refusal as refusal:
            found.append(Language("en").refusal(refusal))
        else:
            return None
    return found


@pages_with(examples)
def test_the_commands_of_a_page_are_obeyed(page):
    assert {script[0]: why for script in examples(page) if (why := refusals(script))} == {}


def test_the_two_wordings_in_a_row_of_the_russian_forum_page_are_one_order():
    pairs = re.findall(r"^\| `([^`]+)` \| `([^`]+)` \|$", PAGES["ru/forum.md"], re.MULTILINE)
    assert pairs
    for one, other in pairs:
        scenario = "scarlet-forges" if re.search("Молоты|^ход", one) else "hangar-breach"
        assert played(scenario, [one]) == played(scenario, [other]), one


def test_an_example_that_is_refused_would_be_noticed():
    assert refusals(["crouch mara", "shoot mara nobody"])


def test_the_odds_page_quotes_the_real_odds():
    order, answer = blocks("odds.md", "")[0].splitlines()
    assert answer in played("hangar-breach", [order])


def test_a_wrong_option_would_be_noticed():
    assert strange_words("force shoot kay d1 burst aimed=head") == ["aimed=head"]
    assert strange_words("move kay") == strange_words("defend FIG [full]") == []
    assert strange_words("defend kay fully") == ["fully"]


def test_what_looks_like_a_command_is_one():
    """A word, and then a placeholder such as SQUAD."""
    heads = {span.split()[0] for page in PAGES for span in spans(page) if re.match(r"[a-z]+ \[?[A-Z]{3,}", span)}
    assert heads - COMMANDS.keys() - {"warboard", "ssh"} == set()


def test_the_house_rule_works_as_the_page_gives_it(monkeypatch):
    rule, entry, test = blocks("house-rules.md", "python")
    rally, written = ModuleType("rally"), {}
    exec(rule, vars(rally))
    monkeypatch.setitem(COMMANDS, "rally", eval(entry, vars(manoeuvres) | {"rally": rally}))
    for area, key, *texts in re.findall(r"toml \| `(\w+)\.(.+)` \| (.+) \| (.+) \|", PAGES["house-rules.md"]):
        for code, text in zip(("en", "ru"), texts, strict=True):
            monkeypatch.setitem(sentences(code, area), key, text)
    exec(test, written)
    written["test_a_rally_clears_shaken"]()

    session = Session(Store.afresh(yard().game, 1))
    session.do("gm", "together start crew; set figures.ann.shaken true; set table.orders direct; dice vik spirit 4 1")
    told = session.do("crew", "rally vik ann").events[-1]
    assert event_text(told, Language("en")).startswith("ann is no longer Shaken")
