"""The board's top line."""

from core.model.phrase import Name, say
from core.views.shapes import View
from tui.draw.lines import blank, dot, fit, glyph, joined, phrase_line, shorten, width_of, words
from tui.draw.picture import Line, Look

SHORTEST_TITLE = 8


def draw_header(view: View, look: Look, width: int, right: Line) -> Line:
    """The title gives way first, since the time and the state of the save matter more."""
    ellipsis = look.theme.glyph("ellipsis")
    right = shorten(blank(1) + right + blank(1), width * 2 // 3, ellipsis) if right else []
    room = width - width_of(right)
    news = joined(header_news(view, look), dot(look))
    title = words(view.title, look, "key")
    news = joined([news, _warnings(view, look, room - 1 - width_of(title + news + dot(look) * 2))], dot(look))
    spare = room - 1 - width_of(news + dot(look) if news else [])
    title = shorten(title, spare, ellipsis) if spare >= min(SHORTEST_TITLE, width_of(title)) else []
    return fit(blank(1) + joined([title, news], dot(look)), room, ellipsis) + right


def _warnings(view: View, look: Look, room: int) -> Line:
    """What the end of the turn will bring: in full if there is room, and else counted."""
    if not view.warnings or (view.battle and not view.battle.over):
        return []
    sign = glyph("warning", look, "key") + blank(1)
    whole = joined([sign + words(text, look, "warning") for text in view.warnings], dot(look))
    if width_of(whole) <= room:
        return whole
    return sign + words(look.lang("prospect.count", n=len(view.warnings)), look, "warning")


def header_news(view: View, look: Look) -> list[Line]:
    def side(key: str) -> Name:
        return Name(key, view.sides[key].name, key)

    news = [say("draw.war-time", day=view.day, turn=view.turn)] if view.zones else []
    if battle := view.battle:
        if battle.over:
            news.append(say("draw.battle-over"))
        elif battle.round and battle.side:
            news.append(say("draw.round", n=battle.round, side=side(battle.side)))
        else:
            news.append(say("draw.before-battle"))
    lines = [phrase_line(phrase, view, look) for phrase in news]
    if view.seen_as:
        who = side(view.seen_as) if view.seen_as in view.sides else say("draw.everyone")
        lines.insert(0, phrase_line(say("draw.seen-as", who=who), view, look, "key"))
    if view.winners:
        lines.append(phrase_line(say("draw.winners", sides=[*map(side, view.winners)]), view, look, "key"))
    return lines
