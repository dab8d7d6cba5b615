"""Effects that the GM lays on a piece, and their running out."""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal

from core.language.words import choose, fold
from core.model.base import Named
from core.model.errors import NotUnderstood
from core.model.game import Game
from core.model.grid import Figure
from core.model.phrase import Phrase, say
from core.model.sheets import Condition, Hero, TimedEffect
from core.model.war import Squad
from core.rules.abilities.edges import condition_ids, condition_named, shipped_conditions
from core.rules.abilities.wording import key_name
from core.rules.characters.character import Character, character, figure_of
from core.rules.characters.conditions import lay_condition, lift, lift_fleeting, titled
from core.rules.characters.secrets import bearers, forget_secret_effects
from core.rules.characters.support import MOST_SUPPORT
from core.rules.grid.whose_turn import turn_owner
from core.rules.step import GM, Step

Bearer = Hero | Figure | Squad
MOST_EFFECTS = 50

NAMESAKE = "\N{PRIME}"
"""This ends the name of a player's counter that is called the same as a secret one. Only the GM sees it."""


def bearer_of(game: Game, piece: Named) -> Bearer:
    """A hero bears his own, so that they follow him between the scales."""
    assert isinstance(piece, Bearer)
    hero = game.heroes.get(piece.sheet or piece.id) if type(piece) is Figure else None
    return hero or piece


def character_in_play(game: Game, piece: Figure | Hero) -> Character:
    """A hero who is named by his sheet is taken with his figure, if he has one."""
    return character(game, piece) if isinstance(piece, Figure) else Character(game, piece, figure_of(game, piece))


def labels(game: Game, piece: Named) -> list[str]:
    return [each.condition or each.label for each in bearer_of(game, piece).effects]


def condition_meant(game: Game, who: Named, label: str, bonus: dict[str, int] | None) -> str | None:
    """A label with numbers of its own is the GM's own effect, and so is any label on a squad (M14)."""
    if nonzero_bonus(bonus) or isinstance(who, Squad):
        return None
    known = {key: condition_named(game, key) for key in condition_ids(game)}
    named = {fold(name): key for key, each in known.items() for name in (*each.aliases, *each.names)}
    return (named | {fold(key): key for key in known}).get(fold(label))


def lay(
    step: Step,
    who: Named,
    label: str,
    bonus: dict[str, int] | None = None,
    rounds: int | None = None,
    turns: int | None = None,
) -> None:
    """One of the same label is replaced, so that a spell cast again does not stack."""
    bearer = bearer_of(step.game, who)
    if rounds and turns:
        raise NotUnderstood("fiat.two-clocks")
    others = [each for each in bearer.effects if each.condition or each.casting or fold(each.label) != fold(label)]
    if len(others) >= MOST_EFFECTS:
        raise NotUnderstood("fiat.too-many-effects", who=who, most=MOST_EFFECTS)
    if isinstance(who, Figure | Hero) and (key := condition_meant(step.game, who, label, bonus)):
        lay_condition(step, character_in_play(step.game, who), key, rounds=rounds, turns=turns)
        return
    since = turn_owner(step.game) if rounds else ""
    laid = TimedEffect(
        label=label, bonus=nonzero_bonus(bonus), rounds=rounds, turns=turns, since=since, secret=step.secret
    )
    bearer.effects = [*others, laid]
    step.tell("fiat.effect", "C6", who=who, effect=described(laid))


def dispel(step: Step, who: Named, label: str) -> None:
    bearer = bearer_of(step.game, who)
    if not (borne := {fold(each.condition or each.label): each for each in bearer.effects}):
        raise NotUnderstood("fiat.no-effects", who=who)
    meant = fold(label) if fold(label) in borne else condition_meant(step.game, who, label, None) or label
    ended = borne[choose(meant, borne, "LABEL")]
    if ended.condition and isinstance(who, Figure | Hero):
        lift(step, character_in_play(step.game, who), ended.condition)
        return
    bearer.effects.remove(ended)
    step.tell("fiat.dispelled", "C6", to=GM if ended.secret else None, who=who, label=ended.label)


def forget_secrets(game: Game) -> None:
    """Strip a copy that is to become a side's game, so that no number worked out there holds a secret effect."""
    for bearer in bearers(forget_secret_effects(game)):
        counters, secret = bearer.counters.items(), bearer.secret_counters
        bearer.counters = {name.rstrip(NAMESAKE): n for name, n in counters if name not in secret}
        bearer.secret_counters = []


def described(effect: TimedEffect) -> Phrase:
    terms = terms_of(effect)
    return say("fiat.with-terms", label=effect.label, terms=terms) if terms else briefly(effect)


