"""What happened, for a post: a few headlines to open it, and the dice behind them to close it."""

import re
from typing import NamedTuple

from rich.segment import Segment

from core.language.events import event_phrase, result_phrase, roll_head, roll_terms
from core.language.language import TONES, Language
from core.model.event_kinds import TALK, Kind
from core.model.phrase import Atom, Phrase, say, with_atoms
from core.views.actions import Action, actions_of
from core.views.headlines.action import headline
from core.views.headlines.passages import Passage
from tui.draw.lines import words
from tui.draw.picture import Appearance, Line
from tui.export.blocks import Block, Heading, Items, Paragraph, Spoiler
from tui.export.news import News

FEW = 12  # headlines that open a post
SPARE = 3  # So few more are not worth hiding.
RUN = 140  # characters, in which several actions of one piece may share a line

_RULE = re.compile(r" \([A-Z]\d+\)")
_DIVIDERS = (Kind.EVENING, Kind.WAR_TURN, Kind.SIDE_TURN)
_WEIGHTY = (Kind.SPEECH, Kind.BATTLE_ENDED, Kind.FIELD_HELD, Kind.RETREAT, Kind.ELIMINATED, Kind.UPSHOT, Kind.WEAKENED)
_VERDICTS = (Kind.SHAKEN, Kind.WOUNDING, Kind.UNHARMED, Kind.ROUND_WON, Kind.TIE, Kind.LOSSES)
"""These say what a roll was set against, when the roll itself cannot."""


class Story(NamedTuple):
    opening: list[Block]
    spoiler: list[Block]


def story(news: News, side: str | None, look: Appearance) -> Story:
    """A headline that the opening has no room for stands among the dice, so nothing goes untold."""
    lang = look.lang
    told = _run_together([passage for passage in news.passages if not _is_bare_card(passage)], lang)
    lines = [n for n, passage in enumerate(told) if not _is_divider(passage)]
    corrected = lines[:1] if news.corrects else []
    lines.sort(key=lambda n: (n in corrected, _weight(told[n], side, lang), n))
    left_out = set(lines[:-FEW] if len(lines) > FEW + SPARE else ())
    shown, hidden = [], []
    for n, passage in enumerate(told):
        line = [] if _is_divider(passage) else [_line(passage.headline, lang)]
        shown.append((passage, [] if n in left_out else line))
        hidden.append((passage, (line if n in left_out else []) + _dice(passage, lang)))

    opening: list[Block] = [Heading(words(lang("export.events"), look)), *_correction(news, lang)]
    for divider, under in _by_turn(shown):
        opening += [Heading(_line(divider, lang), 3), Items(under)] if divider else [Items(under)]
    if left_out:
        opening.append(Paragraph(words(lang("export.more-below", n=len(left_out)), look)))
    elif not lines and not news.corrects:
        opening.append(Items([_line(it.headline, lang) for it in told[-FEW:]]) if told else _nothing(look))

    rolls: list[Line] = []
    for divider, under in _by_turn(hidden):
        rolls += [_line(say("export.divider", words=divider), lang), *under] if divider else under
    title = words(lang("export.dice-and-more" if left_out else "export.dice"), look)
    return Story(opening, [Spoiler(title, rolls)] if rolls else [])


def _nothing(look: Appearance) -> Paragraph:
    return Paragraph(words(look.lang("export.no-events"), look))


def _correction(news: News, lang: Language) -> list[Block]:
    last = news.stands and headline(Action([news.stands]))
    says = say("export.corrects-after", event=last) if last else say("export.corrects")
    return [Paragraph(_line(says, lang))] if news.corrects else []


def _by_turn(told: list[tuple[Passage, list[Line]]]) -> list[tuple[Phrase | None, list[Line]]]:
    """Gather the lines under the heading of their turn, and drop a turn that has none."""
    turns: list[tuple[Phrase | None, list[Line]]] = [(None, [])]
    for passage, lines in told:
        if _is_divider(passage):
            turns.append((passage.headline, []))
        turns[-1][1].extend(lines)
    return [(divider, lines) for divider, lines in turns if lines]


def _run_together(told: list[Passage], lang: Language) -> list[Passage]:
    """Tell in one line what a piece did in a row, although it took several orders."""
    runs: list[list[Passage]] = []
    for passage in told:
        goes_on = runs and (actor := _actor(passage)) and actor == _actor(runs[-1][-1])
        if goes_on and sum(len(lang.word(each.headline)) for each in (*runs[-1], passage)) <= RUN:
            runs[-1].append(passage)
        else:
            runs.append([passage])
    return [
        Passage(
            say("headline.clauses", clauses=[it.headline for it in run]), [event for it in run for event in it.events]
        )
        if run[1:]
        else run[0]
        for run in runs
    ]


def _actor(passage: Passage) -> str | None:
    """Talk and the deal are nobody's action, and keep their own lines."""
    if passage.form != "action" or any(event.kind in (*TALK, Kind.CARD_DEALT) for event in passage.events):
        return None
    return next((action.subject.id for action in actions_of(passage.events) if action.subject), None)


def _is_bare_card(passage: Passage) -> bool:
    """That a card has come up is no news, since the next line names who acted."""
    return [event.kind for event in passage.events] == [Kind.CARD_UP]


def _is_divider(passage: Passage) -> bool:
    return passage.form == "heading" and passage.events[0].kind in _DIVIDERS


def _weight(passage: Passage, side: str | None, lang: Language) -> int:
    """Recaps, talk and a fight's end come first, then harm, then what was rolled for or concerns the reader."""
    if passage.form == "recap" or any(event.kind in _WEIGHTY for event in passage.events):
        return 6
    spans = [*lang.spans(passage.headline)]
    roles = {span.role for span in spans}
    harm = 3 if "bad" in roles else bool(roles & {"good", "warning"})
    return harm + any(event.roll for event in passage.events) + any(span.side == side for span in spans)


def _dice(passage: Passage, lang: Language) -> list[Line]:
    """One roller's rolls in an action share a line, and he is named once."""
    lines: list[list[Atom]] = []
    for action in actions_of(passage.events):
        roller = None
        for event in action.events:
            if roll := event.roll:
                head = roll_head(roll)
                if roller != (roll.who, roll.by):
                    lines.append([])
                elif not roll.reroll:
                    head = say("export.rolls", parts=head.args["what"])
                lines[-1].append(say("roll.line", head=head, terms=[*roll_terms(roll)], result=result_phrase(roll)))
                roller = roll.who, roll.by
            elif roller and event.kind in _VERDICTS:
                lines[-1].append(event_phrase(event))
    return [_line(say("export.rolls", parts=parts), lang) for parts in lines]


def _line(phrase: Phrase, lang: Language) -> Line:
    """A rule's id is taken out of the catalogue's own words, and never out of a user's."""
    spans = lang.spans(_without_rules(phrase))
    return [Segment(_RULE.sub("", span.text) if span.role in ("", *TONES) else span.text) for span in spans]


def _without_rules(phrase: Phrase) -> Phrase:
    def atom(each: Atom) -> Atom:
        return _without_rules(each) if isinstance(each, Phrase) else each

    return with_atoms(Phrase("export.modifier" if phrase.key == "roll.modifier" else phrase.key, phrase.args), atom)
