"""A sheet in play: a hero, a figure or a kind of troop, with its traits and derived values (C1, C5, C6, C10)."""

from collections.abc import Callable
from math import ceil
from typing import Generic, TypeVar

from msgspec.structs import replace

from core.model.base import Named
from core.model.cards import JOKER
from core.model.die import Die, die_named
from core.model.events import Modifier
from core.model.game import Game
from core.model.grid import Figure
from core.model.sheets import ATTRIBUTES, Condition, Edge, Hero, Sheet, Status, TimedEffect
from core.model.war import Squad
from core.rules.abilities.edges import condition_named, edges_in_effect
from core.rules.abilities.leadership import led_by_others
from core.rules.abilities.sources import (
    Grant,
    Source,
    Talents,
    best_of_each_power,
    condition_source,
    effect_source,
    injury_source,
    joker_source,
    own_grants,
    sheet_sources,
    talents_of,
    total_added,
)
from core.rules.abilities.vocabulary import PENALTIES

STARTING_BENNIES = 3
MOST_WOUNDS = 3
UNTRAINED = Die(4)
HANDS = 2
HELPLESS_PARRY = 2


T = TypeVar("T")


class _lazy_property(Generic[T]):
    """This is `cached_property` without the lock that it takes in Python 3.11, which cost more than most of these."""

    def __init__(self, work_out: "Callable[[Character], T]") -> None:
        self._work_out, self._name = work_out, work_out.__name__

    def __get__(self, who: "Character", owner: type) -> T:
        value = who.__dict__[self._name] = self._work_out(who)
        return value


