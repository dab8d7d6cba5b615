"""What each side knows of the enemy and of the map (W26, W33)."""

from core.model.game import Game
from core.model.war import Passage
from core.sides import allied


def knows_zone(game: Game, side: str, zone: str) -> bool:
    """Allies share what they know."""
    return any(zone not in other.unknown for other in game.sides.values() if allied(game, side, other.id))


def knows_passage(game: Game, side: str, passage: Passage) -> bool:
    return not passage.secret or any(allied(game, side, other) for other in passage.known_to)
