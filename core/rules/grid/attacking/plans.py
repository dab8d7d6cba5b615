"""An attack before the dice fall: the one plan that the preview shows and the roll follows (G18-G24)."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from core.model.cell import Cell
from core.model.errors import AgainstRules
from core.model.events import Modifier, total_of
from core.model.game import Game, allied
from core.model.grid import Figure
from core.model.sheets import Weapon
from core.rules.abilities.sources import Grant
from core.rules.characters.character import Character, character, status_of
from core.rules.characters.defences import in_words_for
from core.rules.characters.harm import armor_against
from core.rules.characters.secrets import as_known
from core.rules.dice.checks import Check, check, throw_of
from core.rules.grid.attacking import modifiers
from core.rules.grid.attacking.arming import Marks, choose_weapon, in_hands, shoots_away
from core.rules.grid.attacking.doubling import doubler
from core.rules.grid.attacking.strays import bystanders
from core.rules.grid.attacking.tactics import Tactics
from core.rules.grid.attacking.weapons import THROWING, in_hand
from core.rules.grid.field import field_of
from core.rules.grid.figures import adjacent_figures, enemies_in_melee, figure_at
from core.rules.grid.manoeuvres.defence import parry_against_shot, parry_of
from core.rules.grid.seeing.ambush import has_the_drop
from core.rules.grid.seeing.sight import Sight, is_blind_to, light_modifier, sight_of
from core.rules.grid.seeing.strangers import is_guess

Target = Figure | Cell


class Attack(Struct):
    """All that is known of an attack before the dice fall."""

    figure: Figure
    target: Target  # a cell, if he attacks it blindly and nobody is there
    weapon: Weapon
    melee: bool
    tactics: Tactics
    sight: Sight
    check: Check  # with all the dice of the roll, as they count against this target
    damage: list[int]  # the dice's sides, without a raise's; none for a touch
    damage_modifiers: list[Modifier]
    armor: int  # the target's and an obstacle's, against this weapon
    bystanders: list[Figure]  # whom a stray shot may hit (G22)
    steadied_by: list[Grant]  # the rules that it counts on, and that cost him his move
    shot_in_melee: bool  # so that it is rolled against Parry (G24)
    rounds: int
    exposes: bool  # it leaves him Vulnerable (S9, S11)
    hits_can_stray: bool
    raise_die: int
    doubled_by: Grant | None = None
    others: list["Attack"] = []  # the same roll, against each further target

    @property
    def lines(self) -> list[Sight]:
        """A shot is fired along one line for each target. A blow has none."""
        return [] if self.melee else [each.sight for each in (self, *self.others)]

    @property
    def only_touches(self) -> bool:
        """He has chosen to, or his weapon does no damage."""
        return not (self.damage or self.damage_modifiers)

    @property
    def rule(self) -> str:
        """The log cites this rule for the roll."""
        if self.tactics.auto:
            return "G20"
        return "G21" if self.tactics.rapid else "G18"

    @property
    def against_parry(self) -> bool:
        return self.melee or self.shot_in_melee

    @property
    def hardness(self) -> int:
        """Return what a die must show to hit."""
        return (self.check.target or 0) - total_of(self.check.modifiers)

    @property
    def stray_face(self) -> int:
        """A skill die that shows this or less may send its shot astray (G22)."""
        return 2 if self.weapon.shotgun or self.tactics.auto else 1

    @property
    def strays_on(self) -> int:
        """Where only a miss can stray, the faces that would hit are left out (S6)."""
        face = self.stray_face
        return face if self.hits_can_stray else max(0, min(face, throw_of(self.check).needs(1) - 1))

    @property
    def shots(self) -> list[tuple[int, "Attack"]]:
        """List which die goes at whom. Spare dice go to the last (G20), and a sweep's one die to all."""
        each = [self, *self.others]
        if self.tactics.sweep:
            return [(0, one) for one in each]
        return [(die, each[min(die, len(each) - 1)]) for die in range(self.check.shots)]


def plan_attack(
    game: Game,
    figure: Figure,
    target: Target,
    *,
    melee: bool,
    weapon: Weapon | None = None,
    others: Sequence[Target] = (),
    **options: Any,
) -> Attack:
    """It refuses an attack that cannot be made. Whether the figure has an action for it is for the caller to ask.

    The options are the fields of `Tactics`.
    """
    attacker, tactics = character(game, figure), in_hands(game, figure, Tactics(**options))
    if tactics.rof:  # one die is a plain shot, with no recoil
        tactics = replace(tactics, auto=tactics.rof > 1)
    if melee and attacker.has("only-wild"):
        tactics = replace(tactics, wild=True)
    tactics.require_of(attacker, melee)
    aimed_at = [_victim(game, figure, each) for each in (target, *others)]
    marks = [(each, sight_of(game, figure, each)) for each in aimed_at]
    foes = [] if melee else enemies_in_melee(game, figure)
    weapon = choose_weapon(game, figure, marks, foes, melee, weapon, tactics)
    if len(marks) > (dice := tactics.dice(attacker, weapon)):
        raise AgainstRules("attack.too-many-targets", "G20", n=dice)
    if tactics.sweep:
        around = [each for each in adjacent_figures(game, figure) if each is not aimed_at[0] and not each.hidden]
        if attacker.has("spares-allies"):
            around = [each for each in around if not allied(game, figure.side, each.side)]
        marks += [(each, sight_of(game, figure, each)) for each in around]
    first, *rest = [_against(attacker, figure, *mark, weapon, melee, tactics, engaged=bool(foes)) for mark in marks]
    first.others = rest
    return first


