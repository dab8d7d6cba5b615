"""Orders as players word them. All are model-written and model-labelled."""

import subprocess
import sys
import tomllib
from collections import Counter
from pathlib import Path

import pytest

from core.commands.preview import reading
from core.commands.reading import lexicon
from core.commands.reading.line import read_order
from core.language.language import Language
from core.language.words import fold
from core.model.errors import Refusal
from core.session.session import Session
from core.store.store import Store
from tests.table import Table, game_of

BATTLE = """
sides = { crew = {}, raiders = {} }
battle = { map = "yard", round = 1, first = "crew", side = "crew" }
maps.yard.heights = '''
.+........
..........
..........
..........
..........
'''
players = { anna = { side = "crew", owns = ["nina"] }, boris = { side = "crew" } }

[weapons]
musket = { name = { en = "musket", ru = "мушкет" }, damage = "2d8", range = [9, 18, 36], shots = 9, modes = ["burst"] }
bomb = { name = { en = "bomb", ru = "бомба" }, damage = "3d6", range = [4, 8, 16], skill = "throwing", blast = "small" }
axe = { name = { en = "axe", ru = "топор" }, damage = "str+d6" }

[heroes]
nina = { name = { en = "Captain Nina", ru = "Капитан Нина" }, weapons = ["musket", "bomb", "axe"] }
lev = { name = { en = "Lev", ru = "Лев" }, weapons = ["axe"] }

[heroes.zoya]
name = { en = "Zoya", ru = "Зоя" }
arcane = "magic"
powers = ["bolt", "armor"]

[troops]
sailor = { weapons = ["musket"] }

[figures]
nina = { side = "crew", at = "A2" }
lev = { side = "crew", at = "E4" }
zoya = { side = "crew", at = "A3" }
s4 = { name = { en = "Sailor 4", ru = "Матрос 4" }, sheet = "sailor", side = "crew", at = "A4" }
s5 = { name = { en = "Sailor 5", ru = "Матрос 5" }, sheet = "sailor", side = "crew", at = "A5" }
p1 = { name = { en = "Pirate 1", ru = "Пират 1" }, sheet = "sailor", side = "raiders", at = "F4" }
p2 = { name = { en = "Pirate 2", ru = "Пират 2" }, sheet = "sailor", side = "raiders", at = "I2" }
"""
WAR = """
sides = { town = { entry = ["gate"] }, horde = { entry = ["cave"] } }
troops.spear = { name = { en = "spearman", ru = "копейщик" }, goblins = 2 }
recipes.ram = { name = { en = "Ram", ru = "Таран" }, skill = "repair" }
heroes.olga.name = { en = "Olga", ru = "Ольга" }
players.anna = { side = "town", owns = ["olga", "wolves"] }
passages = [{ between = ["gate", "tower"] }, { between = ["tower", "marsh"] }, { between = ["tower", "cave"] }]

[zones]
gate.name = { en = "Gate", ru = "Ворота" }
tower.name = { en = "Old Tower", ru = "Старая башня" }
marsh.name = { en = "Marsh", ru = "Болото" }
cave.name = { en = "Cave", ru = "Пещера" }

[squads]
levy = { name = { en = "Levy", ru = "Дружина" }, side = "town", zone = "tower", troops = { spear = 9 } }
orcs = { name = { en = "Orcs", ru = "Орки" }, side = "horde", zone = "cave", troops = { spear = 9 } }

[squads.wolves]
name = { en = "White Wolves", ru = "Белые волки" }
side = "town"
zone = "tower"
troops = { spear = 9 }
heroes = ["olga"]
"""


GAMES = {"battle": BATTLE, "war": WAR}


def rows(text):
    return [tuple(map(str.strip, line.split("|"))) for line in text.strip().splitlines()]


