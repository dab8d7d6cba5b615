"""A figure as the autopilot sizes it up: where it stands, and with what numbers."""

from msgspec import Struct

from core.autopilot.grid.attack_modes import AttackMode, Defences
from core.autopilot.grid.duels import Covers, facing, ranges_to
from core.autopilot.grid.profiles import Loadout, Profile, loadout_of
from core.model.cell import Cell
from core.model.grid import Figure
from core.model.memo import Memo
from core.rules.characters.character import Character
from core.rules.grid.attacking.weapons import has_rounds
from core.rules.grid.seeing.cover import Stance


class LinesOfFire(Struct):
    """These are the tables of an enemy's place, by our figure's spot."""

    ranges: Memo[Cell, int]
    penalties: Covers
    light: int  # a penalty
    least_penalty: int  # from anywhere


class Fighter(Struct):
    figure: Figure
    cell: Cell
    stance: Stance
    span: int
    who: Character
    profile: Profile
    condition: bytes  # which its profile was made for
    lines: dict[int, LinesOfFire] = {}  # by our span, as they are asked for

    @property
    def loadout(self) -> Loadout:
        """This is asked only of our own."""
        return loadout_of(self.figure, self.profile.arms)

    @property
    def arms(self) -> list[AttackMode]:
        return self.profile.arms.modes

    def away_from(self, other: "Fighter") -> int:
        return ranges_to(other.cell, other.span, self.span)[self.cell]

    def facing(self, other: "Fighter", at: Cell) -> tuple[Cell, Cell]:
        """Return its nearest cell and the other's, were it to stand at a spot (M13)."""
        return facing(at, self.span, other.cell, other.span)

    def against(self, arm: AttackMode) -> Defences:
        return self.profile.protection.against(arm)

    def loaded(self, arm: AttackMode) -> bool:
        return has_rounds(self.figure, arm.weapon, arm.rounds)
