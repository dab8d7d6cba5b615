"""The part of a side's view that is known only in part (W33)."""

from core.model.knowledge import Glance
from core.model.phrase import Atom, Name, Phrase, say
from core.text.language import Language
from core.views.fog import Fog
from core.views.shapes import Glimpse, TroopView, WeaponView
from core.war.knowledge.glance import rough_phrase


def glimpses(fog: Fog, lang: Language) -> dict[str, Glimpse]:
    return {key: _glimpse(each.glance, each.troops, each.strength, lang) for key, each in fog.stand_ins.items()}


def reports(fog: Fog, lang: Language) -> list[Glimpse]:
    return [_glimpse(each.glance, each.troops, each.strength, lang, each.turn) for each in fog.reports]


def troops(fog: Fog, kinds: dict[str, TroopView]) -> dict[str, TroopView]:
    """Of a kind that has only been counted, the name is all there is to show."""
    counts = [each.troops or {} for each in fog.stand_ins.values()] + [each.troops for each in fog.reports]
    listed = fog.met.union(*counts)
    return {key: kind if key in fog.met else TroopView(name=kind.name) for key, kind in kinds.items() if key in listed}


def weapons(fog: Fog, known: dict[str, WeaponView]) -> dict[str, WeaponView]:
    sheets = [*fog.game.heroes.values(), *(fog.game.troops[kind] for kind in fog.met)]
    carried = {weapon for sheet in sheets for weapon in sheet.weapons}
    return {key: weapon for key, weapon in known.items() if key in carried}


def unnamed(phrase: Phrase, fog: Fog) -> Phrase:
    """With "the enemy" for each piece of another side that is not known by name."""
    game, named = fog.game, fog.game.squads.keys() - fog.stand_ins.keys()

    def atom(said: Atom) -> Atom:
        if isinstance(said, Name) and said.side and said.side not in fog.ours:
            return said if said.id in named or said.id in game.figures else say("fog.enemy")
        return unnamed(said, fog) if isinstance(said, Phrase) else said

    args = phrase.args.items()
    return Phrase(phrase.key, {gap: [*map(atom, arg)] if isinstance(arg, list) else atom(arg) for gap, arg in args})


def _glimpse(
    glance: Glance, troops: dict[str, int] | None, strength: int | None, lang: Language, turn: int | None = None
) -> Glimpse:
    rough = lang.word(rough_phrase(glance))
    return Glimpse(
        side=glance.side, zone=glance.zone, rough=rough, about=glance.about, troops=troops, strength=strength, turn=turn
    )
