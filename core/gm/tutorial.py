"""The tutorial's lessons. They are part of the game, so the current one survives a save."""

from core.model.event_kinds import Kind
from core.model.events import Entry
from core.model.game import Deed, Game
from core.model.phrase import Name, Phrase, say
from core.rules.step import EVERYONE, Step

_LEFT_BEHIND = "tutorial.left-behind"


def has_a_lesson(game: Game) -> bool:
    return game.lessons_done < len(game.lessons)


def current_lesson(game: Game) -> Phrase | None:
    """Return the current lesson with its number. After the last, an empty board says where to go next."""
    if not has_a_lesson(game):
        return say("tutorial.graduated") if game.lessons and not (game.battle or game.zones) else None
    text = Name("", game.lessons[game.lessons_done].text)
    return say("tutorial.lesson", n=game.lessons_done + 1, of=len(game.lessons), text=text)


def waits_for(game: Game, deed: str) -> bool:
    return has_a_lesson(game) and deed in game.lessons[game.lessons_done].until


def teach(step: Step, command: str, *, ends_battle: bool) -> None:
    """Go on to the next lesson, if the current one is waiting for this command."""
    game = step.game
    if not has_a_lesson(game):
        return
    left = game.lessons[game.lessons_done :]
    as_a_crowd = any(event.kind is Kind.CROWD_TALLY for event in step.events)
    if not left[0].until or waits_for(game, command) or (as_a_crowd and waits_for(game, Deed.CROWD)):
        next_lesson(step)
    elif ends_battle and (n := next((n for n, each in enumerate(left) if command in each.until), 0)):
        game.lessons_done += n
        step.tell(_LEFT_BEHIND, to=EVERYONE)
        next_lesson(step)


def next_lesson(step: Step, *, skipped: bool = False) -> None:
    game = step.game
    game.lessons_done += 1
    done = "tutorial.skipped" if skipped else "tutorial.learnt"
    key = done if has_a_lesson(game) else "tutorial.graduated"
    step.tell(key, to=EVERYONE, n=game.lessons_done, of=len(game.lessons))


def jumps_lessons(entry: Entry) -> bool:
    """Say whether a step moved the lessons on or back without teaching them, so that undo must move them too."""
    return "lessons_done" in entry.command or any(each.says and each.says.key == _LEFT_BEHIND for each in entry.events)