IN_BATTLE = rows("""
    Nina takes a shot at the second pirate         | shoot nina p2
    "Yield!" The captain calmly fires on pirate #2 | shoot nina p2
    Pirate 2 is shot at by Sailor 4                | shoot s4 p2
    Anna: Nina shoost the man on I2, in the head   | shoot nina p2 called=head
    Nina: Sailor 5, give Pirate 2 a burst!         | shoot s5 p2 burst
    Both sailors reload                            | reload s4,s5
    Nina lobs her bomb at H2                       | shoot nina H2 weapon=bomb
    With a wicked grin, Lev attacks Pirate 1       | strike lev p1
    Lev hacks at the pirate next to him            | strike lev p1
    Lev knocks Pirate 1 to the ground              | push lev p1 down
    Nina draws her axe, runs up to Pirate 1 and hits him | charge nina p1 weapon=axe run
    Nina moves to E3 and attacks Pirate 1          | move nina E3; strike nina p1
    Nina opens the door; she steps to B1           | door nina B1; move nina B1
    Nina to B2, Zoya to B3                         | move nina B2; move zoya B3
    Shoot Pirate 2, Nina!                          | shoot nina p2
    Lev rolls Notice                               | test lev notice
    Nina spends a benny                            | benny nina
    Lev declares two actions                       | declare lev 2
    Lev holds                                      | hold lev
    Lev taunts Pirate 1 to make him vulnerable     | challenge lev p1 taunt vulnerable
    Lev distracts Pirate 1 with Athletics          | challenge lev p1 athletics distracted
    Zoya supports Nina's Shooting with Notice      | support zoya nina notice shooting
    Zoya casts bolt at Pirate 2                    | cast zoya bolt p2
    Zoya hurls a bolt at Pirate 2                  | cast zoya bolt p2
    Zoya casts armor on herself                    | cast zoya armor zoya
    Zoya keeps her armor up                        | maintain zoya armor
    Zoya ends her armor                            | cease zoya armor
    Зоя продлевает броню                           | maintain zoya armor
    Зоя прекращает поддерживать броню              | cease zoya armor
    Зоя бьёт стрелой в Пирата 2                    | cast zoya bolt p2
    Зоя поддерживает Нину в стрельбе вниманием     | support zoya nina notice shooting
    Zoya patches up Nina                           | aid zoya nina
    That's all from us, end turn                   | next
    Второго пирата атакует Нина                    | shoot nina p2
    Ниной стреляю из мушкета в Пирата 2            | shoot nina p2 weapon=musket
    Лев, выругавшись, рубит первого пирата         | strike lev p1
    Нина подбегает к Пирату 1 и бьёт его           | charge nina p1 run
    Отойдя на В2, Нина стреляет в пирата №2        | move nina B2; shoot nina p2
    Нина стреляет в Пирата 2, а Матрос 4 — в Пирата 1 | shoot nina p2; shoot s4 p1
    Бросает бомбу в Пирата 2 Нина                  | shoot nina p2 weapon=bomb
    Матросам залечь                                | prone s4,s5
    Веду Льва на Е 3                               | move lev E3
    Зоя накладывает броню на Нину                  | cast zoya armor nina
    Лев отвлекает Пирата 1 провокацией             | challenge lev p1 taunt distracted
    Зоя помогает Нине в стрельбе вниманием         | support zoya nina notice shooting
    Lev stays put and hits Pirate 1                | strike lev p1
    Lev remains standing and hits Pirate 1         | strike lev p1
    With a wild yell Lev hits Pirate 1             | strike lev p1
    Nina fires her automatic musket at Pirate 2    | shoot nina p2 weapon=musket
    After moving to B2, Nina shoots Pirate 2       | move nina B2; shoot nina p2
    Nina aims for the head and shoots Pirate 2     | shoot nina p2 called=head
    Lev backs away from Pirate 1 to D4             | move lev D4
    — Получай, гад! — Нина палит в Пирата 2        | shoot nina p2
    Лев с диким рёвом рубит Пирата 1               | strike lev p1
    Нина остаётся на месте и стреляет в Пирата 2   | shoot nina p2
    Нина встаёт на B2                              | move nina B2
    Лев откладывает ход                            | hold lev
    Nina shoots Pirate 2 after moving to B2        | move nina B2; shoot nina p2
    Having moved to B2, Nina shoots Pirate 2       | move nina B2; shoot nina p2
    Before moving to B2, Nina shoots Pirate 2      | shoot nina p2; move nina B2
    Прежде чем отойти на B2, Нина стреляет в Пирата 2 | shoot nina p2; move nina B2
    Nina fires at the one on I2                    | shoot nina p2
    nina shoots pirate2                            | shoot nina p2
    Нниа стреляет в Пирата 2                       | shoot nina p2
    Нина бьёт по Пирату 2                          | shoot nina p2
    Lev furiously hits Pirate 1, wild attack       | strike lev p1 wild
    Nina sprays Pirate 2 with a burst              | shoot nina p2 burst
    Lev hits Pirate 1, called shot to the head     | strike lev p1 called=head
    Nina goes on overwatch, covering H2            | watch nina @H2
    Нина со всех ног перемещается на B2            | move nina B2 run
    Нина отправляет бомбу на H2                    | shoot nina H2 weapon=bomb
    Заявка на ход: Нина стреляет в того, что на I2 | shoot nina p2
    Nina moves to B2 and kneels by the crate       | move nina B2; crouch nina
    Нина перебегает на J1                          | move nina J1 run
    Нина: Матрос 4 стреляет в Пирата 2, иду на B2  | shoot s4 p2; move nina B2
    Pirate 2 comes under fire from Nina            | shoot nina p2
    Пират 2 получает пулю от Нины                  | shoot nina p2
    First Nina moves to B2, then she shoots Pirate 2 | move nina B2; shoot nina p2
    Nina shoots Pirate 2 and Sailor 4 does the same | shoot nina p2; shoot s4 p2
    Nina shoots the pirate standing on I2          | shoot nina p2
    Нина стреляет в пирата, стоящего на I2         | shoot nina p2
    Nina's turn. She fires at Pirate 2.            | shoot nina p2
    Действие Нины — выстрел по Пирату 2            | shoot nina p2
    Матросам — огонь по Пирату 2                   | shoot s4,s5 p2
    Nina moves to B2, then on to B3                | move nina B2 B3
    Nina moves two squares east to C2              | move nina C2
    Nina takes up position at B2                   | move nina B2
    Nina pulls out a bomb and tosses it at H2      | shoot nina H2 weapon=bomb
    Nina fires, aiming at Pirate 2                 | shoot nina p2
    Nina shoots the bastard Pirate 2 (I2)          | shoot nina p2
    Nina shoots Pirate 2 (Shooting d8)             | shoot nina p2
    Nina shoots Pirate 2, not Pirate 1             | shoot nina p2
    Nina shoots Pirate 2, but first moves to B2    | move nina B2; shoot nina p2
    Nina shoots Pirate 2, Sailor 4 too             | shoot nina p2; shoot s4 p2
    All the sailors except Sailor 4 reload         | reload s5
    A short burst from Sailor 4 at Pirate 2        | shoot s4 p2 burst
    Lev attacks his opponent                       | strike lev p1
    Lev hits the nearest enemy                     | strike lev p1
    Lev shoves Pirate 1 away                       | push lev p1 back
    Capt Nina shoots Pirate 2                      | shoot nina p2
    nina shoots pirate 2 lev hits pirate 1         | shoot nina p2; strike lev p1
    We're done, the raiders' turn                  | next
    Нина стреляет не в первого пирата, а во второго | shoot nina p2
    Нина жмёт на спуск, стреляя в Пирата 2         | shoot nina p2
    Бомба Нины летит на H2                         | shoot nina H2 weapon=bomb
    Лев: топором Пирата 1                          | strike lev p1 weapon=axe
    Нина пришлёпывает на B2                        | move nina B2
    Nina brings her musket to her shoulder and fires at Pirate 2 | shoot nina p2 weapon=musket
    Nina moves to B3, next to Zoya                 | move nina B3
    Lev aims a blow at Pirate 1                    | strike lev p1
    Лев подрубает Пирата 1                         | strike lev p1
""")
FLAVOURED = rows("""
    Nina lugubriously shoots Pirate 2                      | shoot nina p2
    Nina takes a slapdash shot at the mangy Pirate 2       | shoot nina p2
    With a feral gleam in her eye, Nina shoots Pirate 2    | shoot nina p2
    Nina shoots Pirate 2 with obvious distaste             | shoot nina p2
    Nina dabs her brow and shoots Pirate 2                 | shoot nina p2
    Without a qualm, Nina shoots Pirate 2                  | shoot nina p2
    Seething with envy, Nina shoots Pirate 2               | shoot nina p2
    Nina, her braid swaying in the breeze, shoots Pirate 2 | shoot nina p2
    Ignoring Pirate 1, Nina shoots Pirate 2                | shoot nina p2
    So much for diplomacy! Nina shoots Pirate 2            | shoot nina p2
    Nina moves to B2 to flank Pirate 2                     | move nina B2
    Nina moves to B2 for a nicer vantage                   | move nina B2
    Nina moves along the gunwale to B2                     | move nina B2
    Nina reloads because her musket is nearly empty        | reload nina weapon=musket
    Nina smirks as she fires at Pirate 2                   | shoot nina p2
    GM, Nina shoots Pirate 2. Good luck everyone!          | shoot nina p2
    Нина меланхолично стреляет в Пирата 2                  | shoot nina p2
    Нина с нескрываемым отвращением стреляет в Пирата 2    | shoot nina p2
    Нина, не поведя бровью, стреляет в Пирата 2            | shoot nina p2
    Нина, побормотав, стреляет    в наглого Пирата 2       | shoot nina p2
    Нина идёт вдоль борта на B2, чтобы согреться           | move nina B2
    Нина, словно кошка, крадётся на B2                     | move nina B2
    Нина кивает Льву и идёт на B2                          | move nina B2
""")
IN_THE_WAR = rows("""
    Send the Levy to the Marsh                | march levy marsh
    march levy to gate                        | march levy gate
    The Wolves storm the Cave                 | engage wolves orcs
    Engage Orcs, Levy!                        | engage levy orcs
    The Wolves merge into the Levy            | merge levy wolves
    Levy splits off 3 spearmen to the Gate    | split levy levy-2 spear=3 to=gate
    The Levy recruits two spearmen            | recruit levy spear=2
    The town musters 5 spearmen at the Gate   | muster town spear=5 at=gate
    Olga commands and fights                  | role olga both
    Wolves scout the Cave while the Levy rests | scout wolves cave; sleep levy
    The Levy builds a ram                     | craft levy ram
    Дружина работает над тараном              | craft levy ram
    Wolves scout the Orcs                     | scout wolves cave
    Моя заявка — волкам провести разведку у пещеры | scout wolves cave
    Волки затаились в кустах                  | hide wolves
    Волки поднимаются по болоту к воротам     | march wolves marsh gate
    Объединяем волков и дружину               | merge wolves levy
    Орков атакуют Белые волки                 | engage wolves orcs
    Атакуем Орков Дружиной                    | engage levy orcs
    Дружине — отдыхать                        | sleep levy
    Волки уходят из башни на болото и прячутся | march wolves marsh; hide wolves
    The Levy marches on the Gate              | march levy gate
    The Wolves are folded into the Levy       | merge levy wolves
    Levy takes the lift to the Gate           | march levy gate
    The Wolves join up with the Levy          | merge levy wolves
    While the Levy rests, the Wolves hide     | sleep levy; hide wolves
    Дружина — на болото, волки спят           | march levy marsh; sleep wolves
    Приказ для волков: разведать пещеру       | scout wolves cave
    Дружина спешит к воротам                  | march levy gate
    The Levy marches to the Cave and attacks whoever is there | engage levy orcs
    Дружина идёт к пещере и атакует всех, кто там есть | engage levy orcs
    Wolves scout the Cave; Levy to the Gate   | scout wolves cave; march levy gate
    The Wolves take cover                     | hide wolves
    Olga commands from a safe distance        | role olga command
    Olga draws her sword and joins the fight  | role olga fight
    Ольга командует, но в бой не лезет        | role olga command
    Бросаем Дружину на Орков                  | engage levy orcs
    Дружина идёт на помощь волкам к воротам   | march levy gate
""")
REFUSED = rows("""
    Nina does not shoot Pirate 2           | “not” says what not to do
    Nina shoots Pirate 2 if he moves       | Understood: Captain Nina, Shoot, Pirate 2, Move.
    Will Nina shoot Pirate 2               | question
    Nina shoots Pirate 1 or Pirate 2       | leaves a choice
    Nina was going to shoot Pirate 2       | another time
    Nina shoots a pirate                   | could be
    Nina shoots Pirate 3                   | There is no “Pirate 3”
    Three sailors reload                   | could be
    Nina shouts at Pirate 2                | does not say what is done
    Nina shoots over Pirate 2              | Name the target
    Nina shoots Pirate 2 in the leg        | “leg” could change the order
    Nina throws a smoke bomb at H2         | “smoke” has no place
    Nina shoots Pirate 2 from C3           | “C3” has no place
    Nina moves to B2 and dances            | “dances” is not a name
    Nina shoots Lev                        | own side
    Nina is shot                           | who acts
    Nina moves to B2 and gets down         | “gets down” could change the order
    Nina fires both muskets at Pirate 2    | “both” has no place
    Lev wrestles Pirate 1 to the ground    | “to the ground” has no place
    Nina gets Pirate 2 to shoot            | who acts
    Нина даёт Пирату 2 выстрелить          | who acts
    I move to B2                           | who acts
    Nina ends her turn                     | whose turn
    Nina ~~shoots Pirate 2~~ reloads       | struck out
    Нина стреляет в Пирата 2, отойдя на B2 | comes first
    Нина стреляла в Пирата 2               | has happened
    Нина выстрелила в Пирата 2             | has happened
    Пират 2 атакован Ниной                 | has happened
    Nina just shot Pirate 2                | has happened
    Nina took a shot at Pirate 2           | has happened
    Nina remains prone                     | not that way now
    Nina is crouching                      | not that way now
    Нина продолжает приседать              | not that way now
    Nina holds position                    | needs no order
    Nina needs to reload                   | a thought
    Tip: Nina shoots Pirate 2              | a thought
    Нине опасно идти на B2                 | what not to do
    Nina rarely shoots Pirate 2            | another time
    Nina is too tired to shoot Pirate 2    | what not to do
    Nina shouts: shoot Pirate 2!           | “shouts” could change the order
    Нина у двери                           | does not say what is done
    Веду матроса на B4                     | could be
    With her dirk, Nina attacks Pirate 2   | “dirk” has no place
    Рухнув, Нина стреляет в Пирата 2       | “Рухнув” could change the order
    Нина мысленно стреляет в Пирата 2      | a thought
    Nina sprays fire at Pirate 2           | “sprays” could change the order
    Nina shoots Pirate 2 in the teeth      | “teeth” could change the order
    Nina takes a bullet                    | does not say what is done
    Nina shoots Pirate 2, and again        | “again” could change the order
    Nina moves to B2 and fires at p2, Sailor 4 does the same | does not say what is done
    Before moving to B2, Nina reloads and Lev holds | another time
    Lev decides against attacking Pirate 1 | “against attacking” could change the order
    Лев против атаки на Пирата 1           | “против атаки” could change the order
    Nina takes back her shot at Pirate 2   | what not to do
    So does Nina shoot Pirate 2            | a question
    Кто стреляет в Пирата 2, Нина          | a question
    Нина стреляет в Пирата 2 потом         | “потом” could change the order
    Нина стреляет под ноги Пирату 2        | Name the target
    Нина стреляет Пирату 2 под ноги        | “под ноги” could change the order
    Nina darts to B2                       | a walk or a run
    Nina reloads and I move to B2          | who acts
    Нина стреляет в Пирата 2, иду на B2    | who acts
    So Nina shoots Pirate 2, right         | a question
    Nina shoots Pirate 2, does she         | a question
    А Нина дойдёт до B2                    | a question
    Потом Нина выстрелит в Пирата 2        | another time
    Нина впредь стреляет в Пирата 2        | “впредь” is not a name
    Moved Nina to B2                       | has happened
    Нина на B2                             | does not say what is done
    Нина ставит бомбу на H2                | “бомбу” has no place
    Nina moves to B2, B3                   | “B3” has no place
    Nina moves two squares toward H2       | “two squares” could change the order
    Nina takes a few steps and reloads     | “few steps” could change the order
    Nina moves to B2, drinking a potion    | “drinking” is not a name
    Nina moves to B2 to shoot Pirate 2     | two different orders
    Nina shoots Pirate 2 and fires again   | “again” could change the order
    Nina shoots Pirate 2 a dirty look      | “look” could change the order
    Nina longs to shoot Pirate 2           | “longs” could change the order
    Nina fires shots at Pirate 2           | “shots” could change the order
    Nina shoots Pirate 2 with +1           | “+1” is not a name
    Nina fires a long angry burst at Pirate 2 | “long” could change the order
    Nina is by the open door               | “open” could change the order
    Нина, перекувырнувшись, стреляет в Пирата 2 | “перекувырнувшись” is not a name
    Nina is done reloading                 | what not to do
    Lev hits Pirate 1 with a chair         | “chair” is not a name
    Лев бьёт Пирата 1 ногой                | “ногой” could change the order
    Нине страшно идти на B2                | “страшно” is not a name
    Лев кивает Нине, которая стреляет в Пирата 2 | “которая” could change the order
""")


