"""Making zones and passages, and opening and blocking them."""

from itertools import pairwise

from core.gm.skirmishes import break_up
from core.language.ids import id_from
from core.language.words import fold, named_exactly
from core.model.base import put
from core.model.errors import AgainstRules
from core.model.game import Game
from core.model.phrase import say
from core.model.preview import Preview
from core.model.war import Passage, Zone
from core.rules.step import GM, Step
from core.rules.war.knowledge.visibility import knows_passage, knows_zone, watched_zones
from core.rules.war.marching.passages import passages_between
from core.rules.war.skirmish.fight import Fight
from core.rules.war.zone_layout import zone_positions


def link(step: Step, zones: list[str], hidden: bool = False) -> None:
    """Chain zones with passages, making any that are new.

    Names are matched whole, since a new one may be a prefix of an old.
    """
    game, old = step.game, {*step.game.zones}
    hidden = hidden or step.secret
    chain = [_zone(game, word) for word in zones]
    new = [zone for key, zone in game.zones.items() if key not in old]
    joined = []
    for here, there in pairwise(chain):
        if here is there:
            raise AgainstRules("world.loop", "W1", zone=here)
        if not passages_between(game, here.id, there.id):
            joined.append(Passage(between=(here.id, there.id), secret=hidden))
            game.passages.append(joined[-1])
    if not new and not joined:
        raise AgainstRules("world.linked-already" if chain[1:] else "world.zone-exists", "W1", zones=chain)
    anchors = old & {zone.id for zone in chain}
    for side in game.sides.values():
        if hidden or (anchors and not any(knows_zone(game, side.id, zone) for zone in anchors)):
            side.unknown += [zone.id for zone in new]
    for key, at in zone_positions(game).items():
        game.zones[key].at = game.zones[key].at or at
    if new:
        step.tell("world.new-zones", "GM", to=GM, zones=new)
    for passage in joined:
        tell_of_passage(step, "world.linked", passage)


def open_passage(step: Step, here: Zone, there: Zone) -> None:
    blocked = [passage for passage in require_passages(step.game, here, there) if passage.broken]
    if not blocked:
        raise AgainstRules("world.open-already", "W26", here=here, there=there)
    for passage in blocked:
        passage.broken = False
        tell_of_passage(step, "world.opened", passage)


def close_passage(step: Step, here: Zone, there: Zone) -> None:
    usable = [passage for passage in require_passages(step.game, here, there) if not passage.broken]
    if not usable:
        raise AgainstRules("world.closed-already", "W26", here=here, there=there)
    for passage in usable:
        passage.broken = True
        tell_of_passage(step, "world.closed", passage)
    for fight in fights_across(step.game, here.id, there.id):
        break_up(step, fight)


def require_passages(game: Game, here: Zone, there: Zone) -> list[Passage]:
    if here is there:
        raise AgainstRules("world.two-ends", "W1", zone=here)
    if not (found := passages_between(game, here.id, there.id)):
        raise AgainstRules("world.no-passage", "W1", here=here, there=there, a=here.id, b=there.id)
    return found


def fights_across(game: Game, here: str, there: str) -> list[Fight]:
    fights = (Fight(game, skirmish) for skirmish in game.skirmishes)
    return [fight for fight in fights if {squad.zone for squad in fight.squads} == {here, there}]


def link_preview(game: Game, zones: list[str], hidden: bool = False) -> Preview:
    found = {word: named_exactly(word, game.zones) for word in zones}
    new = [word for word, named in found.items() if not named]
    path = [named[0].id for word in zones if (named := found[word])]
    return Preview(says=[say("world.will-make", zones=new)] if new else [], path=[*path])


def open_preview(game: Game, here: Zone, there: Zone) -> Preview:
    return Preview(path=[here.id, there.id])


def close_preview(game: Game, here: Zone, there: Zone) -> Preview:
    says = [say("world.will-part", squads=fight.squads) for fight in fights_across(game, here.id, there.id)]
    return Preview(says=says, path=[here.id, there.id])


def _zone(game: Game, word: str) -> Zone:
    name = " ".join(word.split())
    if found := named_exactly(name, game.zones):
        return found[0]
    key = id_from(name, {fold(key) for key in game.zones})
    return put(game.zones, key, Zone(name="" if name == key else name))


def tell_of_passage(step: Step, key: str, passage: Passage) -> None:
    """Tell the sides that know a passage and have an end of it in sight."""
    game, ends = step.game, passage.between
    near = [side for side in game.sides if not watched_zones(game, side).isdisjoint(ends)]
    to = [side for side in near if knows_passage(game, side, passage) and all(knows_zone(game, side, z) for z in ends)]
    step.tell(key, "W1", to=to or GM, here=game.zones[ends[0]], there=game.zones[ends[1]])
