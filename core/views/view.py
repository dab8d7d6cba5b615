"""From a game to its view."""

from core.character import Character
from core.model.game import Game
from core.model.save import Question
from core.model.sheets import Hero
from core.text.language import Language
from core.views import grid, war
from core.views.shapes import HeroView, QuestionView, View
from core.war.turn import day_of


def view(game: Game, lang: Language) -> View:
    rules, save = game.rules, game.save
    return View(
        title=lang.pick(game.title),
        text=lang.pick(game.text),
        turn=game.turn,
        day=day_of(game),
        fatigue_limit=rules.fatigue_limit,
        hunger_limit=rules.hunger_limit + rules.hunger_per_token,
        winners=game.winners,
        sides=war.sides(game, lang),
        troops=war.troops(game, lang),
        zones=war.zones(game, lang),
        passages=war.passages(game),
        traps={},
        squads=war.squads(game, lang),
        skirmishes=war.skirmishes(game),
        heroes={hero.id: _hero(game, hero, lang) for hero in game.heroes.values()},
        weapons=grid.weapons(game, lang),
        battle=grid.battle(game, lang),
        figures=grid.figures(game, lang),
        step=save.step if save else 0,
        question=_question(save.pending.question, lang) if save and save.pending else None,
    )


def _hero(game: Game, hero: Hero, lang: Language) -> HeroView:
    bennies = Character(game, hero).bennies
    return HeroView(
        name=lang.name(hero), wounds=hero.wounds, bennies=bennies, status=hero.status, injuries=list(hero.injuries)
    )


def _question(asked: Question, lang: Language) -> QuestionView:
    text = lang.word(asked.prompt)
    return QuestionView(
        who=asked.who, kind=asked.kind, choices=asked.choices, text=text, rule=asked.rule, free=asked.free
    )
