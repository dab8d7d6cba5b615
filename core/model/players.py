"""The players' seats, and their orders that wait for the GM."""

from typing import Annotated, Literal

from msgspec import Meta

from core.model.base import Named, Record, SideId

GM_SEAT, PUBLIC_SEAT = "gm", "public"

SHORTEST_PART = 1000  # characters of a post, which leave room for a few rows of a map


class Player(Named, kw_only=True):
    side: SideId
    owns: list[str] = []  # squads, heroes and figures; they come and go, so an id need not stand for one now


class TableRules(Record, kw_only=True):
    orders: Literal["propose", "direct", "off"] = "propose"
    sheets: Literal["hidden", "open"] = "hidden"  # those of the enemy's figures (X5)
    solo: SideId | None = None  # the side that is played against the board; the autopilot has the others
    labels: Literal["en", "ru"] | None = None  # the language of the names that labels are drawn from
    post_limit: Annotated[int, Meta(ge=SHORTEST_PART)] | None = None  # characters in a part of a BBCode post


class Proposal(Record, kw_only=True):
    number: int
    seat: str
    line: str  # for the real game
    words: str = ""  # as the seat gave it, with its own names for the enemy
    shown: dict[str, str] = {}  # those words in each language
