"""How a side comes to know of the enemy and the map, is told of it, and forgets (W26, W33)."""

from core.model.game import Game, played_sides
from core.model.knowledge import Contact, Find, Glance, Knowledge
from core.model.news import News
from core.model.players import PUBLIC_SEAT
from core.model.war import IN_PLAY, Passage, Side, Squad, Zone
from core.rules.step import Step
from core.rules.war.knowledge.estimates import glance_at, rough_phrase
from core.rules.war.knowledge.visibility import (
    Detail,
    friends,
    known_squads,
    knows_passage,
    knows_trap,
    opponents,
    unknown_secret_zones,
    watched_zones,
)


def tell_news(step: Step) -> None:
    # The public hears, once, of each enemy on its own map, in the words of a side that it follows.
    in_sight = {key: contact.last for key, contact in step.save.public.contacts.items()}
    for_all = {"fog.lost": step.news[PUBLIC_SEAT].lost, "fog.sighted": in_sight, "fog.moved": in_sight}
    for side in step.game.sides.values():
        is_followed = side.id in played_sides(step.game)
        _tell_side(step, side, step.news[side.id], for_all if is_followed else {})
    step.news.clear()


def _tell_side(step: Step, side: Side, news: News, for_all: dict[str, dict[str, Glance]]) -> None:
    def tell(key: str, enemy: str, seen: Glance) -> None:
        step.tell(key, "W33", to=[side.id], side=side, rough=rough_phrase(seen), zone=step.game.zones[seen.zone])
        if for_all.get(key, {}).get(enemy) == seen and PUBLIC_SEAT not in step.events[-1].seen_by:
            step.events[-1].seen_by.append(PUBLIC_SEAT)
            del for_all[key][enemy]

    if news.mapped:
        step.tell("fog.maps", "W26", to=[side.id], side=side, zones=news.mapped)
    in_sight = {key: contact.last for key, contact in side.knowledge.contacts.items()}
    as_they_were = {key for key, last in news.lost.items() if in_sight.get(key) == last and key not in news.moved_from}
    for key, last in news.lost.items():
        if key not in as_they_were:
            tell("fog.lost", key, last)
    old_news = as_they_were | opponents(step.game, side.id) if news.sighted else as_they_were
    for key, seen in in_sight.items():
        if key in news.sighted and key not in old_news:
            tell("fog.sighted", key, seen)
        elif key not in news.sighted and news.moved_from.get(key, seen.zone) != seen.zone:
            tell("fog.moved", key, seen)


def update_and_tell_news(step: Step) -> None:
    """Tell each side its news. Call this at the end of a step, or before a line that must be the step's last."""
    if step.game.zones:
        update_knowledge(step)
        tell_news(step)


def update_knowledge(step: Step) -> None:
    """Bring what each side knows up to date, and save up the news. Call it whenever a squad has changed zone."""
    game = step.game
    if not game.zones or step.headless:
        return
    for side in game.sides.values():
        if side.knowledge.control is None:  # The side has never looked round.
            side.unknown += [zone for zone in unknown_secret_zones(game, side) if zone not in side.unknown]
    known = {}
    for side in game.sides.values():
        watched = watched_zones(game, side.id)
        _discover_zones(step, side, watched)
        _note_beaten(step, side)
        known[side.id] = known_squads(game, side.id, watched)
        _note_control(game, side, watched, known[side.id])
        _drop_reports(game, side, known[side.id])
        _track_enemies(step, side, known[side.id])
        step.witnesses.looked(side.id, watched, known[side.id])
    played = [known[side] for side in played_sides(game)]
    everyone = [squad for squad in game.squads.values() if all(squad.id in each for each in played)]
    before = step.save.public.contacts
    _update_contacts(game, step.save.public, everyone)
    step.news[PUBLIC_SEAT].lost |= {
        key: each.last for key, each in before.items() if key not in step.save.public.contacts
    }


def update_knowledge_silently(step: Step) -> None:
    """Update knowledge before a step, since what a side has in sight in a freshly loaded game is no news to it."""
    update_knowledge(step)
    step.news.clear()


def run_into(step: Step, squad: Squad, zone: str) -> None:
    """Show the squad's side the enemies in a zone that the squad has come up against, hidden or not."""
    ours = friends(step.game, squad.side)
    for enemy in step.game.squads.values():
        if enemy.zone == zone and enemy.side not in ours:
            mark_found(step.game.sides[squad.side], enemy, Detail.ROUGH)
    update_knowledge(step)


def mark_found(side: Side, enemy: Squad, detail: Detail) -> None:
    """Let the side know the enemy in at least this detail until the turn ends."""
    earlier = side.knowledge.found.get(enemy.id)
    side.knowledge.found[enemy.id] = Find(zone=enemy.zone, degree=max(int(detail), earlier.degree if earlier else 0))


