"""Prepared fire (G17): who comes into a mover's sight, who takes his shot, who is quicker, and the shots."""

from collections.abc import Callable
from functools import cached_property, partial
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from core.language.words import find
from core.model.cell import Cell, cell_named
from core.model.errors import NotUnderstood, is_allowed
from core.model.game import Game, allied
from core.model.grid import Figure, Posture
from core.model.phrase import Phrase, masked, say
from core.rules.characters.character import character, status_of
from core.rules.characters.secrets import bears_a_secret, forget_secret_effects
from core.rules.dice.checks import check
from core.rules.dice.odds import percent
from core.rules.dice.rolls import opposed_total, roll
from core.rules.grid.actions import require_action, take_action
from core.rules.grid.attacking.odds import attack_odds
from core.rules.grid.attacking.plans import Attack, plan_attack
from core.rules.grid.attacking.weapons import longest_range
from core.rules.grid.field import Battlefield, field_of, map_of, parse_field, with_doors_toggled
from core.rules.grid.footprints import Footprint, footprint, gap, nearest_cells
from core.rules.grid.reactions.reacting import has_shot, plan_reaction, react
from core.rules.grid.seeing.ambush import attack_from_ambush, is_hidden_from, known_occupied_cells
from core.rules.grid.seeing.cover import Stance, is_clear
from core.rules.grid.seeing.sight import can_make_out
from core.rules.question_lists import ONLY
from core.rules.step import Step


class Sighting(Struct):
    targets: list[Figure] = []  # The mover may shoot these.
    shooters: list[Figure] = []  # These may shoot the mover.


class SightTracker:
    """This tracks who comes into sight during one move, one change of posture or one use of a door."""

    def __init__(self, game: Game, mover: Figure, *, holds_fire: bool = False) -> None:
        self._game, self._mover, self._holds_fire = game, mover, holds_fire
        # Unless the mover may fire itself, only those who are ready matter, and they are few.
        others = game.figures.values() if game.options.prepared_fire else ()
        side, may_fire = mover.side, not (holds_fire or mover.turn.actions)
        minded = [e for e in others if e.side != side and (may_fire or (not e.turn.actions and e.turn.alert.ready))]
        self.enemies = [each for each in minded if status_of(game, each) == "ok" and not allied(game, side, each.side)]
        self._ranges: dict[str, int] = {}
        self._clear_before: dict[str, bool] = {}
        self._lines_before: dict[tuple[str, str, str, str], tuple[Cell, Cell] | None] = {}

    def look(self) -> Sighting:
        game, mover, alert = self._game, self._mover, self._mover.turn.alert
        if not self.enemies:
            return Sighting()
        ground, own, may_fire = field_of(game), footprint(game, mover), self._may_fire()
        targets, shooters = [], []
        for enemy in self.enemies:
            ours = may_fire and enemy.id not in alert.passed_up
            theirs = enemy.turn.alert.ready and enemy.id not in alert.spared_by and _is_prepared(enemy)
            if not (ours or theirs):
                continue
            cells = footprint(game, enemy)
            away = gap(own, cells)
            ours = ours and away <= self._range_of(mover) and self._is_new(mover, enemy)
            theirs = theirs and away <= self._range_of(enemy) and self._is_new(enemy, mover)
            if not (ours or theirs) or not _any_clear(ground, own, mover.posture, cells, enemy.posture):
                continue
            if ours and has_shot(game, mover, enemy):
                targets.append(enemy)
            if theirs and has_shot(game, enemy, mover):
                shooters.append(enemy)
        if targets and mover.cell in known_occupied_cells(game, mover):  # a shot would end its move on a friend
            targets = []
        return Sighting(targets, shooters)

    def _range_of(self, figure: Figure) -> int:
        if figure.id not in self._ranges:
            self._ranges[figure.id] = longest_range(self._game, figure)
        return self._ranges[figure.id]

    def _may_fire(self) -> bool:
        if self._holds_fire or not self._mover.turn.alert.ready or self._mover.turn.actions:
            return False
        return is_allowed(require_action, self._game, self._mover) and _is_prepared(self._mover)

    def _is_new(self, viewer: Figure, other: Figure) -> bool:
        """Tell whether the other is not in ambush, and was hidden by the ground or the dark when the turn began."""
        if other.hidden:
            return False
        key = viewer.id, other.id, viewer.turn.alert.at or viewer.at, other.turn.alert.at or other.at
        if key not in self._lines_before:
            self._lines_before[key] = self._line_before(viewer, other)
        return not ((line := self._lines_before[key]) and can_make_out(self._game, viewer, line[1], line[0]))

    def _line_before(self, viewer: Figure, other: Figure) -> tuple[Cell, Cell] | None:
        """Give the ends of the line between the two as the turn began, unless the ground blocked it."""
        enemy, eye, mark = other if viewer is self._mover else viewer, _stance_before(viewer), _stance_before(other)
        eyes, marks = footprint(self._game, viewer, eye.cell), footprint(self._game, other, mark.cell)
        if enemy.id not in self._clear_before:
            ground = self._ground_before
            on_the_map = eye.cell in ground and mark.cell in ground
            self._clear_before[enemy.id] = on_the_map and _any_clear(ground, eyes, eye.posture, marks, mark.posture)
        return nearest_cells(eyes, marks) if self._clear_before[enemy.id] else None

    @cached_property
    def _ground_before(self) -> Battlefield:
        doors = [cell_named(name) for figure in self._game.figures.values() for name in figure.turn.alert.doors]
        now = field_of(self._game)
        return parse_field(with_doors_toggled(now, doors), tuple(map_of(self._game).rough)) if doors else now


