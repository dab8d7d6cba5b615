"""The log unfolded: each command with every event and rule, and the page that explains an action to the last die."""

import re
from collections.abc import Iterable

from rich.cells import cell_len

from core.language.events import event_phrase, result_phrase, roll_head, roll_terms
from core.language.language import Language
from core.model.event_kinds import TALK, Kind
from core.model.events import Entry, Event, Roll
from core.model.phrase import Name, names_in, say
from core.views.headlines.passages import Passage
from core.views.view_types import View
from tui.draw.dice import terms_of
from tui.draw.lines import blank, crop, flow, glyph, phrase_line, width_of, words, wrap
from tui.draw.picture import Appearance, Line

INDENT = 2
RULE_COLUMN = 4
NARROWEST = 16  # below this the rule follows the words, and has no column


def command_lines(entry: Entry, view: View, look: Appearance, width: int) -> list[Line]:
    """Talk gets none, since it says who and what by itself."""
    if not entry.command or entry.kind in TALK:
        return []
    name = view.sides[entry.seat].name if entry.seat in view.sides else entry.seat
    who = words(f" {name}:", look, "accent") if entry.seat not in ("", "gm") else []
    told = (name for event in entry.events if event.says for name in names_in(event.says))
    line = line_as_read(entry.command, view, look.lang, told)
    return wrap(glyph("prompt", look, "accent") + who + words(f" {line}", look, "muted"), width, INDENT)


def line_as_read(line: str, view: View, lang: Language, told: Iterable[Name] = ()) -> str:
    """Translate an order word by word, with the names in a view, or else as they were `told` of pieces now gone."""
    if lang.code == "en":
        return line
    gone = {name.id: lang.pick(name.words) for name in told}

    def word(found: re.Match[str]) -> str:
        tables = (view.figures, view.squads, view.heroes, view.zones, view.troops, view.weapons, view.sides)
        if named := next((table[found[0]].name for table in tables if found[0] in table), gone.get(found[0])):
            return f"«{named}»" if " " in named else named
        begins = line[: found.start()].rstrip()[-1:] in ("", ";")
        return lang.own_word(found[0], "command") if begins else lang.own_word(found[0])

    return re.sub(r"[\w-]+", word, line)


def event_lines(event: Event, view: View, look: Appearance, width: int) -> list[Line]:
    mark = [phrase_line(say("fiat.secret-mark"), view, look, "warning")] if event.facts.get("secret") else []
    if not event.roll:
        role = "muted" if event.kind is Kind.AUTO_ORDER else "text"  # as quiet as a command, since it is one
        return _ruled([*mark, phrase_line(event_phrase(event), view, look, role)], event.rule, look, width)
    roll = event.roll
    head = phrase_line(roll_head(roll), view, look)
    terms = [phrase_line(term, view, look, "muted") for term in roll_terms(roll)]
    return _ruled([*mark, head, *terms, _result(roll, view, look)], event.rule, look, width)


def explanation(passage: Passage, view: View, look: Appearance, width: int) -> list[Line]:
    """Give the headline, each event with a roll term by term, and then the text of each rule that they cite."""
    lines, rules = [*wrap(phrase_line(passage.headline, view, look, "title"), width), []], []
    for event in passage.events:
        rules.append(event.rule)
        if roll := event.roll:
            lines += [[]] * bool(lines[-1]) + _sum(roll, event.rule, view, look, width) + [[]]
            rules += [modifier.rule for modifier in roll.modifiers] + [roll.critical_rule] * roll.failed_critically
        else:
            lines += event_lines(event, view, look, width)
    for rule in dict.fromkeys(rules):
        if look.lang.has(f"rule.{rule}"):
            text = words(look.lang.rule_id(rule), look, "key") + words(f" {look.lang(f'rule.{rule}')}", look)
            lines += [[]] * bool(lines[-1]) + wrap(text, width)
    return lines


def _result(roll: Roll, view: View, look: Appearance) -> Line:
    outcome = "good" if roll.succeeded else "bad"
    return phrase_line(result_phrase(roll), view, look, "text" if roll.target is None else outcome)


def _ruled(parts: list[Line], rule: str, look: Appearance, width: int, indent: int = INDENT) -> list[Line]:
    """Keep the parts whole where they can be, and put the rule's id at the right edge of the first line."""
    rule = look.lang.rule_id(rule)
    cited = words(rule, look, "muted")
    room = width - max(RULE_COLUMN, cell_len(rule) + 1)
    if room < NARROWEST:
        return flow([*parts, cited], width, 1)
    first, *rest = flow(parts, room, indent, blank(2))
    return [first + blank(width - width_of(first + cited)) + cited, *rest]


def _sum(roll: Roll, rule: str, view: View, look: Appearance, width: int) -> list[Line]:
    terms = [*terms_of(roll, look)]
    column = max(3, *(width_of(value) for value, _, _ in terms))
    lines = _ruled([phrase_line(roll_head(roll), view, look, "title")], rule, look, width)
    for value, why, cited in terms:
        first, *rest = _ruled(
            [phrase_line(why, view, look, "text" if value else "muted")], cited, look, width - column - 2, 0
        )
        lines.append(blank(column - width_of(value)) + value + blank(2) + first)
        lines += [blank(column + 2) + line for line in rest]
    lines.append(words(look.theme.glyph("lines")[2] * width, look, "faint"))
    return [crop(line, 0, width) for line in lines] + wrap(_result(roll, view, look), width, INDENT)