def learn_passage(step: Step, side: str, passage: Passage) -> None:
    if not knows_passage(step.game, side, passage):
        passage.known_to.append(side)
        learner = step.game.sides[side]
        learner.unknown = [zone for zone in learner.unknown if zone not in passage.between]
        here, there = (step.game.zones[zone] for zone in passage.between)
        step.tell("fog.passage", "W26", to=side, side=learner, here=here, there=there)
        update_knowledge(step)


def learn_trap(step: Step, side: str, trap_id: str) -> None:
    if not knows_trap(step.game, side, trap_id):
        step.game.sides[side].knowledge.traps.append(trap_id)


def forget_finds(step: Step) -> None:
    """Forget this turn's scouting: only the reports remain, and squads in hiding are hidden again."""
    for side in step.game.sides.values():
        side.knowledge.found, side.knowledge.scouted = {}, {}
    update_knowledge(step)


def _discover_zones(step: Step, side: Side, watched: set[str]) -> None:
    if new := [zone for key, zone in step.game.zones.items() if key in watched and key in side.unknown]:
        side.unknown = [zone for zone in side.unknown if zone not in watched]
        step.news[side.id].mapped.extend(new)


def _note_control(game: Game, side: Side, watched: set[str], known: dict[str, Detail]) -> None:
    """Who holds what is common knowledge at first. Later a side learns only of zones in sight, and of its own."""
    ours, believed = friends(game, side.id), side.knowledge.control
    control = {}
    for key, zone in game.zones.items():
        holder = zone.control
        was = holder if believed is None else believed.get(key)
        changed_hands = holder != was and holder not in ours and was not in ours
        if changed_hands and (key not in watched or _held_from_hiding(game, zone, known)):
            holder = was
        if holder:
            control[key] = holder
    side.knowledge.control = control


def _held_from_hiding(game: Game, zone: Zone, known: dict[str, Detail]) -> bool:
    there = [squad for squad in game.squads.values() if squad.zone == zone.id and squad.side == zone.control]
    return any(squad.hiding for squad in there) and not any(squad.id in known for squad in there)


def _drop_reports(game: Game, side: Side, known: dict[str, Detail]) -> None:
    """A side needs no report of a zone that it stands in, but for this turn's count of those who are still there."""
    if not side.knowledge.reports:
        return
    ours, squads = friends(game, side.id), [game.squads[key] for key in known]
    held = {squad.zone for squad in squads if squad.side in ours and squad.status in IN_PLAY}
    fresh = {(squad.id, squad.zone, game.turn) for squad in squads}
    side.knowledge.reports = [
        each
        for each in side.knowledge.reports
        if each.glance.zone not in held or (each.squad, each.glance.zone, each.turn) in fresh
    ]


def _note_beaten(step: Step, side: Side) -> None:
    squads, knowledge = step.game.squads, side.knowledge
    met = {*knowledge.beaten, *step.witnesses.met_by(side.id)}
    out = (squads[key] for key in met if key in squads and squads[key].status not in IN_PLAY)
    knowledge.beaten = sorted(squad.id for squad in out if squad.side not in friends(step.game, side.id))


def _track_enemies(step: Step, side: Side, known: dict[str, Detail]) -> None:
    """Note the enemies that come into a side's sight, move in it and leave it."""
    game, knowledge, ours = step.game, side.knowledge, friends(step.game, side.id)
    enemies = [game.squads[key] for key in known if game.squads[key].side not in ours]
    before = knowledge.contacts
    _update_contacts(game, knowledge, enemies)
    for key in [*knowledge.found]:
        if key in known:
            knowledge.found[key].zone = game.squads[key].zone
        else:
            del knowledge.found[key]

    news = step.news[side.id]
    for key, contact in before.items():
        if key not in known:
            news.lose(key, contact.last)
    for key, contact in knowledge.contacts.items():
        if key not in before:
            news.sighted.add(key)
        elif contact.last.zone != before[key].last.zone and known[key] < Detail.FULL:
            news.moved_from.setdefault(key, before[key].last.zone)


def _update_contacts(game: Game, knowledge: Knowledge, squads: list[Squad]) -> None:
    """Store the squads in sight. New ones are numbered by their looks, so that the game's order stays secret."""
    glances = {squad.id: glance_at(game, squad) for squad in squads}
    numbers = {key: contact.number for key, contact in knowledge.contacts.items() if key in glances}
    new = (
        (seen.zone, seen.side, seen.about, str(seen.sort), key) for key, seen in glances.items() if key not in numbers
    )
    for *_, key in sorted(new):
        knowledge.sighted += 1
        numbers[key] = knowledge.sighted
    knowledge.contacts = {key: Contact(number=number, last=glances[key]) for key, number in numbers.items()}