class Character:
    def __init__(self, game: Game, sheet: Sheet, figure: Figure | None = None, among: Squad | None = None) -> None:
        self.game, self.sheet, self.figure = game, sheet, figure
        self.among = among  # of a kind of troop in the war
        self.hero = sheet if type(sheet) is Hero else None
        self.record = self.hero or figure  # It keeps his status, wounds and effects. A troop in the war has none.
        self._talents: Talents | None = None  # They are found when they are first asked for.

    @property
    def piece(self) -> Named:
        """Return the record that stands for this character in the log and the dice."""
        return self.figure or self.sheet

    @property
    def in_war(self) -> bool:
        """The war is played by the house rules in every edition."""
        return not self.figure and bool(self.game.zones or self.game.squads)

    @property
    def skills(self) -> dict[str, str]:
        """His sheet's skills, and then those that everyone has (S13)."""
        own, core = self.sheet.skills, self.game.options.core_skills
        return own | {each: str(UNTRAINED) for each in core if each not in own} if core and not self.in_war else own

    @property
    def status(self) -> Status:
        return self.record.status if self.record else "ok"

    @status.setter
    def status(self, status: Status) -> None:
        if self.record:
            self.record.status = status

    @property
    def able(self) -> bool:
        return not self.record or self.record.status == "ok"

    @property
    def shaken(self) -> bool:
        holder = self.figure or self.hero
        return holder.shaken if holder else False

    @shaken.setter
    def shaken(self, shaken: bool) -> None:
        if holder := self.figure or self.hero:
            holder.shaken = shaken

    @property
    def wounds(self) -> int:
        return self.record.wounds if self.record else 0

    @wounds.setter
    def wounds(self, wounds: int) -> None:
        if self.record:
            self.record.wounds, self.record.seared = wounds, min(self.record.seared, wounds)

    @property
    def most_wounds(self) -> int:
        """Return how many he bears before the next puts him out (C9, C10, M4)."""
        return self.bulk + max(0, MOST_WOUNDS + self.own_bonus("more-wounds") if self.hero else self.bonus("bears"))

    @property
    def size(self) -> int:
        return self.sheet.size + self.own_bonus("size")

    @property
    def scale(self) -> int:
        """Each point of Size below −1 is a step of 2 down, and each 4 points are one up (S12)."""
        if not self.game.options.scale:
            return 0
        size = self.size
        return 2 * (max(-3, size + 1) if size < 0 else min(3, size // 4))

    @property
    def bulk(self) -> int:
        """His scale lets him bear so many more wounds, and reach as many cells further."""
        return max(0, self.scale // 2)

    @property
    def starting_bennies(self) -> int:
        return max(0, STARTING_BENNIES + self.bonus("bennies")) if self.hero else 0

    @property
    def bennies(self) -> int:
        return self.starting_bennies if not self.hero or self.hero.bennies is None else self.hero.bennies

    @bennies.setter
    def bennies(self, bennies: int) -> None:
        if self.hero:
            self.hero.bennies = bennies

    @_lazy_property
    def edges(self) -> list[Edge]:
        return edges_in_effect(self.game, self.sheet.edges + self.sheet.hindrances)

    @property
    def effects(self) -> list[TimedEffect]:
        """These are his own, without his squad's."""
        return self.record.effects if self.record else []

    @property
    def lasting(self) -> list[TimedEffect]:
        """The effects that the GM has laid on this character, or on the squad that it is in."""
        return self._lasting if (self.record and self.record.effects) or self.among or self.game.squads else []

    @_lazy_property
    def _lasting(self) -> list[TimedEffect]:
        squad = self.among
        if self.hero and self.game.squads:
            affected = (each for each in self.game.squads.values() if each.effects)
            squad = next((each for each in affected if self.sheet.id in each.heroes), None)
        elif self.figure and self.game.battle and (zoom := self.game.battle.zoom) and self.figure.id in zoom.soldiers:
            squad = self.game.squads.get(zoom.soldiers[self.figure.id].squad)
        return best_of_each_power(self.effects) + (squad.effects if squad else [])

    def bear(self, effects: list[TimedEffect]) -> None:
        """Replace his own effects, and forget all that was worked out from the old ones."""
        if self.record:
            self.record.effects = effects
        for worked_out in ("_lasting", "conditions", "_effect_sources"):
            vars(self).pop(worked_out, None)

    @_lazy_property
    def conditions(self) -> list[tuple[Condition, TimedEffect]]:
        """List each condition that counts for him, laid or implied, with the effect that it comes from (M14)."""
        found: dict[str, tuple[Condition, TimedEffect]] = {}
        waiting = [(each.condition, each) for each in self.lasting if each.condition]
        for key, effect in waiting:
            if key not in found:
                found[key] = (condition := condition_named(self.game, key)), effect
                waiting += [(implied, replace(effect, level=1)) for implied in condition.implies]
        return [*found.values()]

    def barred_from(self, deed: str) -> Condition | None:
        """The condition that forbids him this, if there is one."""
        return next((each for each, _ in self.conditions if deed in each.forbids), None) if self.lasting else None

    @property
    def marks(self) -> set[str]:
        """The words by which another's rule may know him, as in `target:undead`."""
        return {*self.sheet.marks, *(each.ability.id.casefold() for each in self.sources)}

    @property
    def counters(self) -> dict[str, int]:
        return self.sheet.counters | (self.figure.counters if self.figure and not self.hero else {})

    @property
    def sources(self) -> list[Source]:
        """List everything that gives him rules now, in the order in which the log lists their bonuses."""
        self._talents = self._talents or talents_of(self.game, self.sheet)
        hero, own = self.hero, self._talents.calm
        if hero and hero.berserk:
            own = sheet_sources(self.game, self.sheet)
        if self.figure and self.figure.card == JOKER:
            own = [*own, joker_source()]
        injuries = hero.injuries if hero else ()
        if not (injuries or self.lasting):
            return own
        return [
            *own,
            *self._effect_sources,
            *(injury_source(each, self.game.options.edge_list) for each in injuries),
        ]

    @_lazy_property
    def _effect_sources(self) -> list[Source]:
        plain = [effect_source(each) for each in self.lasting if not each.condition]
        return plain + [condition_source(*each) for each in self.conditions]

    def grants(self, *subjects: str) -> list[Grant]:
        """List his own rules on these subjects and then his leaders', whether or not their conditions hold."""
        self._talents = self._talents or talents_of(self.game, self.sheet)
        found, may_be_led = self._talents.on[subjects]
        hero, figure = self.hero, self.figure
        # Nearly every number comes through here, and most figures plainly have no source but their sheet.
        is_plain = figure and not (figure.card or figure.effects or self.game.squads)
        is_plain = is_plain and not (hero and (hero.effects or hero.injuries or hero.berserk))
        if not is_plain and (sources := self.sources) is not self._talents.calm:
            found = own_grants(sources, subjects)
        return found + led_by_others(self.game, figure, subjects) if may_be_led and figure else found

    def led(self, subject: str) -> list[Modifier]:
        """List what a leader who is near adds to one of his values."""
        return [each.modifier for each in grants if each.rule.to != "self"] if (grants := self.grants(subject)) else []

    def bonus(self, subject: str) -> int:
        """Return what is added in every situation. For a roll, ask a `Situation`."""
        return total_added(grants) if (grants := self.grants(subject)) else 0

    def own_bonus(self, subject: str) -> int:
        """This is `bonus` without what a leader lends."""
        return total_added(each for each in grants if each.rule.to == "self") if (grants := self.grants(subject)) else 0

    def has(self, gift: str) -> bool:
        return bool(grants := self.grants(gift)) and any(each.rule.to == "self" for each in grants)

    def ignores(self, penalty: str) -> bool:
        """Tell whether he ignores it in every situation."""
        return any(each.rule.ignore == penalty and not each.rule.when for each in self.grants(PENALTIES[penalty].on))

    def die_steps(self, trait: str) -> int:
        return sum(each.rule.steps for each in grants) if (grants := self.grants(trait)) else 0

    def knows(self, trait: str) -> bool:
        """A power that raises a skill which he lacks lends it to him."""
        if trait in ATTRIBUTES or trait in self.sheet.skills or trait in self.skills:
            return True
        return sum(rule.steps for each in self.lasting for rule in each.rules if rule.on == trait) > 0

    def die(self, trait: str) -> Die:
        if written := getattr(self.sheet, trait) if trait in ATTRIBUTES else self.sheet.skills.get(trait):
            return die_named(written).stepped(steps) if (steps := self.die_steps(trait)) else die_named(written)
        return UNTRAINED.stepped(self.die_steps(trait) - (trait not in self.skills)) if self.knows(trait) else UNTRAINED

    @property
    def wound_penalty(self) -> int:
        return self.penalty_with(self.record.wounds) if self.record and self.record.wounds else 0

    def penalty_with(self, wounds: int) -> int:
        """The penalty is given as a positive number. The wound that puts him out adds none."""
        return max(0, min(wounds, self.most_wounds, MOST_WOUNDS) - self.bonus("wounds")) if wounds else 0

    @property
    def parry(self) -> int:
        if self.lasting and self.barred_from("parry"):
            return HELPLESS_PARRY
        derived = 2 + (self.die("fighting").half if self.knows("fighting") else 0)
        return (derived if self.sheet.parry is None else self.sheet.parry) + self.bonus("parry")

    @property
    def toughness(self) -> int:
        derived = 2 + self.die("vigor").half + self.sheet.size
        added = self.bonus("toughness") + self.own_bonus("size")
        return (derived if self.sheet.toughness is None else self.sheet.toughness) + added

    @property
    def armor(self) -> int:
        return max(0, self.sheet.armor + self.bonus("armor"))

    @property
    def hands(self) -> int:
        return HANDS + self.bonus("hands")

    @property
    def charisma(self) -> int:
        return self.sheet.charisma + self.bonus("charisma")

    @property
    def marching_pace(self) -> int:
        """Wounds do not slow a march (W25)."""
        return max(1, self.sheet.pace + self.bonus("pace"))

    @property
    def pace(self) -> int:
        return self.slowed(self.full_pace)

    @property
    def full_pace(self) -> int:
        return max(1, self.marching_pace - self.wound_penalty)

    def slowed(self, cells: int) -> int:
        return ceil(cells / 2) if self.grants("half-move") else cells

    def run_of(self, total: int) -> int:
        """Return the cells that a roll of the running die adds to his move (G7)."""
        cells = max(0, total) * max(0, 1 + self.bonus("sprint"))
        return self.slowed(self.full_pace + cells) - self.pace

    @property
    def running_die(self) -> Die:
        """A bad leg outweighs a fleet foot."""
        changed = [die_named(each.ability.running) for each in self.sources if each.ability.running]
        die = min(changed, default=die_named(self.sheet.running)).stepped(self.own_bonus("running-die"))
        return Die(die.sides, die.plus + self.own_bonus("run"))


def character(game: Game, figure: Figure) -> Character:
    key = figure.sheet or figure.id
    return Character(game, game.heroes.get(key) or game.troops[key], figure)


def character_of(game: Game, piece: Figure | Sheet) -> Character:
    """The piece is a figure on the grid, or a hero or a kind of troop in the war."""
    return character(game, piece) if isinstance(piece, Figure) else Character(game, piece)


def sheet_of(game: Game, figure: Figure) -> Sheet:
    key = figure.sheet or figure.id
    return game.heroes.get(key) or game.troops[key]


def status_of(game: Game, figure: Figure) -> Status:
    """This is a quick `character(game, figure).status`, for the rules that ask it of the whole field."""
    return (game.heroes.get(figure.sheet or figure.id) or figure).status


def figure_of(game: Game, hero: Hero) -> Figure | None:
    return next((figure for figure in game.figures.values() if (figure.sheet or figure.id) == hero.id), None)
