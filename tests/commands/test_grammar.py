"""Worked examples of the patterns of `grammar.toml`. All are model-written and model-labelled."""

import pytest

from core.commands.reading import patterns
from core.commands.reading.line import read_order
from tests.commands.test_sentences import BATTLE, WAR, rows
from tests.table import Table, game_of

IN_BATTLE = rows("""
    Nina takes her shot at Pirate 2 | shoot nina p2
    Nina bellows an order and reloads | reload nina
    From her position Nina fires one round at Pirate 2 | shoot nina p2
    Let's have Nina cover H2 | watch nina @H2
    Nina keeps H2 covered and waits | watch nina @H2
    Nina watches H2, ready to fire | watch nina @H2
    Лев рубит того, что рядом | strike lev p1
    The sailors all reload | reload s4,s5
    Pirate 2 gets a burst from Nina | shoot nina p2 burst
    Пират 1 получает от Льва удар топором | strike lev p1 weapon=axe
    Nina's bomb flies to H2 | shoot nina H2 weapon=bomb
    На H2 летит бомба Нины | shoot nina H2 weapon=bomb
    Выстрел Нины — в Пирата 2 | shoot nina p2
    Lev's action is to hit Pirate 1 | strike lev p1
    Хочу, чтобы Нина выстрелила в Пирата 2 | shoot nina p2
    Nina shoots Pirate 2 and so does Sailor 4 | shoot nina p2; shoot s4 p2
    Nina shoots the crouching Pirate 2 | shoot nina p2
    Нина стреляет в бегущего Пирата 2 | shoot nina p2
    Нина идёт на B3 рядом с Зоей | move nina B3
    Nina lobs her bomb into the middle of H2 | shoot nina H2 weapon=bomb
    Nina lobs her bomb at Pirate 2's feet | shoot nina p2 weapon=bomb
    Nina moves to the capstan on B2, where she kneels | move nina B2; crouch nina
    Нина: сначала на B2, потом выстрел в Пирата 2 | move nina B2; shoot nina p2
    Нина прижимает приклад к плечу и стреляет в Пирата 2 | shoot nina p2
    Nina makes a called shot to Pirate 2's head | shoot nina p2 called=head
    Nina fires → Pirate 2 | shoot nina p2
    Nina shoots the gun out of Pirate 2's hand | shoot nina p2 disarm
    Лев выбивает оружие у Пирата 1 | strike lev p1 disarm
    Lev shoves Pirate 1 over | push lev p1 down
    Lev knocks Pirate 1 prone | push lev p1 down
    Lev grabs Pirate 1 by the throat | grapple lev p1
    — Ложись! — кричит Нина и стреляет в Пирата 2 | shoot nina p2
    Sorry that I vanished. Nina reloads | reload nina
    @Мастер Нина стреляет в Пирата 2 | shoot nina p2
    (Anna) Nina reloads | reload nina
    As Nina, I reload | reload nina
    As for Nina, she reloads | reload nina
    My move: Nina reloads | reload nina
    Движение: Нина на B2. Действие: выстрел в Пирата 2 | move nina B2; shoot nina p2
    Thunder rumbles as Lev hits Pirate 1 | strike lev p1
    Гремит гром — Лев рубит Пирата 1 | strike lev p1
    Nina shoots Pirate 2, kneeling first | crouch nina; shoot nina p2
    У нас всё, ход raiders | next
    That's all, next | next
    Done, over to the raiders | next
    End of turn, over to you | next
    Nina reloads, then we end the turn | reload nina; next
    Нина стреляет злорадно в Пирата 2, ого | shoot nina p2
    Nina fires at Pirate 2 with the musket, not the bomb | shoot nina p2 weapon=musket
    Nina uses the musket instead of the bomb on Pirate 2 | shoot nina p2 weapon=musket
    Sour as a lemon, Nina reloads in one smooth motion | reload nina
    Nina, her sash billowing, moves through the smoke to B2 | move nina B2
    Трясущимися руками Нина без лишней суеты перезаряжается | reload nina
    To cover Lev, Nina shoots Pirate 2 from the shadows | shoot nina p2
    Vexed by the din, Nina reloads | reload nina
    Нина, помянув всех святых, перезаряжается | reload nina
    Nina is down to two rounds and reloads | reload nina
    I fire with Nina at Pirate 2 | shoot nina p2
    Залечь матросам | prone s4,s5
    Lev drives his blade into Pirate 1 | strike lev p1
    Axe drawn, Lev attacks Pirate 1 | strike lev p1 weapon=axe
    Nina fires a "short burst" at Pirate 2 | shoot nina p2 burst
    Nina slings her axe and shoots Pirate 2 with the musket | shoot nina p2 weapon=musket
    Нина, вскинув мушкет, стреляет из него в Пирата 2 | shoot nina p2 weapon=musket
    Lev attacks Pirate 1 (Fighting d8) | strike lev p1
    Nina shoots Pirate 2 (Shooting d8) and crouches | shoot nina p2; crouch nina
    1) Nina to B2 2) fire at Pirate 2 | move nina B2; shoot nina p2
    1. Нина идёт на B2 2. Зоя приседает | move nina B2; crouch zoya
    Нина на B2, потом выстрел по Пирату 2 | move nina B2; shoot nina p2
    Lev crouches, and, with her musket, Nina shoots Pirate 2 | crouch lev; shoot nina p2 weapon=musket
    Lev, Fighting attack vs. Pirate 1, Wild Attack | strike lev p1 wild
    nina + sailor 4 reload | reload nina,s4
    <Nina> I reload | reload nina
    Нина (Катя): распахиваю дверь и ныряю на B1 | door nina B1; move nina B1
    Teeth bared, Lev hits Pirate 1 | strike lev p1
    Нина стреляет в Пирата 2, Матрос 4 — в него же | shoot nina p2; shoot s4 p2
    Full defense for Lev | defend lev full
    nina b2 then crouch | move nina B2; crouch nina
    It's Nina, not Zoya, who shoots Pirate 2 | shoot nina p2
    В Пирата 2 стреляет не Зоя, а Нина | shoot nina p2
    Covering Lev, Nina fires at Pirate 2 | shoot nina p2
    Nina does nothing but aim | aim nina
    Ну что, матросы палят по 2 пирату | shoot s4,s5 p2
    Нине приказываю стрелять в Пирата 2 | shoot nina p2
    Матрос 4, подъём | stand s4
    Nothing more from us, we pass the turn | next
""")
IN_THE_WAR = rows("""
    The Levy will proceed to the Gate | march levy gate
    The Levy is ordered to the Gate | march levy gate
    Бойцы Дружины идут к воротам | march levy gate
    Дружина идёт просёлком к воротам | march levy gate
    The Wolves merge into the ranks of the Levy | merge levy wolves
    The Wolves join the Levy's ranks | merge levy wolves
    The Levy takes the Wolves into its ranks | merge levy wolves
    Вливаю волков в Дружину | merge levy wolves
    Olga commands the Wolves to hide | hide wolves
    Olga commands while fighting | role olga both
    Olga only commands | role olga command
    The Levy attacks the Orcs and fights a round | engage levy orcs; round levy
    Another round for the Levy | round levy
    The Wolves find out how many Orcs are at the Cave | scout wolves cave
    The Wolves go and scout the Cave and report | scout wolves cave
    After reaching the Marsh the Levy hides | march levy marsh; hide levy
    The Levy is weary and rests after a long march | sleep levy
    Отправляю Дружину атаковать Орков | engage levy orcs
    The Levy marches to the Gate, the Wolves too | march levy gate; march wolves gate
    The fires burn low. The Levy sleeps | sleep levy
    The Levy rests to recover | sleep levy
""")
REFUSED = rows("""
    Nina will shoot Pirate 2 next | another time
    Nina wants a shot at Pirate 2 | a question
    Нине остаётся стрелять в Пирата 2 | a question
    Нина дойдёт до B2 | a question
    Nina, reload done | has happened
    Nina shoots Pirate 2, then fires | “then” could change
    Nina takes a step toward H2 | “step” could change
    Some sailors reload | “Some” could change
    Nina moves to B2 and onto the crate | “onto the crate” could change
    Нина стреляет в оружие Пирата 2 | “оружие” could change
    Nina takes men to B2 | “men” could change
    Nina fires at will at Pirate 2 | “will” could change
    Nina gets down and reloads | “gets down” could change
    Nina shoots Pirate 2, first Lev reloads | comes first
    Nina's aim is good | does not say what is done
    Nina's target is Pirate 2 | does not say what is done
    Nina shoots Pirate 2 with Sailor 4's musket | is not a name
    Lev trusts Pirate 1 | “trusts” is not a name
    Nina tells them to reload | who acts
    Nina shoots Pirate 2, not Pirate 2 | “Pirate 2” could change
    Nina shoots Pirate 2, not with the musket | “not” says
    Нина заряжается храбростью | “храбростью” could change
    Nina shoots Pirate 2. A burst. Sailor 4 shoots Pirate 1 | “burst” could change
    Nina shoots Pirate 2 and Sailor 4 shoots Pirate 1, both in the head | “both” has no place
    Nina goes to B2 and Zoya to B3, at a run | “at a run” could change
    Nina readies a bomb and shoots Pirate 2 | “shoots” could change
    Sailor 4 reloads, Nina crouches, then he shoots Pirate 2 | who acts
    Нина велит Зое присесть, а сама стреляет в Пирата 2 | who acts
    Pirate 2 is shot by Nina and falls prone | who acts
    Nina loads her pipe | “pipe” could change
    Nina pulls the pin and attacks Pirate 2 | “pulls the pin” could change
    "Headshot!" Nina fires at Pirate 2 | “Headshot” could change
    Nina fires a burst at Pirate 2, Sailor 4 fires three rounds at Pirate 1 | “three rounds” could change
    Hey if he moves, Nina fires at Pirate 2 | “if” makes it depend
    Nina doesn't just move to B2 but shoots Pirate 2 | what not to do
    Lev steps back from Pirate 1 and hits him | where to
    Lev hits Pirate 1 with his helmet | “helmet” could change
    Nina shoots Pirate 2 in the hand | “in the hand” could change
    Right, Nina gallivants to B2 | “gallivants” is not a name
    By decree, Nina gallivants to B2 | is not a name
    Nina is on overwatch, as ever | which place
    Nina is going to sleep | for a squad
""")


@pytest.mark.parametrize(
    ("in_battle", "says", "means"), [(True, *row) for row in IN_BATTLE] + [(False, *row) for row in IN_THE_WAR]
)
def test_it_is_understood(in_battle, says, means):
    assert read_order(game_of(BATTLE if in_battle else WAR), says).line == means


@pytest.mark.parametrize(("says", "told"), REFUSED)
def test_it_is_refused_with_the_reason(says, told):
    assert told in Table(BATTLE).refuses(says)


@pytest.mark.parametrize(
    ("pattern", "needed"),
    [
        ("<a> [<b> <c>?] <d>+", ["a", "b", "d"]),
        ("<a>* (<b> | <c>) <d>{1,2} (?!<e>) <f | g>", ["f | g"]),
        ("[<a> | <b>] [<c> (<d>)?]? <e>", ["e"]),
        ("<a> <b> | <c>", []),
    ],
)
def test_a_pattern_is_passed_over_only_for_want_of_a_slot_that_every_match_fills(pattern, needed):
    assert patterns._needed(pattern) == needed
