"""Each action has one headline, outcome first, made only of what the seat saw."""

import pytest
from msgspec.structs import replace

from core.autopilot.plan import plan
from core.language.catalogue import LANGUAGES
from core.language.language import Language
from core.model.cell import cell_named
from core.model.event_kinds import Kind
from core.model.events import Entry, event_of
from core.model.phrase import Name, names_in, say
from core.model.seats import GM, SPECTATOR
from core.session.access import Access
from core.session.session import Session
from core.store.library import locate
from core.views.actions import actions_of
from core.views.headlines.crowds import plural, roll_call
from core.views.headlines.passages import passages
from core.views.headlines.recap import turn_before
from core.views.trail import Blow, Move, Trail, trail_after, trail_of
from core.views.view import view
from tests.rules.grid.test_crowds import DEADLY, SURE_HITS, squad
from tests.views.test_actions import as_seen, events_of

ROBOT, OREN = Name("r4", "Robot 4", "security"), Name("oren", "Oren", "boarders")
HORDE, WATCH = Name("horde", "Horde", "orcs"), Name("watch", "Watch", "dwarves")
SHOT = say("attack.shoots", who=ROBOT, target=OREN), say("harm.hit", who=OREN, n=2)


def lines(events, turn=(), code="en"):
    return [Language(code).word(passage.headline) for passage in passages(events, turn)]


def events(*sentences):
    return [*map(event_of, sentences)]


def step(*sentences):
    return [Entry(step=1, seat="gm", command="", events=events(*sentences))]


def played(scenario, script):
    session = Session.start(locate(scenario), None, 3)
    for line in script.split("; "):
        session.do("gm", line)
    return session


@pytest.fixture(scope="module")
def games():
    battle = played("hangar-breach", "start; auto security; next; auto boarders; next; auto security; next")
    return battle, played("scarlet-forges", "; ".join(["auto dwarves; auto orcs; turn"] * 2))


def test_a_wound_is_told_with_what_the_benny_soaked():
    soaked = events(*SHOT, say("harm.soaks", who=OREN), say("harm.soaked", who=OREN, n=1, of=2))
    soaked += events(say("harm.wounded", who=OREN, n=3))
    assert lines(soaked) == ["Robot 4 shoots Oren: 1 wound, after a benny soaked 1 of 2"]
    assert lines(soaked, code="ru") == ["Robot 4 стреляет → Oren: 1 рана, фишка поглотила 1 из 2"]


def test_one_who_soaks_every_wound_is_not_left_shaken():
    soaked = SHOT[0], say("harm.shaken", who=OREN), SHOT[1], say("harm.soaked-all", who=OREN, n=2, of=2)
    assert lines(events(*soaked)) == ["Robot 4 shoots Oren: no wound, after a benny soaked 2 of 2"]


def test_wounds_are_not_final_while_the_soak_is_open():
    assert lines(events(*SHOT)) == ["Robot 4 shoots Oren: 2 wounds, unless soaked"]


def test_wounds_that_bring_no_penalty_are_final_too():
    wounded = events(*SHOT, say("creature.wounded-unhindered", who=OREN, n=2))
    assert lines(wounded) == ["Robot 4 shoots Oren: 2 wounds"]


def test_a_knockout_leaves_no_soak_open():
    assert lines(events(*SHOT, say("care.knocked-senseless", who=OREN, n=3))) == ["Robot 4 shoots Oren: down"]


def test_a_subject_is_named_once_unless_its_sentence_has_wandered():
    marched = (
        say("war.marches", squad=HORDE, way=[Name("a", "Ford"), Name("b", "Gate")]),
        say("war.struck", squad=HORDE, n=7),
    )
    assert lines(events(*marched)) == ["Horde marches to Gate, takes 7 damage"]
    both = say("war.engages-inside", squad=HORDE, enemy=WATCH, zone="Gate")
    [line] = lines(events(both, say("zoom.mass", attacker=HORDE, defender=WATCH)))
    assert line.startswith("Horde attacks Watch inside Gate. Horde and Watch both")
    found = say("trap.known", squad=HORDE, zone="Gate", trap="Pit"), say("trap.disarmed", squad=HORDE, trap="Pit")
    assert lines(events(*found)) == ["Horde comes to a trap that it knows in Gate: Pit. Horde disarms Pit"]