@pytest.mark.parametrize(
    ("game", "says", "means"),
    [("battle", *row) for row in IN_BATTLE + FLAVOURED] + [("war", *row) for row in IN_THE_WAR],
)
def test_it_is_understood(game, says, means):
    assert read_order(game_of(GAMES[game]), says).line == means


@pytest.mark.parametrize(("says", "told"), REFUSED)
def test_it_is_refused_with_the_reason(says, told):
    assert told in Table(BATTLE).refuses(says)


@pytest.mark.parametrize(
    "says",
    [
        "Дружина на болоте",
        "Ольга в тылу",
        "Дружина на отдыхе",
        "Дружина идёт на болото, вернее к воротам",
        "Levy comes out of hiding",
        "Levy sends men to the Marsh",
        "Levy goes to the Marsh to rest",
        "Levy rests while the Orcs hide",
        "Olga is in command",
        "Levy marches to the Marsh without the spearmen",
        "Levy marches to the Marsh and attacks the enemy",
        "Дружина идёт на болото, минуя ворота",
        "Дружина отвечает на атаку Орков",
    ],
)
def test_what_might_be_only_news_moves_no_squad(says):
    assert Table(WAR).refuses(says)


def test_a_small_squad_does_not_swallow_a_larger_by_being_named_first():
    table = Table(WAR.replace("spear = 9", "spear = 30", 1))
    assert "which squad keeps its name" in table.refuses("The Wolves merge with the Levy")
    assert read_order(table.game, "The Levy merges with the Wolves").line == "merge levy wolves"


