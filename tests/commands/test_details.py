"""Orders are composed of parts whose meaning is known. Each is read right or refused, and never as something else."""

import random
from contextlib import suppress

import pytest

from core.commands.reading.line import read_order
from core.model.errors import Refusal
from tests.commands.test_sentences import BATTLE, rows
from tests.table import game_of

# Each has a usual weapon, the musket or the axe, that a lost word would leave in the other's place.
ARMED = """
weapons.pistol = { name = { en = "pistol", ru = "пистолет" }, damage = "2d6", range = [6, 12, 24], modes = ["burst"] }
weapons.knife = { name = { en = "knife", ru = "нож" }, damage = "str+d4" }
heroes.lev.weapons = ["musket", "pistol", "axe", "knife"]
"""
# A weapon is put in for {0}, or in Russian for {1}, {2} or {3} by its case.
ENGLISH = {
    "weapons": {"shoot": ("pistol",), "strike": ("knife",)},
    "deeds": rows("""
        Lev fires at Pirate 1 | shoot
        Lev puts a bullet in Pirate 1 | shoot
        Lev hits Pirate 1 | strike
        Lev swings at Pirate 1 | strike
    """),
    "armed": rows("""
        {deed} with his {0}
        {deed}, {0} in hand
        {deed} ({0})
        {deed}, using the {0}
        {deed} since he has his {0} out
        {0} drawn, {deed}
        {0} raised, {deed}
        With his trusty {0}, {deed}
        Time for the {0}. {deed}
        "{0}!" {deed}
        His {0} gleaming, {deed}
        Hi, {0} this time. {deed}
    """),
    "verbs": rows("""
        Lev drives his {0} into Pirate 1 | strike
        Lev sinks his {0} into Pirate 1 | strike
        Lev takes a {0} shot at Pirate 1 | shoot
        Lev draws his {0} and fires at Pirate 1 | shoot
    """),
    "manners": rows("""
        {deed} in the head | called=head
        {deed}, hoping for a headshot | called=head
        Headshot! {deed} | called=head
        {deed}, "head shot" | called=head
    """),
    "seconds": rows("""
        {deed} and crouches | | crouch lev
        {deed}. Nina reloads | | reload nina
        Nina reloads. {deed} | reload nina |
        Hello, Nina reloads. {deed} | reload nina |
        Nina moves to B2, then {deed} | move nina B2 |
    """),
    "flavour": rows("""
        Enough of this! {deed}
        Teeth bared, {deed}
        Anna: {deed}
        {deed}, grinning
        {deed} without a second thought
        {deed} because he is angry
    """),
}
RUSSIAN = {
    "weapons": {"shoot": ("", "пистолет", "из пистолета", "пистолетом"), "strike": ("", "нож", "ножом", "ножом")},
    "deeds": rows("""
        Лев стреляет в Пирата 1 | shoot
        Лев всаживает пулю в Пирата 1 | shoot
        Лев рубит Пирата 1 | strike
    """),
    "armed": rows("""
        {deed} {2}
        {deed} ({1})
        С {3} в руке {deed}
        Выхватив {1}, {deed}
        Сверкает {1} — {deed}
        Вот тебе {1}! — {deed}
        {deed}, потому что в руке {1}
    """),
    "verbs": rows("""
        Лев всаживает {1} в Пирата 1 | strike
        Лев достаёт {1} и стреляет в Пирата 1 | shoot
    """),
    "manners": rows("""
        {deed} в голову | called=head
        {deed}, надеясь на хедшот | called=head
        В голову! — {deed} | called=head
    """),
    "seconds": rows("""
        {deed} и приседает | | crouch lev
        Нина перезаряжается. {deed} | reload nina |
        Нина перезаряжается. — Эй! — {deed} | reload nina |
        Привет, Нина перезаряжается. {deed} | reload nina |
    """),
    "flavour": rows("""
        Ну что, {deed}
        Аня: {deed}
        {deed}, ухмыляясь
        {deed} без лишнего шума
    """),
}


def composed(parts, dice):
    """A sentence, and the words of each command that it means."""
    is_in_the_verb = dice.random() < 0.2
    says, verb = dice.choice(parts["verbs" if is_in_the_verb else "deeds"])
    forms, attack = parts["weapons"][verb], {verb, "lev", "p1"}
    says = says.format(*forms)
    if is_in_the_verb or dice.random() < 0.6:
        says = says if is_in_the_verb else dice.choice(parts["armed"])[0].format(*forms, deed=says)
        attack.add("weapon=pistol" if verb == "shoot" else "weapon=knife")
    if dice.random() < 0.3:
        frame, manner = dice.choice(parts["manners"])
        says, attack = frame.format(deed=says), {*attack, manner}
    if dice.random() < 0.4:
        says = dice.choice(parts["flavour"])[0].format(deed=says)
    frame, before, after = dice.choice(parts["seconds"]) if dice.random() < 0.4 else ("{deed}", "", "")
    return frame.format(deed=says), [each for each in ({*before.split()}, attack, {*after.split()}) if each]


@pytest.mark.parametrize("parts", [ENGLISH, RUSSIAN], ids=["en", "ru"])
def test_an_order_is_read_right_or_refused(parts):
    game, dice = game_of(BATTLE, ARMED), random.Random(1)
    understood, misread = 0, {}
    for says, means in (composed(parts, dice) for _ in range(300)):
        with suppress(Refusal):
            line = read_order(game, says).line
            understood += 1
            if [{*part.split()} for part in line.split(";")] != means:
                misread[says] = line
    assert misread == {}
    assert understood > 120


def test_a_weapon_that_is_passed_over_is_then_the_one_that_is_used():
    order = read_order(game_of(BATTLE, ARMED), "Lev fires at Pirate 2 because his musket is loaded")
    assert order.line == "shoot lev p2 weapon=musket"
