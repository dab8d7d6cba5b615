"""Making a new squad, and a new squad out of part of an old one (W22)."""

from collections.abc import Sequence
from copy import deepcopy
from itertools import count

from core.language.ids import first_free
from core.language.words import ID, LONGEST_ID, LONGEST_LINE, fold, named_exactly, quotable, tidy
from core.model.base import Words, in_every_language, put
from core.model.errors import AgainstRules, NotUnderstood
from core.model.game import Game
from core.model.phrase import Phrase, say
from core.model.sheets import Hero
from core.model.war import Side, Squad, Troops
from core.rules.step import Step
from core.rules.war.skirmish.losses import count_phrases, fighters_of
from core.rules.war.squads import heroes


def _taken_ids(game: Game) -> set[str]:
    return {fold(key) for key in (*game.squads, *game.heroes)}


def free_id(game: Game, stem: str) -> str:
    """Return the first of STEM, STEM-2, STEM-3… that is no squad's or hero's id."""
    return first_free(stem, _taken_ids(game))


def require_new_id(game: Game, word: str) -> str:
    if not ID.fullmatch(key := tidy(word)):
        raise NotUnderstood("fronts.bad-id", word=quotable(word), most=LONGEST_ID)
    if fold(key) in _taken_ids(game):
        raise NotUnderstood("fronts.id-taken", word=key, free=free_id(game, key))
    return key


def new_squad(step: Step, key: str, side: str, zone: str) -> Squad:
    game = step.game
    key = require_new_id(game, key)
    return put(game.squads, key, Squad(name=_default_name(game, key, side), side=side, zone=zone))


def by_parents_id(game: Game, word: str, side: str) -> str:
    """«Молоты-2» is `hammers-2`, as it is shown to one who reads no ids."""
    stem, _, number = word.replace(" ", "-").rpartition("-")
    own = {key: each for key, each in game.squads.items() if each.side == side}
    parents = named_exactly(stem, own) if number.isdecimal() and not stem.isascii() else []
    return f"{parents[0].id}-{number}" if len(parents) == 1 else word


def after_parent(game: Game, word: str) -> Phrase | None:
    """Give a new id such as `hammers-2` by its parent's name."""
    stem, _, number = word.rpartition("-")
    parent = game.squads.get(stem)
    return say("fronts.after-parent", squad=parent, n=number) if parent and number.isdecimal() else None


def _default_name(game: Game, key: str, side: str) -> Words:
    """Name a new squad after its parent: `delvers-2` is Delvers 2, in each language that `delvers` is named in."""
    stem, _, number = key.rpartition("-")
    parent = game.squads.get(stem)
    if {key, stem} & {f"{side}-levy", f"{side}-rear"}:
        return numbered_name(game, game.sides[side])
    if not (number.isdecimal() and parent and parent.side == side and parent.name):
        return ""
    if _is_numbered(parent, game.sides[side]):
        return numbered_name(game, game.sides[side])
    return with_number(parent.name, number)


def numbered_name(game: Game, side: Side) -> Words:
    """Name a squad after its side, as Emberkin 1, Emberkin 2 and so on. A nameless side gives no name."""
    if not side.name:
        return ""
    taken = [squad.name for squad in game.squads.values()]
    return next(name for n in count(1) if (name := with_number(side.name, str(n))) not in taken)


def _is_numbered(squad: Squad, side: Side) -> bool:
    return [name.rpartition(" ")[0] for name in in_every_language(squad.name)] == in_every_language(side.name)


def with_number(name: Words, number: str) -> Words:
    def one(text: str) -> str:
        return f"{text[: LONGEST_LINE - len(number) - 1]} {number}"

    return one(name) if isinstance(name, str) else {code: one(text) for code, text in name.items()}


def require_members(game: Game, squad: Squad, troops: Troops, leaving: Sequence[Hero] = ()) -> None:
    for kind, wanted in troops.items():
        if wanted > (has := squad.troops.get(kind, 0)):
            raise AgainstRules("fronts.too-few", "W22", squad=squad, kind=game.troops[kind], has=has, n=wanted)
    with_it = {hero.sheet.id for hero in heroes(game, squad)}
    for hero in leaving:
        if hero.id not in with_it:
            raise AgainstRules("fronts.not-with", "W22", squad=squad, hero=hero)


def takes_all(squad: Squad, troops: Troops) -> bool:
    return sum(troops.values()) == sum(squad.troops.values())


def member_phrases(game: Game, troops: Troops, leaving: Sequence[Hero] = ()) -> list[Hero | Phrase]:
    """List troops and heroes as the log names them."""
    fighters = fighters_of(troops)
    return [*leaving] if leaving and not fighters else [*count_phrases(game, fighters), *leaving]


def detach(step: Step, squad: Squad, key: str, troops: Troops, leaving: Sequence[Hero] = ()) -> Squad:
    """Split off a new squad that is as tired, as hungry and as far into its turn.

    The dead, the work and the items stay with the old one.
    """
    part = new_squad(step, key, squad.side, squad.zone)
    # The squad's order is kept, since equals fall in that order (W10).
    part.troops = {kind: troops[kind] for kind in squad.troops if troops.get(kind)}
    for kind, n in part.troops.items():
        squad.troops[kind] -= n
    gone = {hero.id for hero in leaving}
    part.heroes = [hero for hero in squad.heroes if hero in gone]
    squad.heroes = [hero for hero in squad.heroes if hero not in gone]
    _copy_condition(squad, part)
    if squad.carried and not squad.troops.get(squad.carried.by):
        part.carried, squad.carried = squad.carried, None
    step.tell("fronts.splits", "W22", squad=squad, part=part, who=member_phrases(step.game, part.troops, leaving))
    return part


def _copy_condition(squad: Squad, part: Squad) -> None:
    part.status = squad.status
    part.slept = squad.slept
    part.fatigue = squad.fatigue
    part.hunger = squad.hunger
    part.apart = squad.apart
    part.hiding = squad.hiding
    part.marched = squad.marched
    part.engaged = squad.engaged
    part.advanced = squad.advanced
    part.fought = squad.fought
    part.withdrew = squad.withdrew
    part.slipped = list(squad.slipped)
    part.traps_met = list(squad.traps_met)
    part.effects = deepcopy(squad.effects)