@pytest.mark.parametrize("heading", ["Turn 3", "[b]ход 3[/b]", "**Round 1**", "Ход 1. Город"])
def test_the_heading_of_a_post_ends_no_turns(heading):
    assert "heading of a post" in Table(WAR).refuses(heading)


def test_a_paid_option_goes_by_its_name():
    game = game_of(BATTLE, 'rules.edition = "swade"\nheroes.zoya.powers = ["blast"]')
    for says in ("Zoya casts a large blast at H2", "Зоя кастует взрыв на H2 большим шаблоном"):
        assert read_order(game, says).line == "cast zoya blast @H2 large"


@pytest.mark.parametrize(
    ("game", "code", "says", "shown"),
    [
        ("battle", "en", "Nina bursts Pirate 2 in the head", "(called shot: head, burst)"),
        ("battle", "ru", "Нина стреляет Пирату 2 в голову", "(прицельный выстрел: голова)"),
        ("battle", "en", "Nina runs via B3 to C3", "Nina to C3 (B3, at a run)"),
        ("battle", "en", "Zoya casts bolt at Pirate 2", "Pirate 2 (Bolt)"),
        ("war", "ru", "Ольга сражается", "Ольга: Роль (бой)"),
        ("war", "ru", "Дружина нанимает двух копейщиков", "(Дружина, копейщик ×2)"),
        ("war", "en", "turn 3", "(3)"),
    ],
)
def test_a_reading_shows_every_word_of_the_order(game, code, says, shown):
    game = game_of(GAMES[game])
    assert Language(code).word(reading(game, read_order(game, says))).endswith(shown)