def _any_clear(field: Battlefield, eyes: Footprint, ours: Posture, marks: Footprint, theirs: Posture) -> bool:
    if len(eyes) == 1 == len(marks):
        return is_clear(field, Stance(eyes[0], ours), Stance(marks[0], theirs))
    return any(is_clear(field, Stance(eye, ours), Stance(mark, theirs)) for eye in eyes for mark in marks)


def _is_prepared(figure: Figure) -> bool:
    turn = figure.turn
    return turn.alert.ready and not (turn.actions or turn.aiming or turn.guard or figure.shaken)


def _stance_before(figure: Figure) -> Stance:
    """Return the figure's stance as the turn began, or its present one if it has joined the battle since."""
    alert = figure.turn.alert
    return Stance(cell_named(alert.at), alert.posture) if alert.at else Stance(figure.cell, figure.posture)


CHOICES = ("yes", "no")
AT = "at"
UNREAD = say("react.ask")
"""This prompt is never shown: the odds are worked out only once it is known who has to be asked."""


class Firers(Struct):
    target: Figure | None  # The mover shoots this one, if it fires.
    shooters: list[Figure]


def who_fires(step: Step, mover: Figure, seen: Sighting) -> Firers:
    """Ask who fires. A figure with an answer or a policy of its own is not asked, and an ambush is asked apart."""
    able, firing = [mover, *seen.shooters] if seen.targets else seen.shooters, dict[str, Figure | None]()
    chances = len(mover.turn.alert.passed_up) + len(mover.turn.alert.spared_by)
    with step.at_once(partial(_prompt, step.game, mover, seen)):
        for figure in able:
            group = figure.side if figure.hidden else ""
            old_slot = f"{mover.id} fire? list-{group}-{chances}"
            answer = step.ask(figure, "fire", CHOICES, UNREAD, "G17", free=True, old_slot=old_slot, group=group)
            chosen, named = _read(answer, able, seen.targets)
            if any(each is figure for each in chosen):
                firing[figure.id] = named
    target = (firing[mover.id] or _easiest_first(step.game, mover, seen.targets)[0]) if mover.id in firing else None
    return Firers(target, [each for each in seen.shooters if each.id in firing])


def _easiest_first(game: Game, mover: Figure, targets: list[Figure]) -> list[Figure]:
    def hardness(enemy: Figure) -> tuple[int, int]:
        shot = plan_attack(game, mover, enemy, melee=False)
        return shot.hardness, shot.sight.distance

    return sorted(targets, key=hardness)


def _prompt(game: Game, mover: Figure, seen: Sighting, asked: list[str]) -> Phrase:
    figures, targets = [game.figures[key] for key in asked], _easiest_first(game, mover, seen.targets)
    shots, hints, others = list[Phrase](), list[Phrase](), [each for each in figures if each is not mover]
    if figures[0] is mover:
        shots.append(say("react.ends-move", shot=_offer(game, [mover], targets[0])))
    if others:
        shots.append(_offer(game, others, mover))
    if len(figures) > 1:
        hints.append(say("react.hint-only", id=figures[-1]))
    if figures[0] is mover and len(targets) > 1:
        key = "react.hint-at" if targets[2:] else "react.hint-at-the-other"
        hints.append(say(key, id=targets[1], figures=targets[1:]))
    offer = shots[0] if len(shots) == 1 else say("react.both", one=shots[0], other=shots[1])
    return say("react.ask-with-hints" if hints else "react.ask", offer=offer, hints=hints, figures=figures)


