"""`warboard run`: commands from a script, with no screen."""

import codecs
import shlex
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path

from core.commands.parse import is_blank
from core.commands.tidy import tidy
from core.errors import Refusal
from core.model.events import Event
from core.model.phrase import say
from core.model.save import Pending, Question
from core.model.table import GM_SEAT
from core.session import Session
from core.store.decoding import MOST_BYTES, decode_text, read_text, text_of
from core.store.opening import find
from core.store.shelf import locate
from core.store.store import Store
from core.text.language import Language
from tui.cli.arguments import GAME, SEED, Argument, Subcommand
from tui.cli.console import Status, complain, print_events

STDIN = "<stdin>"
MOST_LISTED = 20


def run(arguments: Namespace, lang: Language) -> int:
    script = None if arguments.script == "-" else Path(arguments.script)
    # A script that cannot be read is found out before a save is made for it.
    lines = read_text(script).split("\n") if script else _typed_lines()
    with Session(_store(arguments), arguments.seed) as session:
        return _play(session, str(script or STDIN), lines, arguments, lang)


def _store(arguments: Namespace) -> Store:
    path, save = locate(arguments.game), arguments.save
    elsewhere = save is not None and save.resolve() != path.resolve()
    in_place = not (arguments.dry_run or elsewhere)
    found = find(path, writing=in_place)
    if found.game.save and in_place:
        return Store.in_place(found)
    store = Store.in_memory(found, arguments.seed)
    if found.game.save:
        store.notices.clear()  # they tell of repairs, and its files are left as they are
    if save and not arguments.dry_run:
        store.save_as(save)
    return store


def _play(session: Session, script: str, lines: Iterable[str], arguments: Namespace, lang: Language) -> Status:
    status = Status.DONE
    if not _report(session, lang):
        return Status.BAD_CALL
    for number, line in enumerate(lines, 1):
        if is_blank(line):
            continue
        before = _pending(session)
        try:
            events = session.do(GM_SEAT, tidy(line), asking=arguments.ask).events
        except Refusal as refusal:
            _report(session, lang)
            complain(f"{script}:{number}: {lang.refusal(refusal)}")
            if not arguments.dry_run:
                return Status.REFUSED
            status = Status.REFUSED
            continue
        if not _report(session, lang):
            return Status.BAD_CALL
        print_events(events, lang, as_json=arguments.json)
        if arguments.ask and (pending := _pending(session)) and pending != before:
            print_events([_question_event(pending.question)], lang, as_json=arguments.json)
            if arguments.dry_run:
                choice = pending.question.choices[0]
                complain(f"{script}:{number}: {lang('script.would-stop', choice=choice)}")
                print_events(
                    session.do(GM_SEAT, _answer(pending.question, choice)).events, lang, as_json=arguments.json
                )
                continue
            complain(f"{script}:{number}: {lang('cli.stopped' if session.path else 'cli.stopped-unsaved')}")
            complain(*_unplayed(lines, number, lang), _how_to_go_on(session, pending.question, lang))
            break
    return status


def _unplayed(lines: Iterable[str], stop: int, lang: Language) -> list[str]:
    if not isinstance(lines, list):  # to read on would wait for a program that is waiting for us
        return [lang("script.rest-unread", line=stop)]
    left = [(n, line) for n, line in enumerate(lines[stop:], stop + 1) if not is_blank(line)]
    told = [f"  {n}: {tidy(line)}" for n, line in left[:MOST_LISTED]]
    if len(left) > MOST_LISTED:
        told.append("  " + lang("script.more", n=len(left) - MOST_LISTED, last=left[-1][0]))
    return [lang("script.unplayed"), *told] if left else []


def _how_to_go_on(session: Session, question: Question, lang: Language) -> str:
    if not session.path:
        return lang("script.needs-save")
    return lang("script.go-on", answer=_answer(question), save=shlex.quote(str(session.path)))


def _answer(question: Question, choice: str = "") -> str:
    return f"answer {question.who} {question.kind} {choice or '|'.join(question.choices)}"


def _report(session: Session, lang: Language) -> bool:
    """Pass on what the session has to say of its files. Gives whether all is saved."""
    complain(*map(lang.word, session.notices))
    session.notices.clear()
    if session.trouble:
        complain(lang.word(session.trouble))
    return not session.trouble


def _pending(session: Session) -> Pending | None:
    return session.game.save.pending if session.game.save else None


def _question_event(question: Question) -> Event:
    return Event(
        type="question",
        says=say("cli.question", question=question.prompt, answer=_answer(question)),
        rule=question.rule,
        facts={"who": question.who, "kind": question.kind, "choices": question.choices},
    )


def _typed_lines() -> Iterator[str]:
    """Each as it comes, so that a program can read the result of one before it gives the next."""
    stream = sys.stdin.buffer
    data = stream.readline(MOST_BYTES + 1)
    if b"\0" in data or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        # In UTF-16 a line does not end with the byte that ends one elsewhere.
        yield from text_of(data + stream.read(MOST_BYTES), Path(STDIN)).split("\n")
        return
    while data:
        yield from decode_text(data).removesuffix("\n").split("\n")
        data = stream.readline(MOST_BYTES)


RUN = Subcommand(
    "run",
    run,
    (
        GAME,
        Argument("script", "cli.script", metavar="SCRIPT", nargs="?", default="-"),
        Argument("--save", "cli.option-save", type=Path, metavar="FILE"),
        Argument("--json", "cli.option-json-events", action="store_true"),
        SEED,
        Argument("--ask", "cli.option-ask", action="store_true"),
        Argument("--dry-run", "cli.option-dry-run", action="store_true"),
    ),
    (
        "warboard run scarlet-forges orders.txt --save friday.toml",
        "warboard run friday.toml orders.txt --dry-run",
        "echo undo | warboard run friday.toml --json",
    ),
)