def test_a_round_is_told_by_its_winner_losses_and_morale():
    fought = events(
        say("war.round", attacker=HORDE, defender=WATCH),
        say("war.wins", squad=HORDE, high=5, low=4),
        say("war.losses", squad=HORDE, before=301, after=296),
        say("war.losses", squad=WATCH, before=81, after=50),
        say("war.holds", squad=WATCH),
    )
    assert lines(fought) == ["Horde wins a round: Watch loses 31, Horde 5. Watch holds"]
    assert trail_of(actions_of(fought)).blows == (Blow("horde", "watch", hit=True),)


def test_a_crowds_misses_share_a_line_and_its_hits_do_not():
    table = squad("B2 B3 B4", DEADLY).do("dice g1 attack 2; dice g2 attack 2; dice g3 attack 9")
    assert lines(events_of(table, "shoot g1-g3 rat"))[:2] == ["g1, g2 fire: 2 misses", "g3 shoots rat: down"]


def test_a_crowds_line_credits_each_only_with_what_it_did():
    table = squad("B2 B3 B4", DEADLY).do("dice g2 attack 2; dice g3 attack 2")
    done = events_of(table, "move g1 C2; move g2 C3; shoot g2 rat; shoot g3 rat")
    assert lines(done) == ["g1, g2 move. g2, g3 fire: 2 misses"]
    assert lines(done[:-2])[0] == "g1, g2 move"
    assert lines(done[1:], code="ru") == ["g2 перемещается. g2, g3 стреляют: 2 промаха"]


def test_an_ambush_is_told_before_its_attack_and_only_the_gm_reads_the_old_labels():
    session = played("hangar-breach", "start security; spawn troll 2 at=C3 side=security hidden; place mara C4")
    first, second = (each for each in session.game.figures.values() if each.hidden and each.sheet == "troll")
    orders = [Language("en").word(each.says) for each in plan(session.game, f"auto {first.id},{second.id}")]
    assert {order.split()[1].rstrip(":") for order in orders} == {"75", "76"}
    done = session.do("gm", f"strike {first.id} mara").events
    assert lines(done)[0].startswith("Ambush! Security: Trolls 9-10. Formerly Trolls 75-76. Troll 9 strikes Mara")
    assert lines(as_seen(done, "boarders"))[0].startswith("Ambush! Security: Trolls 9-10. Troll 9 strikes Mara")


def test_the_attack_that_a_question_holds_up_is_told_last_and_with_no_outcome():
    table = squad("B2 B3 B4", DEADLY).do("dice g1 attack 2; dice g2 attack 2")
    shots = events_of(table, "shoot g1-g2 rat")
    thrown = events(say("blast.aimed", who=ROBOT, weapon="grenade", cell="C3", n=4))
    thrown.append(replace(next(event for event in shots if event.roll), act=None))
    asked = [Language("en").word(each.headline) for each in passages(shots + thrown, asking=True)]
    assert asked == ["g1, g2 fire: 2 misses", "Robot 4 attacks C3 with grenade"]
    assert lines(thrown) == ["Robot 4 attacks C3 with grenade: nobody is hurt"]


def test_an_ambush_names_its_like_figures_together():
    robots = [Name(f"r{n}", f"Robot {n}", "security") for n in (4, 5, 6)]
    assert lines(events(say("ambush.sprung", side="Security", figures=robots))) == ["Ambush! Security: Robots 4-6"]


@pytest.mark.parametrize(("trait", "told"), [("spirit", "Oren does not come round"), ("vigor", "Oren clings to life")])
def test_rolls_to_survive_that_change_nothing_are_told_once_in_words(trait, told):
    rolled = next(event for event in events_of(squad(), "shoot g1 rat") if event.roll)
    rolled = replace(rolled, act=None, roll=replace(rolled.roll, who=OREN, kind="survive", trait=trait))
    assert lines([rolled, rolled]) == [told]


def test_numbered_names_are_run_together():
    names = [Name(f"r{n}", {"en": f"Robot {n}", "ru": f"Робот {n}"}, "s") for n in (7, 5, 6, 10, 5)]
    robots, oren = roll_call([*names, OREN])
    assert (robots.words, oren) == ({"en": "Robots 5-7, 10", "ru": "Роботы 5-7, 10"}, OREN)