def test_a_plain_count_of_turns_is_a_command():
    assert read_order(game_of(WAR), "- ход 3").command.name == "turn"


def test_a_squad_goes_by_the_word_for_its_members():
    game = game_of(WAR, 'squads.levy.name = { en = "Guard", ru = "Гвардия" }')
    assert [read_order(game, says).line for says in ("The guardsmen rest", "Гвардейцы спят")] == ["sleep levy"] * 2


@pytest.mark.parametrize(
    ("name", "says"),
    [("Hope", "Hope marches to the Gate"), ("Дозор", "Веду дозор к воротам"), ("Сигнал", "Сигнал идёт к воротам")],
)
def test_a_name_may_be_a_word_of_the_lexicon(name, says):
    assert read_order(game_of(WAR, f'squads.levy.name = "{name}"'), says).line == "march levy gate"


def test_no_unrelated_verb_is_offered():
    assert "Did you mean" not in Table(BATTLE).refuses("кидаед")
    assert "Did you mean “стреляет”" in Table(BATTLE).refuses("стреляед")


def test_a_refusal_is_in_the_readers_language():
    with pytest.raises(Refusal) as refused:
        read_order(game_of(BATTLE), "Нина не стреляет в Пирата 2")
    assert "Понято: Капитан Нина" in Language("ru").refusal(refused.value)