def briefly(effect: TimedEffect) -> Phrase:
    if effect.supports:
        return say("support.given", terms=terms_of(effect))
    left = _how_laid(effect)
    label: Named | str = shipped_conditions().get(effect.condition, effect.label) if effect.condition else effect.label
    label = effect.title if effect.wears_off else label
    title = say("afflicted.level", condition=label, n=effect.level) if effect.level > 1 else label
    return say("fiat.with-terms" if left else "fiat.bare", label=title, terms=left)


def terms_of(effect: TimedEffect) -> list[Phrase]:
    added = [(key_name(key), n) for key, n in effect.bonus.items()]
    added += [(say(f"trait.{trait}"), min(n, MOST_SUPPORT)) for trait, n in effect.supports.items()]
    return [say("sheet.bonus", what=what, n=n) for what, n in added] + _how_laid(effect)


def timed_pieces(game: Game) -> list[Figure | Squad]:
    """List the pieces whose effects run down with the battle's turns."""
    zoom = game.battle and game.battle.zoom
    fighting = [game.squads[key] for key in (zoom.attacker, zoom.defender) if key in game.squads] if zoom else []
    return [*game.figures.values(), *fighting]


def pass_grid_turn(step: Step, ended: Iterable[Figure | Squad], comes_up: Callable[[str], bool]) -> None:
    """A round is over for an effect when the side or the figure in whose turn it began comes up again."""
    over = {id(piece) for piece in ended}
    for piece in [each for each in timed_pieces(step.game) if bearer_of(step.game, each).effects]:
        _run_down(step, piece, "rounds", lambda each: comes_up(each.since))
        if id(piece) in over:
            _run_down(step, piece, "own_turns")
            if not step.game.zones:
                _run_down(step, piece, "turns")


def pass_skirmish_round(step: Step, squads: Iterable[Squad]) -> None:
    for squad in squads:
        _run_down(step, squad, "rounds")
        for key in squad.heroes:
            _run_down(step, step.game.heroes[key], "rounds")
            _run_down(step, step.game.heroes[key], "own_turns")


def pass_war_turn(step: Step) -> None:
    """A turn of the war outlasts any number of rounds."""
    for piece in _pieces(step.game):
        _run_down(step, piece, "turns")
        for effect in [each for each in bearer_of(step.game, piece).effects if each.rounds]:
            _expire(step, piece, effect)
        if not isinstance(piece, Squad):
            lift_fleeting(step, character_in_play(step.game, piece))


def end_rounds(step: Step) -> None:
    """Rounds are seconds long, so what lasts for them ends for every hero who has no fight to go on with."""
    game = step.game
    engaged = (game.squads[key] for each in game.skirmishes for key in (each.attacker, each.defender))
    fighting = {key for squad in engaged for key in squad.heroes}
    for hero in game.heroes.values():
        if hero.id not in fighting and not (game.battle and not game.battle.over and figure_of(game, hero)):
            for effect in [each for each in hero.effects if each.rounds]:
                _expire(step, hero, effect)
            lift_fleeting(step, character_in_play(game, hero))


def _pieces(game: Game) -> Iterator[Bearer]:
    yield from game.squads.values()
    yield from game.figures.values()
    yield from (hero for hero in game.heroes.values() if hero.effects and not figure_of(game, hero))


def _run_down(
    step: Step,
    piece: Bearer,
    clock: Literal["rounds", "turns", "own_turns"],
    due: Callable[[TimedEffect], bool] = lambda effect: True,
) -> None:
    for effect in [each for each in bearer_of(step.game, piece).effects if getattr(each, clock) and due(each)]:
        if left := getattr(effect, clock) - 1:
            setattr(effect, clock, left)
        else:
            _expire(step, piece, effect)


def _expire(step: Step, piece: Bearer, effect: TimedEffect) -> None:
    if effect.condition and not isinstance(piece, Squad):
        lift(step, character_in_play(step.game, piece), effect.condition)
        return
    bearer_of(step.game, piece).effects.remove(effect)
    to = GM if effect.secret else None
    if effect.supports:
        step.tell("support.lapses", "S8", to=to, who=piece, traits=[say(f"trait.{each}") for each in effect.supports])
    else:
        step.tell("fiat.expired", "C6", to=to, who=piece, label=effect.label)


def _how_laid(effect: TimedEffect) -> list[Phrase]:
    left = [say(key, n=n) for key, n in (("fiat.rounds", effect.rounds), ("fiat.turns", effect.turns)) if n]
    left += [say("powers.until-roll", trait=say(f"trait.{effect.wears_off}"))] if effect.wears_off else []
    return [*left, say("fiat.in-secret")] if effect.secret else left


def nonzero_bonus(bonus: dict[str, int] | None) -> dict[str, int]:
    return {key: n for key, n in (bonus or {}).items() if n}


def condition_phrase(condition: Condition, effect: TimedEffect) -> Phrase:
    """Its name comes with its level, and with any time that it was laid for."""
    terms = terms_of(effect)
    return say("fiat.with-terms" if terms else "fiat.bare", label=titled(condition, effect.level), terms=terms)
