"""`warboard run`: commands from a script, with no screen."""

import codecs
import shlex
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from io import BufferedIOBase
from pathlib import Path

from core.commands.parse import is_blank
from core.commands.tidy import tidy
from core.commands.translate import translated
from core.language.language import Language
from core.model.errors import QuestionOpen, Refusal
from core.model.events import Event
from core.model.phrase import Phrase, say
from core.model.players import GM_SEAT
from core.model.save import Pending, Question
from core.rules.step import Asking
from core.session.session import Session
from core.store.decoding import MOST_BYTES, decode_text, encoding_notices, read_bytes, require_legible, text_of
from core.store.editions import under_edition
from core.store.library import locate
from core.store.opening import load_file
from core.store.sources import guessed_encodings
from core.store.store import Store
from tui.cli.arguments import EDITION, GAME, SEED, Argument, Subcommand
from tui.cli.console import complain, print_events
from tui.exit_status import Status

STDIN = "<stdin>"
MOST_LISTED = 20
HEROES_QUESTIONS = frozenset({"soak"})
"""Their default may cost a hero his life, so a script takes it only when told to."""


class _Unsaved(Exception):
    """A step could not be saved, and the user has been told why."""


def run(arguments: Namespace, lang: Language) -> int:
    if arguments.ask and arguments.defaults:
        complain(lang("script.ask-or-defaults"))
        return Status.BAD_CALL
    script = None if arguments.script == "-" else Path(arguments.script)
    # A script that cannot be read is found out before a save is made for it.
    lines = _script_lines(script, lang) if script else _typed_lines(lang)
    with Session(_store(arguments, lang), arguments.seed) as session:
        if not _report(session, lang):
            return Status.BAD_CALL
        if not (session.path or arguments.dry_run):
            complain(lang("script.keeps-nothing"))
        try:
            return _play(session, str(script or STDIN), lines, arguments, lang)
        except _Unsaved:
            return Status.BAD_CALL


def _store(arguments: Namespace, lang: Language) -> Store:
    path, save = locate(arguments.game), arguments.save
    elsewhere = save is not None and save.resolve() != path.resolve()
    in_place = not (arguments.dry_run or elsewhere)
    found = under_edition(load_file(path, writing=in_place, language=lang.code), arguments.edition)
    complain(*map(lang.word, guessed_encodings(path)))
    if found.game.save and in_place:
        return Store.in_place(found)
    store = Store.in_memory(found, arguments.seed)
    if found.game.save:
        store.notices.clear()  # they tell of repairs, and its files are left as they are
    if save and not arguments.dry_run:
        store.save_as(save)
    return store


def _play(session: Session, script: str, lines: Iterable[str], arguments: Namespace, lang: Language) -> Status:
    status, asking = Status.DONE, _asking(arguments)

    def do(line: str) -> None:
        events = session.do(GM_SEAT, line, asking=asking).events
        if not _report(session, lang):
            raise _Unsaved
        print_events(events, lang, as_json=arguments.json)

    def take_defaults() -> None:
        while pending := _pending(session):
            do(_answer(pending.question, pending.question.choices[0]))

    for number, line in enumerate(lines, 1):
        if is_blank(line):
            continue
        place, before = f"{script}:{number}", _pending(session)
        try:
            try:
                do(tidy(line))
            except Refusal as refusal:
                if not (arguments.defaults and isinstance(refusal, QuestionOpen)):
                    raise
                take_defaults()
                do(tidy(line))
            if (pending := _pending(session)) and pending != before:
                question = pending.question
                print_events(
                    [_question_event(question, _how_to_answer(session, question, lang))], lang, as_json=arguments.json
                )
                if not arguments.dry_run:
                    complain(f"{place}: {lang('cli.stopped' if session.path else 'cli.stopped-unsaved')}")
                    complain(*_unplayed(lines, number, lang), _how_to_go_on(session, question, arguments, lang))
                    return Status.DONE if arguments.ask else Status.HERO_MUST_ANSWER
                complain(f"{place}: {lang('script.would-stop', choice=question.choices[0])}")
                take_defaults()
        except Refusal as refusal:
            _report(session, lang)
            complain(f"{place}: {lang.refusal(refusal)}")
            status = Status.REFUSED
            if not arguments.dry_run:
                waits = before and before.question.kind in HEROES_QUESTIONS and isinstance(refusal, QuestionOpen)
                return Status.HERO_MUST_ANSWER if waits and not arguments.ask else status
    return status