def seated(*texts):
    return Session(Store.afresh(game_of(*texts), "1"))


@pytest.mark.parametrize(
    ("game", "says", "means"),
    [
        ("battle", "I move to B2 and shoot Pirate 2", "move nina B2; shoot nina p2"),
        ("battle", "Стреляю в Пирата 2", "shoot nina p2"),
        ("battle", "shoot Pirate 2", "shoot nina p2"),
        ("battle", "crouch", "crouch nina"),
        ("war", "I take command", "role olga command"),
        ("war", "Иду на болото", "march wolves marsh"),
    ],
)
def test_from_a_seat_i_is_the_players_hero(game, says, means):
    with seated(GAMES[game]) as session:
        assert session.vet("anna", says).own.line == means


def test_with_cards_the_one_who_is_up_may_end_the_turn_in_words():
    table = Table(BATTLE, 'rules.edition = "swade"\nbattle = { round = 0, first = "", side = "" }').do("card nina AS")
    table.do("start")
    while table.game.battle.deal.up != ["nina"]:
        table.do("next")
    nina = [table.game.figures["nina"]]
    assert read_order(table.game, "I move to B2 and end my turn", me=nina).line == "move nina B2; next"
    assert "whose turn" in table.refuses("Lev ends his turn")


def test_a_word_for_a_weapon_means_the_one_that_is_carried():
    swords = 'weapons.short = { name = "short sword", damage = "d6" }\nweapons.axe.name = "Longsword"'
    assert read_order(game_of(BATTLE, swords), "Lev hits Pirate 1 with his sword").line == "strike lev p1 weapon=axe"


