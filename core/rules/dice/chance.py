"""Where faces come from: a hash, so that the same roll always falls the same and never shifts another."""

from collections.abc import Callable
from hashlib import blake2b
from itertools import count

Chance = Callable[[int], int]
"""A source of chance gives the next face of a die with so many sides."""


def chance(*key: object) -> Chance:
    words, throws = " ".join(map(str, key)), count()

    def face(sides: int) -> int:
        digest = blake2b(f"{words} {next(throws)}".encode(), digest_size=8).digest()
        return int.from_bytes(digest) % sides + 1

    return face


def throw(face: Chance, sides: int, aces: bool) -> list[int]:
    """Throw one die and return its faces. One that aces is thrown again for as long as it shows its highest (C1)."""
    faces = [face(sides)]
    while aces and faces[-1] == sides > 1:
        faces.append(face(sides))
    return faces


def could_fall(faces: list[int], sides: int, aces: bool) -> bool:
    """Tell whether `throw` could have given these faces."""
    script = iter(faces)
    return max(faces, default=0) <= sides and throw(lambda _: next(script, 0), sides, aces) == faces
