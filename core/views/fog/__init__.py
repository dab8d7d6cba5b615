"""The one filter between a game and a side: a game of its own, which holds only what that side knows.

Whatever a side is shown, offered or refused is worked out from that game, and so can give nothing away.
"""

from core.views.fog.glance import battle_at_a_glance, glance_again
from core.views.fog.known_game import Fog, fog, fogs, known
from core.views.fog.viewpoint import PUBLIC

__all__ = ["PUBLIC", "Fog", "battle_at_a_glance", "fog", "fogs", "glance_again", "known"]