def test_only_a_weapon_with_one_rate_of_fire_is_just_unloaded():
    game = game_of(BATTLE, "weapons.musket.modes = []")
    assert read_order(game, "Nina unloads on Pirate 2").line == "shoot nina p2"
    assert "“unloads” could change the order" in Table(BATTLE).refuses("Nina unloads on Pirate 2")


def test_a_page_of_prose_is_not_read():
    assert "at most 150 words" in Table(BATTLE).refuses("Nina reloads" + ", grinning" * 100)


def test_the_nearest_enemy_must_be_plainly_so():
    table = Table(BATTLE, 'figures.p2.at = "G2"')
    assert "could be p1, p2" in table.refuses("Nina shoots the nearest pirate")
    assert read_order(game_of(BATTLE), "Nina shoots the nearest pirate").line == "shoot nina p1"


@pytest.mark.parametrize("code", ["en", "ru"])
def test_a_word_of_the_lexicon_has_one_meaning(code):
    tables = tomllib.loads((Path(lexicon.__file__).with_name(f"{code}.toml")).read_text("utf-8"))
    meanings = [each for kind, table in tables.items() if kind not in ("class", "ordinal") for each in table.values()]
    counts = Counter(" ".join(fold(phrase).split()) for phrases in meanings for phrase in phrases.split(","))
    assert [phrase for phrase, count in counts.items() if count > 1] == []


