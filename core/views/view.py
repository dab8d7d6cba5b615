"""From a game to its view: the GM's, a side's, or the public's."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec.structs import replace

from core.commands.questions import open_question
from core.forecast.war.warnings import turn_warnings
from core.language.language import Language
from core.model.game import Game
from core.model.phrase import Phrase
from core.model.save import Question
from core.model.sheets import Hero
from core.rules.abilities.effects import briefly
from core.rules.characters.character import Character
from core.rules.grid.seeing.strangers import stranger
from core.rules.powers.points import points_left
from core.rules.war.campaign.end_of_turn import day_of
from core.rules.war.campaign.supply import supplied_squads
from core.views import campaign, glimpses, grid, war
from core.views.fog import Fog, fog
from core.views.log import without_secret_effects
from core.views.sight import with_sight
from core.views.view_types import HeroView, QuestionView, SideView, SquadView, View
from core.views.waiting import knows_of, waiting


def view(game: Game, lang: Language, side: str | None = None) -> View:
    """Build the view for a side or for `public`, or with no side the GM's."""
    supplied = supplied_squads(game)
    return side_view(game, lang, side, fog(game, side), supplied) if side else gm_view(game, lang, supplied)


def gm_view(game: Game, lang: Language, supplied: set[str]) -> View:
    asked, warnings = open_question(game), turn_warnings(game, None, supplied)
    shown = replace(
        _whole(game, lang, None, war.squads(game, lang, supplied)),
        warnings=[lang.word(each.says) for each in warnings],
        step=game.save.step if game.save else 0,
        question=_question(asked, lang.word) if asked else None,
        held_up=asked is not None,
    )
    return replace(shown, waiting=waiting(game, shown, game.sides, warnings))


def view_json(shown: View) -> dict[str, Any]:
    """Convert a view to what `show --json` prints, where enemies known in part are among the squads."""
    fields: dict[str, Any] = msgspec.to_builtins(replace(shown, waiting=[], held_up=False))
    fields["squads"] |= fields.pop("glimpses", {})
    return fields


def side_view(game: Game, lang: Language, side: str, known: Fog, supplied: set[str]) -> View:
    """Build a side's view from its own game. Only its objectives and its supply (W30) come from the real one."""

    def worded(said: Phrase) -> str:
        return lang.word(glimpses.unnamed(without_secret_effects(said), known))

    one_side = side if side in game.sides else None
    squads = war.squads(known.game, lang, _known_supplied(supplied, known), but=known.stand_ins)
    shown, affairs = _whole(known.game, lang, one_side, squads), campaign.sides(game, lang)
    sides = {
        key: replace(affairs[key], entry=each.entry)
        if key in known.ours
        else SideView(name=each.name, entry=each.entry)
        for key, each in shown.sides.items()
    }
    asked = open_question(game)
    warnings = turn_warnings(game, side, supplied) if one_side else []
    shown = replace(
        shown,
        sides=sides,
        troops=glimpses.troops(known, shown.troops),
        figures=glimpses.figures(known, shown.figures),
        glimpses=glimpses.glimpses(known, lang),
        reports=glimpses.reports(known, lang),
        warnings=[lang.word(each.says) for each in warnings],
        question=_question(asked, worded) if asked and asked.side in known.ours else None,
        held_up=asked is not None and knows_of(known, asked),
        seen_as=side,
    )
    return replace(shown, waiting=waiting(game, shown, [side] if one_side else [], warnings))


def _known_supplied(supplied: set[str], known: Fog) -> set[str]:
    """A side knows which of its own squads are in supply, and of the enemy's only whether they go hungry."""
    squads = known.game.squads.values()
    return {each.id for each in squads if (each.id in supplied if each.side in known.ours else not each.hunger)}


def _whole(game: Game, lang: Language, side: str | None, squads: dict[str, SquadView]) -> View:
    rules, roles = game.options, war.roles(game)
    return View(
        title=lang.pick(game.title),
        text=_briefing(game, lang),
        turn=game.turn,
        day=day_of(game),
        fatigue_limit=rules.fatigue_limit,
        hunger_limit=rules.hunger_limit + rules.hunger_per_token,
        winners=game.winners,
        sides=campaign.sides(game, lang),
        troops=war.troops(game, lang),
        zones=campaign.zones(game, lang),
        passages=campaign.passages(game, side),
        traps=campaign.traps(game, lang),
        squads=squads,
        skirmishes=war.skirmishes(game),
        heroes={key: _hero(game, hero, roles.get(key), lang) for key, hero in game.heroes.items()},
        weapons=grid.weapons(game, lang),
        battle=with_sight(grid.battle(game, lang), game, lang),
        figures=grid.figures(game, lang),
    )


def _briefing(game: Game, lang: Language) -> str:
    """A side's own game has neither the other sides' texts nor the GM's notes."""
    texts = [game.text, *(side.text for side in game.sides.values()), game.gm_notes]
    return "\n\n".join(filter(None, map(lang.pick, texts)))


def _hero(game: Game, hero: Hero, role: str | None, lang: Language) -> HeroView:
    who = Character(game, hero)
    return HeroView(
        name=lang.name(hero),
        wounds=hero.wounds,
        most_wounds=who.most_wounds,
        bennies=None if stranger(game, hero.id) else who.bennies,
        status=hero.status,
        injuries=list(hero.injuries),
        role=role,
        effects=[lang.word(briefly(each)) for each in hero.effects if not each.casting],
        power_points=points_left(who) if hero.power_points else None,
        counters=hero.counters,
    )


def _question(asked: Question, worded: Callable[[Phrase], str]) -> QuestionView:
    briefs = {each.who: worded(each.brief) for each in asked.listed if each.brief}
    return QuestionView(
        who=asked.who,
        kind=asked.kind,
        choices=asked.choices,
        text=worded(asked.prompt),
        rule=asked.rule,
        free=asked.free,
        pieces={key: briefs.get(key, "") for key in asked.pieces} if asked.others else {},
    )