def test_a_crowd_takes_the_plural_where_its_language_leaves_little_doubt():
    english = "Sentry:Sentries Harpy:Harpies Drone:Drones"
    russian = "Десантник:Десантники Орк:Орки Дрон:Дроны Боец:Бойцы Часовой:Часовые Шершень:Шершни Гоблин:Гоблины"
    russian += " Тролль:Тролли Рудокоп:Рудокопы Щитоносец:Щитоносцы"
    wanted = dict(pair.split(":") for pair in f"{english} {russian}".split())
    wanted |= {name: name for name in ("Infantry", "Spearman", "Monkey", "Стрелок", "Тень", "Горожанин", "Злой робот")}
    assert {name: plural(name) for name in wanted} == wanted


def test_the_way_of_a_move_and_the_end_of_a_hold_read_as_part_of_their_headline():
    session = played("glass-gorge", "ambush h1 show; start foundry; move h1 P6")
    assert lines(next(session.log()).events)[0].endswith("moves to P6")
    ended = events(*SHOT, say("harm.down", who=OREN), say("hold.ends", who=OREN))
    assert lines(ended) == ["Robot 4 shoots Oren: down; Oren is no longer held"]


def test_those_who_fall_alike_are_named_together_and_a_failed_soak_is_told():
    robots = [Name(f"r{n}", f"Robot {n}", "security") for n in (4, 5, 6)]
    swept = say("attack.strikes", who=OREN, target=robots), *(say("harm.down", who=each) for each in robots[:2])
    assert lines(events(*swept, say("harm.shaken", who=robots[2]))) == [
        "Oren strikes Robots 4-6: Robots 4-5 are down; Robot 6 is Shaken"
    ]
    failed = *SHOT, say("harm.soaked", who=OREN, n=0, of=2), say("harm.wounded", who=OREN, n=2)
    assert lines(events(*failed)) == ["Robot 4 shoots Oren: 2 wounds, after a failed soak"]


def test_a_power_at_a_place_names_the_place():
    session = played("glass-gorge", "start envoys")
    assert lines(session.do("gm", "cast teo storm @K8").events)[0].startswith("Teo casts Storm at K8")


def test_a_harmless_blast_is_never_summed_up_with_a_crowd():
    table = squad("B2 B3 B4", DEADLY).do("dice g1 attack 2; dice g2 attack 2")
    thrown = events(say("blast.aimed", who=Name("g3", "g3", "crew"), weapon="grenade", cell="C3", n=4))
    thrown += events(say("harm.unharmed", who=OREN))
    told = lines(events_of(table, "shoot g1-g2 rat") + thrown)
    assert told == ["g1, g2 fire: 2 misses", "g3 attacks C3 with grenade: Oren is unharmed"]


def test_a_wars_recap_counts_what_was_lost_outside_a_round():
    session = played("scarlet-forges", "turn")
    before = view(session.game, Language("en")).squads["watch"].strength
    session.do("gm", "damage watch 10")
    lost = before - view(session.game, Language("en")).squads["watch"].strength
    session.do("gm", "turn")
    ended, *earlier = Access(session, GM).steps()
    assert lost
    assert f"In all: Watch loses {lost}" in lines(ended[0].events, turn_before(ended, earlier))


@pytest.mark.parametrize("seat", [GM, SPECTATOR])
@pytest.mark.parametrize("old", [False, True], ids=["with acts", "without"])
def test_headlines_hide_no_harm_and_name_nobody_unseen(games, seat, old):
    harms = 0
    for each in (each for session in games for each in Access(session, seat).steps()):
        seen = [replace(event, act=None) if old else event for entry in each for event in entry.events]
        told = passages(seen)
        known = {name.id for event in seen for name in event.names()} | {""}
        assert {name.id for passage in told for name in names_in(passage.headline)} <= known
        for event in seen:
            if event.kind in (Kind.WOUNDED, Kind.DOWN, Kind.DEAD, Kind.ELIMINATED):
                harms += 1
                [passage] = [passage for passage in told if any(event is other for other in passage.events)]
                for lang in map(Language, LANGUAGES):
                    assert lang.pick(event.who.words) in lang.word(passage.headline)
    assert harms > 3


def test_a_trail_has_the_way_and_the_blows():
    moved = trail_of(actions_of(events_of(squad(), "move g1 D2")))
    assert moved == Trail((Move("g1", "crew", tuple(map(cell_named, ("B2", "C2", "D2")))),))
    placed = trail_of(actions_of(events_of(squad(), "place g1 D2")))
    assert placed.moves[0].way == (cell_named("B2"), cell_named("D2"))
    hit = events_of(squad("B2", SURE_HITS, DEADLY).do("dice g1 attack 9"), "shoot g1 rat")
    assert trail_of(actions_of(hit)).blows == (Blow("g1", "rat", hit=True),)