@pytest.mark.parametrize(
    ("world", "says", "means"),
    [
        (BATTLE, "четвёртый матрос пусть заляжет", "prone s4"),
        (BATTLE, "lets move sailor 4 up to c4", "move s4 C4"),
        (BATTLE, "[Round 1] Nina shoots Pirate 2", "shoot nina p2"),
        (BATTLE, "Nina shoots Pirate 2 with great gusto", "shoot nina p2"),
        (BATTLE, "Lev strikes Pirate 1 with a cry of rage", "strike lev p1"),
        (BATTLE, "Lev strikes Pirate 1 with all his might", "strike lev p1"),
        (WAR, "Levy: off we go to the Marsh", "march levy marsh"),
        (WAR, "@GM the Levy will scout the Cave this turn", "scout levy cave"),
        (WAR, "Дружина следует на Болото", "march levy marsh"),
        (WAR, "move levy back to gate and have them hide", "march levy gate; hide levy"),
    ],
    ids=lambda value: value[:40],
)
def test_a_loosely_worded_order_is_still_plain(world, says, means):
    assert read_order(game_of(world), says).line == means


@pytest.mark.parametrize(
    ("world", "says"),
    [
        (BATTLE, "Nina blasts Pirate 2 with profanity"),
        (BATTLE, "Nina blasts Pirate 2 with a stream of curses"),
        (BATTLE, "Zoya hits Pirate 2 with lightning"),
        (BATTLE, "Лев бьёт Пирата 1 словом"),
        (BATTLE, "Sailor 4 and Nina shoot Pirate 2, she with the musket"),
        (BATTLE, "Lev defends with all his might"),
        (BATTLE, "Лев защищается изо всех сил"),
        (WAR, "The Levy rests its case"),
        (WAR, "Дружине следует на Болото"),
    ],
    ids=lambda value: value[:40],
)
def test_a_figure_of_speech_is_not_guessed_at(world, says):
    with pytest.raises(Refusal, match=r"sentence\."):
        read_order(game_of(world), says)


def test_a_player_with_several_heroes_must_say_which():
    with seated(BATTLE) as session, pytest.raises(Refusal, match=r"sentence\.who"):
        session.vet("boris", "I move to B2")


@pytest.mark.parametrize(
    "says",
    ["Borin grins and shoots Pirate 2", "The wizard laughs and shoots Pirate 2", "Колдун смеётся и стреляет в p2"],
)
def test_a_strangers_deed_is_not_given_to_the_players_hero(says):
    with seated(BATTLE) as session, pytest.raises(Refusal, match=r"sentence\.unknown"):
        session.vet("anna", says)


@pytest.mark.parametrize("says", ["The enemy retreats", "Враг отступает к воротам", "Good fight"])
def test_table_talk_from_a_seat_is_no_order(says):
    with seated(WAR) as session, pytest.raises(Refusal, match=r"sentence\."):
        session.vet("anna", says)


def test_a_hidden_enemy_is_refused_as_one_that_never_was():
    def told(name):
        with seated(BATTLE, f'figures.p2 = {{ hidden = true, name = "{name}" }}') as session:
            with pytest.raises(Refusal) as refused:
                session.vet("anna", "I shoot the Ogre")
            return refused.value.phrase

    assert told("Ogre") == told("Troll")


def test_a_plain_command_loads_no_dictionary():
    script = (
        "import sys; from tests.commands.test_sentences import *;"
        "Table(BATTLE).do('стрелять Нина p2; Lev strikes Pirate 1'); sys.exit('pymorphy3' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2], check=False).returncode == 0
