"""What an attacker chooses (G19-G21, G29), and which choices go together. The rest the board knows."""

from typing import Literal

from msgspec import Struct

from core.model.errors import AgainstRules, forbid
from core.model.options import Options
from core.model.phrase import Phrase, say
from core.model.sheets import Weapon
from core.rules.characters.character import HANDS, Character

Called = Literal["joint", "head", "small", "tiny"]

MOST_BLOWS, MOST_SHOTS = 3, 6
ROUNDS_IN_BURST = 3
_MANNERS = ("double-tap", "burst", "auto", "rapid", "frenzy", "sweep")
_PURPOSES = ("touch", "disarm", "nonlethal")


class Tactics(Struct, frozen=True, kw_only=True):
    mod: int = 0
    called: Called | None = None
    double_tap: bool = False
    burst: bool = False
    auto: bool = False
    rof: int = 0  # the dice of automatic fire, if he does not fire them all (S6)
    rapid: int = 0
    frenzy: bool = False
    sweep: bool = False
    wild: bool = False
    touch: bool = False
    disarm: bool = False
    nonlethal: bool = False
    drop: bool = False
    off_hand: bool = False
    two_weapons: bool = False
    unstable: bool = False
    then_move: bool = False  # he does without the edges that would cost him his move
    counter: bool = False  # it answers a blow that missed him, and is nobody's choice
    cover: int = 0
    through: int = 0  # an obstacle's armour

    @property
    def single(self) -> bool:
        """Tell whether it is one plain shot or blow."""
        return not (self.double_tap or self.burst or self.auto or self.rapid or self.frenzy or self.sweep)

    def among(self, words: tuple[str, ...]) -> list[str]:
        return [word for word in words if getattr(self, word.replace("-", "_"))]

    def dice(self, attacker: Character, weapon: Weapon) -> int:
        if self.auto:
            return self.rof or weapon.rof
        return 1 + attacker.bonus("frenzy-dice") if self.frenzy else self.rapid or 1

    def rounds(self, attacker: Character, weapon: Weapon) -> int:
        if self.auto:
            return rounds_of_fire(attacker.game.options, weapon, self.dice(attacker, weapon))
        return (ROUNDS_IN_BURST if self.burst else self.rapid or 1) * (2 if self.double_tap else 1)

    def misfit(self, weapon: Weapon, melee: bool) -> Phrase | None:
        """Say why this weapon will not do, if it will not."""
        semi = (self.double_tap and not self.burst) or (self.rapid and not melee)
        modes = {"semi": semi, "burst": self.burst, "auto": self.auto}
        for mode, wanted in modes.items():
            if wanted and not any(mode == each for each in weapon.modes):
                return say(f"tactics.no-{mode}", weapon=weapon)
        if self.rof > weapon.rof:
            return say("gunfire.too-many-dice", weapon=weapon, n=weapon.rof)
        if self.nonlethal and not weapon.blunt:
            return say("tactics.not-blunt", weapon=weapon)
        if weapon.improvised and (self.rapid or self.frenzy or self.two_weapons):
            return say("tactics.clumsy", weapon=weapon)
        return None

    def require_of(self, attacker: Character, melee: bool) -> None:
        if self == PLAIN:
            return
        manners = self.among(_MANNERS)
        if manners == ["double-tap", "burst"] and attacker.bonus("double-taps"):
            manners.pop()
        for chosen in (manners, self.among(_PURPOSES)):
            if len(chosen) > 1:
                raise AgainstRules("tactics.either", "G19", one=chosen[0], other=chosen[1])
        if self.double_tap and not may_double_tap(attacker):
            forbid("gunfire.no-double-tap", "S6", who=attacker.piece)
        if self.rof and not attacker.game.options.fewer_dice:
            forbid("gunfire.all-dice", "G20")
        if self.rapid > (most := MOST_BLOWS if melee else MOST_SHOTS):
            forbid("tactics.too-rapid", "G21", most=most)
        if self.frenzy and not attacker.bonus("frenzy-dice"):
            raise AgainstRules("tactics.no-frenzy", "C6", who=attacker.piece)
        if self.frenzy and has_spent_frenzy(attacker):
            forbid("feat.no-more-frenzy", "C6", who=attacker.piece)
        if self.sweep and not attacker.bonus("sweeps"):
            forbid("tactics.no-sweep", "C6", who=attacker.piece)
        if self.two_weapons and one_armed(attacker):
            forbid("tactics.one-arm", "C11", who=attacker.piece)


PLAIN = Tactics()


def has_spent_frenzy(attacker: Character) -> bool:
    used = attacker.figure.turn.feats.count("frenzy") if attacker.figure else 0
    return 0 < attacker.own_bonus("frenzies") <= used


def one_armed(attacker: Character) -> bool:
    return attacker.hands < HANDS


def may_double_tap(attacker: Character) -> bool:
    return not attacker.game.options.double_tap_needs_edge or bool(attacker.bonus("double-taps"))


def rounds_of_fire(options: Options, weapon: Weapon, dice: int) -> int:
    """Past the end of the table of S6, each further die uses as many as the last one did."""
    if not options.rounds_by_dice:
        return dice * weapon.rof
    table = [0, *options.rounds_by_dice[:dice]]
    return table[-1] + (dice + 1 - len(table)) * max(0, table[-1] - table[-2])
