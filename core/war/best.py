"""Who rolls for a squad at a trap, on watch and at work (W27, W33, W34)."""

from core.characters.character import Character
from core.dice.die import Die
from core.model.game import Game
from core.model.war import Squad
from core.war.squads import members


def best_member(game: Game, squad: Squad, *traits: str) -> tuple[Character, str]:
    """The able member with the largest die in any of the traits, and that trait. Someone must be able."""
    return best_of(able_members(game, squad), *traits)


def able_members(game: Game, squad: Squad) -> list[Character]:
    return [member for member in members(game, squad) if member.able]


def best_of(candidates: list[Character], *traits: str) -> tuple[Character, str]:
    """A hero among equals. An unskilled d4, with its -2, is less than a skilled one."""

    def merit(pair: tuple[Character, str]) -> tuple[bool, Die, bool]:
        member, trait = pair
        return member.knows(trait), member.die(trait), bool(member.hero)

    return max(((member, trait) for member in candidates for trait in traits), key=merit)
