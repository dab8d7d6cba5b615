"""The roster of squads."""

from rich.segment import Segment

from core.model.phrase import Name, say
from core.views.shapes import SquadView, View
from tui.draw.lines import blank, glyph, joined, phrase_line, shorten, styled, words
from tui.draw.memo import per_view
from tui.draw.picture import Line, Look, Marks, Picture, Window
from tui.draw.roster import Column, Group, Roster, Row, draw_roster, roster_extent, side_heading
from tui.draw.scroll import notice
from tui.draw.sides import side_styles
from tui.draw.zonebox import GONE, state_sign

MOST_TOKENS_DRAWN = 12
LONGEST_ZONE = 16
LINES = {"front": "draw.front", "second": "draw.second", "support": "draw.support"}


def squads_extent(view: View, look: Look) -> tuple[int, int]:
    return roster_extent(_roster(view, look), all_details=True) if view.squads else (0, 0)


def draw_squads(view: View, marks: Marks, look: Look, window: Window) -> Picture:
    if not view.squads:
        return notice(look.lang("draw.no-squads"), look, window)
    return draw_roster(_roster(view, look), marks, window)


@per_view
def _roster(view: View, look: Look) -> Roster:
    lang = look.lang
    columns = [
        Column(lang("draw.strength"), 7, right=True),
        Column(lang("draw.tokens"), 6),
        Column(lang("draw.fatigue"), 5, right=True),
        Column(lang("draw.hunger"), 4, right=True),
        Column(lang("draw.pace"), 3, right=True),
        Column(lang("draw.state"), 2, plain=True),
        Column(lang("draw.zone"), 1, plain=True),
    ]
    groups = []
    for side in view.sides:
        if rows := [_row(key, squad, view, look) for key, squad in view.squads.items() if squad.side == side]:
            groups.append(Group(side_heading(side, _side_notes(side, view, look), view, look), rows))
    return Roster(columns, groups, look)


def _side_notes(side: str, view: View, look: Look) -> list[Line]:
    keys = [zone.control for zone in view.zones.values() if zone.key]
    notes = [say("draw.key-zones", mark=look.theme.glyph("key"), n=keys.count(side), of=len(keys))] if keys else []
    if reserve := view.sides[side].reserve:
        notes.append(say("draw.reserve", n=reserve))
    return [phrase_line(note, view, look, "muted") for note in notes]


def _row(key: str, squad: SquadView, view: View, look: Look) -> Row:
    theme = look.theme
    name = [Segment(theme.spell(squad.name), side_styles(view, theme)[squad.side])]
    if squad.status in GONE:
        name = glyph("down", look, "muted") + blank(1) + styled(name, theme.style("down"))
        return Row(key, name, [[], [], [], [], [], _state(squad, look), []], _details(squad, view, look))
    sign = state_sign(squad.status, look) or glyph("ready", look, "accent", squad.can_act) or blank(1)
    cells = [
        words(str(squad.strength), look, "total"),
        _tokens(squad, view, look),
        _gauge(squad.fatigue, view.fatigue_limit, view.fatigue_limit + 1, look),
        _gauge(squad.hunger, view.hunger_limit, view.hunger_limit, look, rising=not squad.supplied),
        words(f"{squad.pace_left}/{squad.pace}", look, "text" if squad.pace_left else "muted"),
        _state(squad, look),
        shorten(words(view.zones[squad.zone].name, look, "muted"), LONGEST_ZONE, theme.glyph("ellipsis")),
    ]
    return Row(key, sign + blank(1) + name, cells, _details(squad, view, look))


def _tokens(squad: SquadView, view: View, look: Look) -> Line:
    """Those lost to fatigue and hunger are hollow (W4)."""
    lost = min(squad.tokens_lost, squad.tokens)
    style = side_styles(view, look.theme)[squad.side]

    def heap(name: str, count: int) -> Line:
        if count and squad.tokens > MOST_TOKENS_DRAWN:
            return words(f"{count}{look.theme.glyph(name)}", look, "warning")
        return glyph(name, look, "warning", count)

    return styled(heap("token", squad.tokens - lost), style) + heap("lost-token", lost)


def _gauge(value: int, limit: int, hurts_at: int, look: Look, *, rising: bool = False) -> Line:
    if not value and not rising:
        return glyph("none", look, "faint")
    role = "bad" if value >= hurts_at else "warning" if rising or value >= limit - 1 else "text"
    return words(str(value), look, role) + words(f"/{limit}", look, "muted")


def _state(squad: SquadView, look: Look) -> Line:
    states = []
    if squad.status != "ready":
        states.append(
            words(look.lang(f"status.{squad.status}"), look, "bad" if squad.status == "fighting" else "muted")
        )
    if not squad.supplied and squad.status not in GONE:
        states.append(words(look.lang("draw.cut-off"), look, "warning"))
    return joined(states, words(", ", look, "muted"))


def _details(squad: SquadView, view: View, look: Look) -> list[Line]:
    def count(heading: str, troops: dict[str, int], role: str = "muted") -> Line:
        kinds = [say("draw.troops", name=view.troops[kind].name, n=n) for kind, n in troops.items() if n]
        listed = joined((phrase_line(kind, view, look, "muted") for kind in kinds), words(", ", look, "muted"))
        return words(f"{look.lang(heading)} ", look, role) + listed if listed else []

    details = [
        count(heading, {kind: n for kind, n in squad.troops.items() if view.troops[kind].line == line})
        for line, heading in LINES.items()
    ]
    details += [_hero(hero, squad, view, look) for hero in squad.heroes]
    details += [count("draw.fallen", squad.fallen, "warning"), count("draw.dead", squad.dead)]
    if squad.fighting_strength != squad.strength:
        details.append(phrase_line(say("draw.fights-as", n=squad.fighting_strength), view, look, "warning"))
    if squad.token_worth:
        details.append(phrase_line(say("draw.token-worth", n=squad.token_worth), view, look, "muted"))
    return details


def _hero(key: str, squad: SquadView, view: View, look: Look) -> Line:
    hero = view.heroes[key]
    phrase = say("draw.hero", name=Name(key, hero.name, squad.side), n=hero.bennies)
    return phrase_line(
        say("draw.hero-hurt", hero=phrase, n=hero.wounds) if hero.wounds else phrase, view, look, "muted"
    )
