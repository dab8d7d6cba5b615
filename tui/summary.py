"""What the prompt says while nothing is being asked: what is under the cursor, and what comes next."""

from core.commands import foresee
from core.model.cell import Cell
from core.model.phrase import Name, Phrase, say
from core.views.shapes import View
from tui.draw.lines import dot, joined, phrase_line
from tui.draw.picture import Line
from tui.offers import Offers
from tui.state import Board


def summary(board: Board, offers: Offers) -> list[Line]:
    view, key = board.view, board.selected or ""
    if board.scale == "war":
        outlook = board.preview.says or _next_round(board, key)
        parts = [outlook] if outlook else [_squad(view, key) if key else [], _zone(view, str(board.cursor))]
    else:
        parts = [_figure(view, key) if key else [], _ground(board, offers)]
    return [joined([phrase_line(each, view, board.look) for each in phrases], dot(board.look)) for phrases in parts]


def _squad(view: View, key: str) -> list[Phrase]:
    squad = view.squads[key]
    troops = [say("board.troops", n=n, kind=view.troops[kind].name) for kind, n in squad.troops.items()]
    return [
        say("board.squad", squad=Name(key, squad.name, squad.side), status=say(f"status.{squad.status}")),
        say("board.strength", n=squad.fighting_strength),
        say("board.pace", left=squad.pace_left, pace=squad.pace),
        say("board.list", items=troops),
    ]


def _next_round(board: Board, key: str) -> list[Phrase]:
    fighting = key and board.view.squads[key].status == "fighting" and board.view.squads[key].zone == board.cursor
    return foresee.preview(board.game, f"round {key}").says if fighting else []


def _zone(view: View, key: str) -> list[Phrase]:
    if not (zone := view.zones.get(key)):
        return []
    held = zone.control and Name(zone.control, view.sides[zone.control].name, zone.control)
    facts = [
        say("board.list", items=[zone.name]),
        held and say("board.held", side=held),
        zone.defence and say("board.defence", n=zone.defence),
        zone.numbers_cap is not None and say("board.cap", n=zone.numbers_cap),
        zone.fortified and say("sign.fortified"),
        zone.text and say("board.list", items=[" ".join(zone.text.split())]),
    ]
    return [fact for fact in facts if isinstance(fact, Phrase)]


def _figure(view: View, key: str) -> list[Phrase]:
    figure = view.figures[key]
    state = figure.status if figure.status != "ok" else "shaken" if figure.shaken else figure.posture
    weapons = [
        say("board.loaded" if each in figure.shots else "board.list", items=[view.weapons[each].name], n=shots)
        for each in figure.weapons
        for shots in [figure.shots.get(each, 0)]
    ]
    return [
        say("board.squad", squad=Name(key, figure.name, figure.side), status=say(f"status.{state}")),
        *([say("board.wounds", n=figure.wounds)] if figure.wounds else []),
        say("board.pace", left=figure.pace_left, pace=figure.pace),
        say("board.list", items=weapons),
    ]


def _ground(board: Board, offers: Offers) -> list[Phrase]:
    battle, cell = board.view.battle, board.cursor
    if not battle or not isinstance(cell, Cell):
        return []
    mark = battle.heights[cell.y][cell.x]
    thing = {"#": "wall", "+": "door", "/": "open-door"}.get(mark)
    ground = say(f"sign.{thing}") if thing else say("board.level", n=int(mark) if mark.isdigit() else 0)
    facts = [say("board.cell", cell=cell, ground=ground), *[say("sign.rough")] * (str(cell) in battle.rough)]
    keys = {action.id: action.keys[0] for action in offers.actions if action.keys}
    if not battle.round and "start" in keys:
        facts.append(say("board.not-started", key=keys["start"]))
    elif battle.side and "next" in keys:
        waiting = sum(figure.can_act for figure in board.view.figures.values())
        facts.append(say("board.yet-to-act" if waiting else "board.all-acted", n=waiting, key=keys["next"]))
    return facts
