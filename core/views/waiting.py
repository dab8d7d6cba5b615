"""What is open in this turn. A seat is told only of pieces that are in its view, and only of its own side's orders."""

from collections.abc import Container, Iterator, Mapping
from contextlib import suppress

from core.commands.parse import parse
from core.forecast.war.warnings import TurnWarning
from core.model.errors import Refusal
from core.model.game import Game
from core.model.phrase import Name, say
from core.model.players import Proposal
from core.model.save import Question
from core.model.seats import called, seats
from core.rules.characters.character import Character
from core.rules.grid.care.aid import FAILING
from core.rules.war.campaign.craft import has_marched_or_fought, work_of
from core.rules.war.campaign.digest import shortened
from core.rules.war.knowledge.scouting import zones_tried
from core.views.fog import Fog
from core.views.headlines.crowds import roll_call
from core.views.powers import lapsing
from core.views.view_types import FigureView, SquadView, View, Waiting

_PLAIN_TO_SEE = ("soak", "unshake", "dive")


def waiting(game: Game, shown: View, ours: Container[str], warnings: list[TurnWarning]) -> list[Waiting]:
    """List what waits for one who commands the sides in `ours`. The war stands still while a battle is on."""
    in_battle = shown.battle and not shown.battle.over
    return [
        *_question(shown),
        *_orders(game, ours),
        *_in_peril(game, shown, "bleeding"),
        *_in_peril(game, shown, "failing"),
        *(lapsing(game, ours) if in_battle else ()),
        *(_to_act(shown) if in_battle else _war(game, shown, ours, warnings)),
    ]


def knows_of(fog: Fog, question: Question) -> bool:
    """A side knows of another's question only if anyone who sees the piece would expect it."""
    known = fog.game
    at_war = not known.battle or (known.battle.over and known.skirmishes)
    in_sight = any(key in known.figures or (at_war and key in known.heroes) for key in question.pieces)
    return question.side in fog.ours or (question.kind in _PLAIN_TO_SEE and in_sight)


def _question(shown: View) -> Iterator[Waiting]:
    if asked := shown.question:
        pieces = [asked.who] if asked.who in shown.squads or asked.who in shown.figures else []
        pieces += [key for key, squad in shown.squads.items() if asked.who in squad.heroes]
        yield Waiting(kind="question", says=say("waits.question", text=asked.text), pieces=pieces)


def _proposals(game: Game, ours: Container[str]) -> list[Proposal]:
    if not (game.save and game.save.proposals):
        return []
    team = {key for key, seat in seats(game).items() if seat.side in ours}
    return [each for each in game.save.proposals if each.seat in team]


def _orders(game: Game, ours: Container[str]) -> Iterator[Waiting]:
    if givers := [each.seat for each in _proposals(game, ours)]:
        names = [called(game, seat) for seat in dict.fromkeys(givers)]
        says = say("waits.orders", n=len(givers), seats=shortened(names))
        yield Waiting(kind="orders", says=says, count=len(givers))


def _ordered(game: Game, ours: Container[str]) -> set[str]:
    """Find the pieces whose orders wait for the GM.

    Only the word for the actor is read, so that what has become of an unseen target changes nothing.
    """
    found = set[str]()
    for proposal in _proposals(game, ours):
        with suppress(Refusal):
            order = parse(proposal.line)
            for part in order.parts or [order]:
                words = (each.word for each in part.given if each.param is part.command.actor)
                found.update(key for word in words for key in word.split(","))
    return found


def _in_peril(game: Game, shown: View, kind: str) -> Iterator[Waiting]:
    """A machine is failing where others are bleeding (M2). A hero who has no figure is found with his squad."""

    def counts(hero: str | None, status: str) -> bool:
        if status not in FAILING:
            return False
        sheet = game.heroes.get(hero or "")
        return kind == ("failing" if sheet and Character(game, sheet).grants("machine") else "bleeding")

    figures = [key for key, figure in shown.figures.items() if counts(figure.hero, figure.status)]
    fielded = {figure.hero for figure in shown.figures.values()}
    heroes = {
        hero: key
        for key, squad in shown.squads.items()
        for hero in squad.heroes
        if hero in shown.heroes and hero not in fielded and counts(hero, shown.heroes[hero].status)
    }
    names = _names(figures, shown.figures)
    names += [Name(hero, shown.heroes[hero].name, shown.squads[key].side) for hero, key in heroes.items()]
    if names:
        says = say(f"waits.{kind}", who=shortened(names))
        yield Waiting(kind=kind, says=says, count=len(names), pieces=[*figures, *heroes.values()])


def _to_act(shown: View) -> Iterator[Waiting]:
    if figures := [key for key, figure in shown.figures.items() if figure.can_act]:
        says = say("waits.to-act", who=shortened(roll_call(_names(figures, shown.figures))))
        yield Waiting(kind="to-act", says=says, pieces=figures)


def _war(game: Game, shown: View, ours: Container[str], warnings: list[TurnWarning]) -> Iterator[Waiting]:
    for each in game.skirmishes:
        squads = [key for key in (each.attacker, each.defender) if key in shown.squads]
        if len(squads) == 2 and each.last_round != game.turn:
            attacker, defender = _names(squads, shown.squads)
            lead = next((key for key in squads if shown.squads[key].side in ours), each.attacker)
            yield Waiting(kind="round", says=say("waits.round", attacker=attacker, defender=defender), pieces=[lead])
    ordered = _ordered(game, ours)
    unordered = {key: squad for key, squad in shown.squads.items() if squad.side in ours and key not in ordered}
    if idle := [key for key, squad in unordered.items() if _is_idle(game, key, squad)]:
        yield Waiting(kind="idle", says=say("waits.idle", who=shortened(_names(idle, shown.squads))), pieces=idle)
    for kind, says, about in warnings:
        yield Waiting(kind=kind, says=says, pieces=[*about])


def _is_idle(game: Game, key: str, shown: SquadView) -> bool:
    """Sleep, work and hiding are orders that last from turn to turn."""
    squad = game.squads[key]
    busy = has_marched_or_fought(squad) or zones_tried(game, squad) or work_of(squad) or squad.hiding
    return shown.status == "ready" and shown.can_act and not busy


def _names(keys: list[str], pieces: Mapping[str, SquadView | FigureView]) -> list[Name]:
    return [Name(key, pieces[key].name, pieces[key].side) for key in keys]