def _offer(game: Game, figures: list[Figure], target: Figure) -> Phrase:
    """Word the offer of these shots, with the span of their ranges and of their chances."""
    shots = [plan_attack(game, figure, target, melee=False) for figure in figures]
    ranges = sorted(shot.sight.distance for shot in shots)
    chances = expected = _chances(game, shots)
    if any(bears_a_secret(character(game, each)) for each in (*figures, target)):
        known = forget_secret_effects(game.copy())
        pieces = known.figures
        expected = _chances(
            known, [plan_attack(known, pieces[each.id], pieces[target.id], melee=False) for each in figures]
        )
    cells = _span(str(ranges[0]), str(ranges[-1]))
    odds = say("odds.hit", p=masked(chances, expected))
    offer = say("react.may-fire", figures=figures, target=target)
    return say("react.with-odds", shot=offer, cells=cells, n=ranges[-1], odds=odds)


def _chances(game: Game, shots: list[Attack]) -> str:
    chances = [_known_chance(game, shot) for shot in shots]
    return _span(percent(min(chances)), percent(max(chances)))


def _known_chance(game: Game, shot: Attack) -> float:
    """A bystander can turn a hit into a stray, so one in ambush is left out, or the odds would give him away."""
    known = [each for each in shot.bystanders if not is_hidden_from(game, each, shot.figure)]
    return attack_odds(game, replace(shot, bystanders=known)).hit


def _span(least: str, most: str) -> str:
    return least if least == most else f"{least}–{most}"


def _read(answer: str, figures: list[Figure], targets: list[Figure]) -> tuple[list[Figure], Figure | None]:
    """Parse an answer: `yes`, `no`, or either or both of `only FIG…` and `at TARGET`."""
    if answer in CHOICES:
        return figures if answer == "yes" else [], None
    words, target = answer.replace(",", " ").split(), None
    if targets and words[-2:-1] == [AT]:
        words, target = words[:-2], find(words[-1], {each.id: each for each in targets}, "figure")
    if not words and target:
        return figures, target
    if words[:1] != [ONLY] or len(words) == 1:
        raise NotUnderstood("react.not-an-answer", word=answer)
    return [find(word, {each.id: each for each in figures}, "figure") for word in words[1:]], target


class PreparedShot(NamedTuple):
    figure: Figure
    target: Figure


def prepared_fire(step: Step, mover: Figure, lookout: SightTracker, halt: Callable[[], None] = lambda: None) -> None:
    """`halt` is called only if somebody fires, so an ambush that holds its fire leaves no trace in the log."""
    seen = lookout.look()
    if mover.id in step.holding_fire:
        seen.targets.clear()
    if not seen.targets and not seen.shooters:
        return
    volley, alert = who_fires(step, mover, seen), mover.turn.alert
    alert.passed_up += [enemy.id for enemy in seen.targets]
    alert.spared_by += [enemy.id for enemy in seen.shooters]
    theirs = [PreparedShot(enemy, mover) for enemy in volley.shooters]
    ours = [PreparedShot(mover, volley.target)] if volley.target else []
    if ours or theirs:
        halt()
    order = _by_quickness(step, ours[0], theirs) if ours and theirs else [[shot] for shot in ours + theirs]
    for shots in order:
        _fire(step, mover, shots)


def _by_quickness(step: Step, ours: PreparedShot, theirs: list[PreparedShot]) -> list[list[PreparedShot]]:
    """Order the shots by Agility rolls. Those who tie with the mover fire together with it."""
    quickness = {figure.id: _quickness(step, figure) for figure, _ in (ours, *theirs)}
    ranked = sorted((ours, *theirs), key=lambda shot: quickness[shot.figure.id], reverse=True)
    order = list[list[PreparedShot]]()
    for rank, tied in groupby(ranked, key=lambda shot: quickness[shot.figure.id]):
        shots = [*tied]
        order += [shots] if rank == quickness[ours.figure.id] else [[shot] for shot in shots]
    return order


def _quickness(step: Step, figure: Figure) -> tuple[int, int, int]:
    fighter = character(step.game, figure)
    made, die = roll(step, check(fighter, "agility", "contest", target=None), "G17"), fighter.die("agility")
    return opposed_total(made), die.sides, die.plus


def _fire(step: Step, mover: Figure, shots: list[PreparedShot]) -> None:
    """Plan all the shots before any is rolled, so that none is spoiled by another."""
    planned = []
    for figure, target in shots:
        if attack := plan_reaction(step.game, figure, target, melee=False):
            planned.append(attack)
        elif figure.shaken and character(step.game, figure).able:
            figure.turn.alert.ready = False
            step.tell("react.shot-lost", "G17", who=figure)
    for attack in planned:
        attack.figure.turn.alert.ready = False
        attack_from_ambush(step, attack.figure)
        if attack.figure is mover:
            take_action(mover)
            mover.turn.done = "moving"
    if len(planned) > 1:
        step.tell("react.at-once", "G17", figures=[attack.figure for attack in planned])
    for attack in planned:
        with step.acting(attack.figure, "shoot"):
            step.tell("react.fires", "G17", who=attack.figure, target=attack.target)
            react(step, attack)
