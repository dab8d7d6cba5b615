"""The `warboard` command. A new subcommand is a module with a `Subcommand`, and a place in `SUBCOMMANDS`."""

import os
import sys
from collections.abc import Sequence
from pkgutil import resolve_name

from core.language.language import Language, language_of_locale
from core.model.errors import Refusal
from core.store.files import cause_of
from core.store.reading import BadFile
from tui.cli.arguments import BadCall, Subcommand, read_call, take_language
from tui.cli.console import complain, prepare_streams
from tui.exit_status import Status

SUBCOMMANDS = {
    "play": "play:PLAY",
    "edit": "play:EDIT",
    "serve": "serve:SERVE",
    "run": "run:RUN",
    "show": "show:SHOW",
    "simulate": "simulate:SIMULATE",
    "import": "importing:IMPORT",
    "export": "export:EXPORT",
    "check": "check:CHECK",
    "roll": "roll:ROLL",
}


def subcommand_named(name: str) -> Subcommand:
    """Only the one that is called is loaded. With no name, it is the start screen."""
    found: Subcommand = resolve_name(f"tui.cli.{SUBCOMMANDS[name] if name else 'play:START_SCREEN'}")
    return found


def main(argv: Sequence[str] | None = None) -> int:
    prepare_streams()
    try:
        status = _obey(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return Status.INTERRUPTED
    except BrokenPipeError:
        _abandon_output()
        return Status.PIPE_CLOSED
    except OSError:
        _abandon_output()
        return Status.BAD_CALL


def _obey(words: Sequence[str]) -> int:
    lang: Language = language_of_locale()
    try:
        lang, words = take_language(words, lang)
        subcommand, arguments = read_call(words, lang, SUBCOMMANDS, subcommand_named)
        status = subcommand.obey(arguments, lang)
        sys.stdout.flush()  # here, a failure can still be told
        return status
    except SystemExit as done:  # --help and --version
        return done.code if isinstance(done.code, int) else Status.DONE
    except Refusal as refusal:
        complain(lang.refusal(refusal))
        return Status.REFUSED
    except BadFile as bad:
        complain(*bad.lines(lang))
    except BadCall as bad:
        complain(*(lang.word(phrase).strip() for phrase in bad.phrases))
    except BrokenPipeError:
        raise
    except OSError as error:
        complain(lang("cli.system-error", cause=str(error) if error.filename else cause_of(error)))
    except Exception as error:
        if os.environ.get("WARBOARD_DEBUG"):
            raise
        complain(lang("cli.failed", cause=f"{type(error).__name__}: {error}"))
    return Status.BAD_CALL


def _abandon_output() -> None:
    """Without this, Python would try again to flush the output on the way out, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
