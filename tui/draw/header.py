"""The board's top line: whose turn it is, and what is open."""

from collections import Counter
from collections.abc import Iterator, Sequence

from core.model.phrase import Name, Phrase, say
from core.views.view_types import BattleView, View
from tui.draw.lines import blank, fit, glyph, joined, phrase_line, shorten, styled, width_of, words
from tui.draw.memo import per_view
from tui.draw.picture import Appearance, Line
from tui.draw.sides import side_letters, side_name, token
from tui.draw.theme import BOLD
from tui.draw.turns import turn_names, turns_of

Part = dict[int, Line]
"""A part of the header has a form for each squeeze from which it changes. A narrow header is squeezed until it fits."""

NO_ASIDES, TIGHTEST = 3, 10
SHORT_TITLE, SHORT_SIDE = 16, 10
_PRESSING = ("question", "orders", "bleeding", "failing", "lapsing", "round")
_BY_THE_CHIPS = ("to-act", "idle")


def draw_header(
    view: View,
    look: Appearance,
    width: int,
    status: Sequence[Line] = (),
    asides: Sequence[Line] = (),
    *,
    whose_eyes: bool = True,
) -> Line:
    """`status` and `asides` stand on the right. The asides soon give way, and the status never does."""
    turn, waits = _parts(view, look, whose_eyes)
    told = [*waits, *({0: each} for each in status), *({0: each, NO_ASIDES: []} for each in asides)]
    for squeeze in range(TIGHTEST + 1):
        gap = blank(3 if squeeze < 1 else 2 if squeeze < 8 else 1)
        left, right = (joined((_form(part, squeeze) for part in parts), gap) for parts in (turn, told))
        if width_of(left) + width_of(right) + (4 if right else 1) <= width:
            break
    # The squeeze that took the asides away may have left room for some of them.
    for aside in asides if squeeze >= NO_ASIDES else ():
        if width_of(left) + width_of(fuller := joined([right, aside], gap)) + 4 <= width:
            right = fuller
    ellipsis = look.theme.glyph("ellipsis")
    right = shorten(blank(2) + right + blank(1), width * 2 // 3, ellipsis) if right else []
    return fit(blank(1) + left, width - width_of(right), ellipsis) + right


def _form(part: Part, squeeze: int) -> Line:
    return part[max(each for each in part if each <= squeeze)]


@per_view
def _parts(view: View, look: Appearance, whose_eyes: bool) -> tuple[list[Part], list[Part]]:
    title = words(view.title, look, "key")
    turn = [{0: title, 4: shorten(title, SHORT_TITLE, look.theme.glyph("ellipsis")), 5: []}]
    if view.seen_as and whose_eyes:
        letter = side_letters(view).get(view.seen_as)
        turn.append({0: phrase_line(_seen_as(view), view, look), 2: words(f"[{letter}]" if letter else "", look)})
    at_war = not view.battle or (view.battle.over and view.has_war)
    if view.has_war:
        day = phrase_line(say("draw.war-time", day=view.day, turn=view.turn), view, look)
        turn.append(
            {0: day, 6: words(look.lang("counted.war-turn", turn=view.turn), look)} if at_war else {0: day, 2: []}
        )
    if view.winners:
        turn.append({0: phrase_line(_victory(view), view, look, "key")})
    if battle := _battle_of_note(view):
        turn += _battle_turn(view, battle, look)
    if at_war and not view.winners:
        turn += _war_turn(view, look)
    return turn, [*_open(view, look)]


def _battle_turn(view: View, battle: BattleView, look: Appearance) -> Iterator[Part]:
    if battle.up is not None:
        yield from _card_turn(view, battle, look)
        return
    if battle.over or not (battle.round and battle.side):
        yield {0: phrase_line(_battle_time(view, battle), view, look)}
        if battle.frozen:
            yield {0: words(f" {look.lang('walk.frozen')} ", look, "ping")}
        elif not (battle.sight or view.zones):
            yield {0: words(look.lang("walk.free-time"), look, "muted"), 3: []}
        return
    yield {0: words(look.lang("counted.round-number", n=battle.round), look), 9: []}
    count = _left_to_act(view, look)
    chip, short = (_chip(name, battle.side, view, look) for name in _names(view, battle.side, look))
    yield {0: chip + blank(1) + count, TIGHTEST: short + blank(1) + count}
    if battle.next_side and battle.next_side != battle.side:
        yield {0: phrase_line(say("counted.then", side=side_name(view, battle.next_side)), view, look, "muted"), 6: []}


def _card_turn(view: View, battle: BattleView, look: Appearance) -> Iterator[Part]:
    """The row of cards has the order, but may have room only for labels."""
    yield {0: words(look.lang("counted.round-number", n=battle.round), look)}
    if not (battle.side and (who := who_is_up(view))):
        yield {0: words(look.lang("strip.unseen-up") if view.seen_as else "", look, "muted")}
        return
    yield {0: phrase_line(say("strip.turn", who=who), view, look), TIGHTEST: []}
    if len(battle.up or ()) > 1:
        yield {0: _left_to_act(view, look), 8: []}
    if coming := [turn for turn in turns_of(view) if turn.state in ("interrupted", "waiting")]:
        yield {0: phrase_line(say("counted.then", side=turn_names(coming[0], view)), view, look, "muted"), 4: []}


def _left_to_act(view: View, look: Appearance) -> Line:
    left = sum(figure.can_act for figure in view.figures.values())
    return words(look.lang("counted.to-act", n=left) if left else look.lang("counted.all-acted"), look, "total")


def who_is_up(view: View) -> list[Name]:
    return [name for turn in turns_of(view) if turn.state == "up" for name in turn_names(turn, view)]


def _war_turn(view: View, look: Appearance) -> Iterator[Part]:
    """All sides play a war's turn at once. A seat has a chip for its own, and spectators are told so."""
    if view.seen_as and view.seen_as not in view.sides:
        yield {0: words(look.lang("counted.all-sides"), look, "total"), 5: []}
    idle = Counter(view.squads[key].side for each in view.waiting if each.kind == "idle" for key in each.pieces)
    fielded = {squad.side for squad in view.squads.values()}
    for side in view.sides:
        if side in fielded and view.seen_as in (None, side):
            count = look.lang("counted.to-order", n=idle[side]) if idle[side] else look.lang("counted.all-ordered")
            told = blank(1) + words(count, look, "total" if idle[side] else "muted")
            chip = _chip(view.sides[side].name, side, view, look)
            letter = _chip(side_letters(view)[side], side, view, look)
            sign = glyph("ready" if idle[side] else "met", look, "accent")
            briefest = blank(1) + sign + words(str(idle[side] or ""), look, "total")
            brief = told if idle[side] else briefest
            yield {0: chip + told, 2: chip + brief, 7: letter + brief, 9: letter + briefest}


def _open(view: View, look: Appearance) -> Iterator[Part]:
    """Count what waits, but for what the chips count. At the tightest, only the most pressing is left."""
    counts = Counter[str]()
    for each in view.waiting:
        if each.kind not in _BY_THE_CHIPS:
            counts[each.kind if each.kind in _PRESSING else "warnings"] += each.count
    for place, (kind, n) in enumerate(counts.items()):
        text = words(look.lang(f"counted.{kind}", n=n), look, "bad" if kind in ("bleeding", "failing") else "key")
        if kind == "warnings":
            brief = glyph("warning", look, "key") + words(str(n), look, "warning")
            yield {0: words(look.lang("counted.warnings", n=n), look, "warning"), 5: brief, TIGHTEST: []}
        else:
            yield {0: text, 8: []} if place else {0: text}


def _names(view: View, side: str, look: Appearance) -> tuple[str, str]:
    name = view.sides[side].name
    return name, name if len(name) <= SHORT_SIDE else name[: SHORT_SIDE - 1] + look.theme.glyph("ellipsis")


def _chip(text: str, side: str, view: View, look: Appearance) -> Line:
    return styled(token(f" {text} ", side, view, look), BOLD)


def header_news(view: View, look: Appearance) -> list[Line]:
    """Say in words, for a post, whose eyes it is seen with, the time of the war and of the battle, and who has won."""
    news = [phrase_line(_seen_as(view), view, look, "key")] if view.seen_as else []
    if view.has_war:
        news.append(phrase_line(say("draw.war-time", day=view.day, turn=view.turn), view, look))
    if view.winners:
        news.append(phrase_line(_victory(view), view, look, "key"))
    if battle := _battle_of_note(view):
        news.append(phrase_line(_battle_time(view, battle), view, look))
    return news


def _battle_of_note(view: View) -> BattleView | None:
    """A finished battle may lie on the grid for many turns of a war, and is no longer news."""
    battle = view.battle
    return None if battle and battle.over and (view.winners or (view.has_war and not battle.sight)) else battle


def _seen_as(view: View) -> Phrase:
    return say(
        "draw.seen-as", who=side_name(view, view.seen_as) if view.seen_as in view.sides else say("draw.everyone")
    )


def _victory(view: View) -> Phrase:
    return say("draw.winners", sides=[side_name(view, key) for key in view.winners])


def _battle_time(view: View, battle: BattleView) -> Phrase:
    if battle.up is not None:
        who = who_is_up(view)
        return say("strip.round-up", n=battle.round, who=who) if who else say("strip.round-unseen", n=battle.round)
    if battle.sight and (battle.over or not battle.side):
        return say("walk.free-time")
    if battle.over:
        return say("draw.battle-over")
    if battle.round and battle.side:
        return say("draw.round", n=battle.round, side=side_name(view, battle.side))
    return say("draw.before-battle")
