"""Reading a call with argparse, but with its help and its errors in the user's language."""

import argparse
import re
from collections.abc import Callable, Collection, Sequence
from typing import Any, NoReturn

from msgspec import Struct

from core.language.catalogue import LANGUAGES
from core.language.language import Language
from core.model.errors import hint
from core.model.options import EDITIONS
from core.model.phrase import Phrase, say
from core.store.bundled import bundled_scenarios

# argparse words its errors itself, in English.
_ERRORS = {
    r"the following arguments are required: (?P<what>.*)": "cli.missing",
    r"argument (?P<what>\S+): expected one argument": "cli.needs-value",
    r"argument (?P<what>\S+): invalid int value: '(?P<word>.*)'": "cli.not-a-number",
    r"argument (?P<what>\S+): ignored explicit argument .*": "cli.takes-no-value",
}


class BadCall(Exception):
    def __init__(self, *phrases: Phrase) -> None:
        super().__init__(*phrases)
        self.phrases = phrases


class Argument:
    """It takes what `add_argument` does, but its help is a key of the catalogue."""

    def __init__(self, name: str, help_key: str, **settings: Any) -> None:
        self.name = name
        self.help_key = help_key
        self.settings = settings


class Subcommand(Struct, frozen=True):
    """Its help is `cli.NAME` in the catalogue."""

    name: str
    obey: Callable[[argparse.Namespace, Language], int]
    arguments: tuple[Argument, ...]
    examples: tuple[str, ...]


def _edition(word: str) -> str:
    if word.lower() not in EDITIONS:
        raise BadCall(say("edition.unknown", word=word, known=[*EDITIONS]))
    return word.lower()


EDITION = Argument("--edition", "edition.option", type=_edition, metavar="|".join(EDITIONS))
SEED = Argument("--seed", "cli.option-seed", type=int, metavar="N")
GAME = Argument("game", "cli.game", metavar="GAME")
_LANG = Argument("--lang", "cli.option-lang", metavar="|".join(LANGUAGES))


def take_language(words: Sequence[str], usual: Language) -> tuple[Language, list[str]]:
    """It is read first, wherever it stands, so that all else can be said in it."""
    parser = _Parser("warboard", usual)
    parser.add_argument(_LANG.name, default=usual.code)
    chosen, rest = parser.parse_known_args(words)
    if chosen.lang.lower() not in LANGUAGES:
        raise BadCall(say("cli.no-language", word=chosen.lang, known=LANGUAGES))
    return Language(chosen.lang.lower()), rest


def read_call(
    words: Sequence[str], lang: Language, names: Collection[str], load: Callable[[str], Subcommand]
) -> tuple[Subcommand, argparse.Namespace]:
    """Return the subcommand that is called, or the bare one, and its arguments."""
    if words and words[0] == "help":
        words = [*words[1:], "--help"]
    # Only the bare command's own options may stand before a subcommand, as in `--theme light play GAME`.
    at = 2 if words and words[0] not in names and words[0] in (each.name for each in load("").arguments) else 0
    if at >= len(words) or words[at].startswith("-"):
        return load(""), _top_parser(load(""), names, lang).read(words)
    if words[at] not in names:
        is_game = words[at].endswith(".toml") or words[at] in bundled_scenarios()
        nearest = say("refused.nearest", word=f"play {words[at]}") if is_game else hint(words[at], names)
        raise BadCall(say("cli.no-subcommand", word=words[at], hint=nearest), _see_help("warboard"))
    called = load(words[at])
    parser = _Parser(f"warboard {called.name}", lang)
    parser.describe(lang(f"cli.{called.name}"), called)
    return called, parser.read([*words[:at], *words[at + 1 :]])


class _Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, lang: Language) -> None:
        super().__init__(prog, add_help=False, allow_abbrev=False, formatter_class=argparse.RawDescriptionHelpFormatter)
        self.lang = lang
        self.positionals = self.add_argument_group(lang("cli.arguments"))
        self.options = self.add_argument_group(lang("cli.options"))
        self._known = ["--help"]

    def describe(self, description: str, subcommand: Subcommand) -> None:
        self.description = description
        examples = "".join(f"\n  {example}" for example in subcommand.examples)
        self.epilog = f"{self.lang('cli.examples')}:{examples}\n\n{self.lang('cli.statuses')}"
        for argument in (*subcommand.arguments, _LANG):
            group = self.options if argument.name.startswith("-") else self.positionals
            group.add_argument(argument.name, help=self.lang(argument.help_key), **argument.settings)
            if group is self.options:
                self._known.append(argument.name)
        self.options.add_argument("-h", "--help", action="help", help=self.lang("cli.option-help"))

    def read(self, words: Sequence[str]) -> argparse.Namespace:
        # Intermixed, or an option between GAME and SCRIPT would hide the script. That way does not know `--`.
        parse = self.parse_known_args if "--" in words else self.parse_known_intermixed_args
        arguments, extra = parse(words)
        if extra:
            nearest = hint(extra[0], self._known) if extra[0].startswith("-") else ""
            raise BadCall(say("cli.unexpected", word=extra[0], hint=nearest), _see_help(self.prog))
        return arguments

    def format_help(self) -> str:
        return super().format_help().replace("usage:", f"{self.lang('cli.usage')}:", 1)

    def error(self, message: str) -> NoReturn:
        for pattern, key in _ERRORS.items():
            if match := re.fullmatch(pattern, message, re.DOTALL):
                raise BadCall(say(key, **match.groupdict()), _see_help(self.prog))
        raise BadCall(say("cli.bad-call", cause=message), _see_help(self.prog))


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *given: object, **more: object) -> None:
        from importlib.metadata import version  # slow to import

        print(f"warboard {version('warboard')}")
        parser.exit()


def _top_parser(bare: Subcommand, names: Collection[str], lang: Language) -> _Parser:
    width = max(map(len, names))
    listed = "".join(f"\n  {name:{width}}  {lang(f'cli.{name}')}" for name in names)
    parser = _Parser("warboard", lang)
    parser.usage = "warboard [COMMAND] [OPTION…]"
    parser.describe(f"{lang('cli.about')}\n\n{lang('cli.commands')}:{listed}", bare)
    parser.options.add_argument("--version", action=_Version, nargs=0, help=lang("cli.option-version"))
    return parser


def _see_help(prog: str) -> Phrase:
    return say("cli.see-help", call=prog)