def test_retreats_and_advances_start_where_the_squad_stood(games):
    log = [event for entry in games[1].log() for event in entry.events]
    ways = [event.way for event in log if event.kind is Kind.ADVANCE or (event.type == "retreats" and event.zones)]
    assert len(ways) > 1
    assert all(len(set(way)) == 2 for way in ways)


def test_talk_leaves_the_trail_and_an_undo_wipes_it():
    session, trail, trails = played("hangar-breach", "start boarders"), Trail(), []
    for line in ("move oren D6", "say hello", "undo"):
        trail = trail_after(session.do("gm", line), trail, Access(session, GM).steps())
        trails.append([move.who for move in trail.moves])
    assert trails == [["oren"], ["oren"], []]


def test_a_second_blow_at_one_whom_the_first_felled_is_left_out():
    first, late = say("attack.shoots", who=OREN, target=ROBOT), say("harm.past-harm", who=ROBOT)
    assert lines(events(first, late)) == lines(events(first))
    assert lines(events(late)) == ["Robot 4 is already out of the fight"]


def test_a_failed_casting_names_its_power_once():
    with Session.play("tutorial", seed=1) as session:
        session.do("gm", "dice mira cast 2 2")
        told = session.do("gm", "cast mira bolt d2").events
    assert lines(told) == ["Mira casts Bolt at Drone 2: Mira fails"]


def test_those_who_meet_one_fate_share_a_line_and_the_recap_leaves_out_who_lived():
    robots = [Name(f"r{n}", f"Robot {n}", "security") for n in (4, 5, 6, 7)]
    ends = zip(robots, ("dead", "ok", "dead", "ok"), strict=True)
    fates = events(*(say("care.fate", who=who, fate=say(f"care.fate-{end}", who=who)) for who, end in ends))
    assert lines(fates) == ["Robots 4, 6 are dead", "Robots 5, 7 have only a scratch"]
    turn = [*events(*(say("harm.down", who=who) for who in robots)), *fates]
    turn += events(say("war.losses", squad=WATCH, before=81, after=50), say("war.recovers", squad=WATCH, n=9, loss=31))
    told = lines(events(say("war.turn", turn=2, day=1)), turn)[0]
    assert told == "In all: Watch loses 31; recovered: Watch 9; Robots 4, 6 dead"


def test_one_who_opens_a_door_on_the_party_has_one_name_and_the_gm_is_told_the_old_one():
    session = Session.start(locate("salt-crypt"), None, 5)
    for line in ("place brand F3", "place 87 H3"):
        session.do("gm", line)
    done = session.do("gm", "door 87 G3").events
    [opened, *rest] = lines(as_seen(done, "party"))
    name = opened.partition(" opens")[0]
    assert "87" not in " ".join([opened, *rest])
    assert "An enemy comes into sight: Dead monk" in " ".join([opened, *rest])
    assert f"{name} was Dead novice 87" in " ".join(lines(done))


def test_a_side_is_told_of_a_zone_that_it_has_lost_and_not_by_whom():
    session = played("scarlet-forges", "set zones.crossing.control dwarves; place horde crossing")
    ended = session.do("gm", "turn").events
    assert "No longer held by Emberkin: Crossing" in lines(as_seen(ended, "dwarves"))
    assert not any("No longer held" in line for line in lines(as_seen(ended, "orcs")))


def test_a_wars_recap_counts_the_strength_lost_in_a_zoom():
    session = played("scarlet-forges", "place delvers forges; engage delvers brutes; zoom delvers; start dwarves")
    before = view(session.game, Language("en")).squads["brutes"].strength
    orc = next(key for key, each in session.game.figures.items() if each.side == "orcs" and each.sheet == "orc")
    for line in (f"set figures.{orc}.status dead", "finish"):
        session.do("gm", line)
    lost = before - view(session.game, Language("en")).squads["brutes"].strength
    turn = [event for step in reversed([*Access(session, GM).steps()]) for entry in step for event in entry.events]
    assert lost
    assert lines(events(say("war.turn", turn=2, day=1)), turn)[0].startswith(f"In all: Brutes lose {lost}")