def weapon_for_shot(game: Game, figure: Figure, target: Figure) -> Weapon:
    """Choose the weapon, or refuse, as `plan_attack` would for a plain shot. This is far quicker than the plan."""
    tactics = in_hands(game, figure, Tactics())
    tactics.require_of(character(game, figure), False)
    marks: Marks = [(target, sight_of(game, figure, target))]
    return choose_weapon(game, figure, marks, enemies_in_melee(game, figure), False, None, tactics)


def attack_skill(wielder: Character, weapon: Weapon, melee: bool) -> str:
    """A weapon that can be thrown is used with Fighting while it is in the hand."""
    if melee:
        return "fighting" if weapon.range else weapon.skill or "fighting"
    if weapon.skill in THROWING:
        known = [each for each in THROWING if wielder.knows(each)] or [weapon.skill]
        return max(known, key=lambda each: check(wielder, each, "attack").promise)
    return weapon.skill or "shooting"


def _against(
    attacker: Character,
    figure: Figure,
    target: Target,
    seen: Sight,
    weapon: Weapon,
    melee: bool,
    tactics: Tactics,
    engaged: bool,
) -> Attack:
    game, cells = attacker.game, seen.distance
    victim = target if isinstance(target, Figure) else None
    defender = character(game, victim) if victim else None
    if victim and tactics.disarm and not in_hand(game, victim) and not is_guess(game, victim, "dice"):
        raise AgainstRules("disarm.nothing", "G29", target=victim)
    drop = tactics.drop or bool(victim and has_the_drop(figure) and not allied(game, figure.side, victim.side))
    situation = modifiers.attack_situation(attacker, weapon, tactics, melee=melee, drop=drop).against(defender)
    skill = attack_skill(attacker, weapon, melee)
    fights = melee and skill == "fighting"
    fray = modifiers.melee_between(game, figure, victim, weapon) if fights and victim else modifiers.Melee()
    scale, away = modifiers.scale_modifier(situation), engaged and shoots_away(game, seen)
    if melee:
        situation = situation.given(*fray.facts)
    else:
        cover = modifiers.cover_modifier(seen, tactics.cover)
        found = [modifiers.range_modifier(weapon, cells), cover, scale]
        facts = modifiers.shot_facts(game, figure, tactics, cells)
        situation = situation.given(*facts, *modifiers.placing_facts(tactics, found, cover))
    own, defence = situation.ask_roll(skill, "attack"), situation.ask_target("attacked")
    if melee:
        found = modifiers.melee_modifiers(figure, fray, own, defence) if fights else []
        found += [*modifiers.defence_modifiers(defence), scale]
    else:
        found += modifiers.defence_modifiers(defence) + modifiers.shooter_modifiers(weapon, tactics, own, found)
    found += [light_modifier(game, figure, seen.mark.cell), modifiers.drop_modifier(situation)]
    found += modifiers.attacker_modifiers(game, figure, weapon, tactics, own)
    to_hit = check(attacker, skill, "attack", found, answer=own)
    if victim and defender and (melee or (engaged and not away)):
        parry = parry_of if melee else partial(parry_against_shot, weapon=weapon)
        to_hit.target = parry(game, victim)
        if (known := as_known(defender).game) is not game:
            to_hit.known_target = parry(known, known.figures[victim.id])
    dice, added = ([], []) if tactics.touch else modifiers.damage_of(situation, tactics, cells)
    obstacle = max(0, tactics.through - weapon.ap)
    armor = armor_against(defender, weapon.ap, tactics.through) if defender and tactics.called != "joint" else obstacle
    return Attack(
        figure,
        target,
        weapon,
        melee,
        tactics,
        seen,
        replace(to_hit, shots=tactics.dice(attacker, weapon)),
        damage=dice,
        damage_modifiers=added,
        armor=armor,
        bystanders=[] if melee else bystanders(game, figure, target, seen),
        steadied_by=own.relying_on("still"),
        shot_in_melee=engaged and not away and victim is not None,
        # A blow with a javelin throws nothing away, but one with a charged baton uses a charge.
        rounds=int(not weapon.range) if melee else tactics.rounds(attacker, weapon),
        exposes=away or (tactics.wild and game.options.wild_attack_exposes),
        hits_can_stray=game.options.hits_can_stray,
        doubled_by=doubler(situation),
        raise_die=modifiers.raise_die(situation),
    )


def _victim(game: Game, figure: Figure, target: Target) -> Target:
    if isinstance(target, Cell):
        field_of(game).require(target)
        target = figure_at(game, target) or target
    if isinstance(target, Cell):
        if not is_blind_to(game, figure, target):
            raise AgainstRules("attack.nobody-there", "G18", cell=target)
    elif target is figure:
        raise AgainstRules("attack.itself", "G18", who=figure)
    elif status_of(game, target) == "dead":
        raise AgainstRules(in_words_for(character(game, target), "attack.dead"), "G18", target=target)
    return target
