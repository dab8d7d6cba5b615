"""One state of a game as each side sees it. Nothing is worked out twice, however many seats ask."""

from functools import cached_property
from hashlib import blake2b

import msgspec

from core.language.language import Language
from core.model.game import Game
from core.model.memo import Memo
from core.rules.war.campaign.supply import supplied_squads
from core.session.play import so_far
from core.views.fog import Fog, fogs
from core.views.view import gm_view, side_view
from core.views.view_types import View

_ANY_LANGUAGE = "en"


class Outlooks:
    def __init__(self, saved: Game) -> None:
        self.saved = saved
        self.game = so_far(saved)
        self._views: dict[tuple[str | None, str], View] = {}
        self._digests: dict[str, bytes] = {}

    def fog(self, side: str) -> Fog:
        return self._fogs[side]

    @cached_property
    def _fogs(self) -> Memo[str, Fog]:
        return fogs(self.game)

    def view(self, side: str | None, lang: Language) -> View:
        if (key := (side, lang.code)) not in self._views:
            game, fed = self.game, self._supplied
            self._views[key] = side_view(game, lang, side, self.fog(side), fed) if side else gm_view(game, lang, fed)
        return self._views[key]

    @cached_property
    def _supplied(self) -> set[str]:
        return supplied_squads(self.game)

    def digest(self, side: str) -> bytes:
        """The digest stays the same for as long as the side has nothing new to see."""
        if side not in self._digests:
            known = self.fog(side).game, self.view(side, Language(_ANY_LANGUAGE))
            self._digests[side] = blake2b(msgspec.msgpack.encode(known), digest_size=16).digest()
        return self._digests[side]