def _asking(arguments: Namespace) -> Asking:
    return arguments.ask or (frozenset() if arguments.defaults else HEROES_QUESTIONS)


def _unplayed(lines: Iterable[str], stop: int, lang: Language) -> list[str]:
    if not isinstance(lines, list):  # to read on would wait for a program that is waiting for us
        return [lang("script.rest-unread", line=stop)]
    left = [(n, line) for n, line in enumerate(lines[stop:], stop + 1) if not is_blank(line)]
    told = [f"  {n}: {tidy(line)}" for n, line in left[:MOST_LISTED]]
    if len(left) > MOST_LISTED:
        told.append("  " + lang("script.more", n=len(left) - MOST_LISTED, last=left[-1][0]))
    return [lang("script.unplayed"), *told] if left else []


def _how_to_go_on(session: Session, question: Question, arguments: Namespace, lang: Language) -> str:
    if not session.path:
        return lang("script.needs-save")
    call = shlex.join(["warboard", "run", str(session.path), *["--ask"] * arguments.ask])
    return lang("script.go-on", answer=_how_to_answer(session, question, lang), call=call)


def _answer(question: Question, choice: str) -> str:
    return f"answer {question.who} {question.kind} {choice}"


def _how_to_answer(session: Session, question: Question, lang: Language) -> str:
    """Give the answer as the reader would type it, with all its choices."""
    head = translated(_answer(question, "").strip(), session.game, lang)
    return f"{head} {'|'.join(map(lang.own_word, question.choices))}"


def _report(session: Session, lang: Language) -> bool:
    """Pass on what the session has to say of its files. Gives whether all is saved."""
    complain(*map(lang.word, session.notices))
    session.notices.clear()
    if session.trouble:
        complain(lang.word(session.trouble))
    return not session.trouble


def _pending(session: Session) -> Pending | None:
    return session.game.save.pending if session.game.save else None


def _question_event(question: Question, answer: str) -> Event:
    return Event(
        type="question",
        says=say("cli.question", question=question.prompt, answer=answer),
        rule=question.rule,
        facts={"who": question.who, "kind": question.kind, "choices": question.choices},
    )


def _script_lines(script: Path, lang: Language) -> list[str]:
    text = text_of(data := read_bytes(script), script)
    complain(*map(lang.word, encoding_notices(data, script)))
    return text.split("\n")


def _typed_lines(lang: Language) -> Iterator[str]:
    """Yield each line as it comes, so that a program can read the result of one before it gives the next."""
    stream = sys.stdin.buffer
    assert isinstance(stream, BufferedIOBase)
    data = _lines_at_hand(stream)
    if b"\0" in data or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        # In UTF-16 a line does not end with the byte that ends one elsewhere.
        yield from text_of(data + stream.read(MOST_BYTES), Path(STDIN)).split("\n")
        return
    notices: list[Phrase] = []
    while data:
        require_legible(data, Path(STDIN))
        if not notices:
            complain(*map(lang.word, notices := encoding_notices(data, Path(STDIN))))
        yield from decode_text(data).removesuffix("\n").split("\n")
        data = _lines_at_hand(stream)


def _lines_at_hand(stream: BufferedIOBase) -> bytes:
    """Read all the whole lines that have arrived, since one alone may be too short to tell its encoding."""
    data = stream.read1(MOST_BYTES)
    return data + stream.readline(MOST_BYTES) if data and not data.endswith(b"\n") else data


RUN = Subcommand(
    "run",
    run,
    (
        GAME,
        Argument("script", "cli.script", metavar="SCRIPT", nargs="?", default="-"),
        Argument("--save", "cli.option-save", type=Path, metavar="FILE"),
        Argument("--json", "cli.option-json-events", action="store_true"),
        SEED,
        EDITION,
        Argument("--ask", "cli.option-ask", action="store_true"),
        Argument("--defaults", "cli.option-defaults", action="store_true"),
        Argument("--dry-run", "cli.option-dry-run", action="store_true"),
    ),
    (
        "warboard run scarlet-forges orders.txt --save friday.toml",
        "warboard run friday.toml orders.txt --dry-run",
        "echo undo | warboard run friday.toml --json",
    ),
)
