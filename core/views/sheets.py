"""The sheet of a hero, a kind of troop or a figure, with its numbers as they are now."""

from msgspec import Struct
from msgspec.structs import replace

from core.language.language import Language
from core.model.game import Game
from core.model.knowledge import Learnt
from core.model.sheets import ATTRIBUTES, Ability, Condition, Edge, Hero, TimedEffect, Weapon
from core.rules.abilities.edges import ability_named, edge_named, shipped_injuries
from core.rules.abilities.effects import condition_phrase, terms_of
from core.rules.abilities.sources import SIZE_RULE, rule_cited_for
from core.rules.abilities.wording import tag_name, what_a_condition_does, what_it_does
from core.rules.characters.character import Character, character, figure_of
from core.rules.characters.conditions import shown_conditions
from core.rules.characters.defences import status_word
from core.rules.grid.attacking.weapons import as_it_hits
from core.rules.grid.seeing.strangers import stranger
from core.rules.powers.book import powers_of
from core.rules.powers.points import points_left
from core.rules.powers.wording import price_and_reach, what_it_works


class SheetRow(Struct):
    name: str
    value: str = ""


class SheetView(Struct, kw_only=True):
    name: str
    standing: list[str]  # Wild Card or Extra, wounds, status and tags
    attributes: list[SheetRow]
    skills: list[SheetRow]
    derived: list[SheetRow]
    edges: list[SheetRow]
    hindrances: list[SheetRow]
    abilities: list[SheetRow]
    powers: list[SheetRow]
    injuries: list[SheetRow]
    effects: list[SheetRow]
    weapons: list[SheetRow]
    gear: list[SheetRow]
    counters: list[SheetRow]
    text: str


def sheet(game: Game, lang: Language, key: str, *, shown_in: Game | None = None) -> SheetView:
    """What counts only in the war is left out if the game, or the one that the sheet is `shown_in`, has none."""
    who, war = _character(game, key), (shown_in or game).has_war
    own = who.sheet
    shown = SheetView(
        name=lang.name(who.piece),
        standing=_standing(who, lang, war),
        attributes=[_trait(who, trait, lang) for trait in ATTRIBUTES],
        skills=[_trait(who, trait, lang) for trait in who.skills],
        derived=_derived(who, lang),
        edges=[_edge(who, edge_named(game, edge), lang, war) for edge in dict.fromkeys(own.edges)],
        hindrances=[_edge(who, edge_named(game, edge), lang, war) for edge in dict.fromkeys(own.hindrances)],
        abilities=[_ability(who, ability_named(game, key), lang) for key in dict.fromkeys(own.abilities)],
        powers=_powers(who, lang),
        injuries=_injuries(who, who.hero, lang) if who.hero else [],
        effects=[_condition(who, *each, lang) for each in shown_conditions(who)]
        + [
            SheetRow(
                lang("support.name") if each.supports else lang.pick(each.name) or each.label,
                ", ".join(map(lang.word, terms_of(each))),
            )
            for each in who.lasting
            if not each.condition
        ],
        weapons=[_weapon(game, game.weapons[weapon], lang) for weapon in own.weapons],
        gear=[SheetRow(lang(f"gear.{item}")) for item in own.gear],
        counters=[SheetRow(name, str(count)) for name, count in who.counters.items()],
        text=lang.pick(who.piece.text or own.text),
    )
    return _as_learnt(shown, who, learnt, lang) if (learnt := stranger(game, own.id)) else shown


def _as_learnt(shown: SheetView, who: Character, learnt: Learnt, lang: Language) -> SheetView:
    """Remove from a stranger's sheet all that is only a guess (X5)."""
    standing = [lang("sheet.wild-card" if who.hero else "sheet.extra")]
    if who.hero and who.wounds:
        standing.append(lang("board.wounds", n=who.wounds))
    numbers = {"parry": (learnt.parry, str(who.parry)), "toughness": (learnt.toughness, _toughness(who))}
    derived = [
        SheetRow(lang(f"sheet.of-{name}"), lang("stranger.unknown") if known is None else value)
        for name, (known, value) in numbers.items()
    ]
    return replace(
        shown,
        standing=[*standing, *_state(who, lang), lang("stranger.unread")],
        attributes=[],
        skills=[],
        derived=derived,
        weapons=[_weapon(who.game, who.game.weapons[weapon], lang) for weapon in learnt.weapons.get(who.piece.id, ())],
    )


def _character(game: Game, key: str) -> Character:
    if key in game.figures:
        return character(game, game.figures[key])
    if hero := game.heroes.get(key):
        return Character(game, hero, figure_of(game, hero))
    return Character(game, game.troops[key])


def _standing(who: Character, lang: Language, war: bool) -> list[str]:
    own = who.sheet
    if who.hero:
        facts = [lang("sheet.wild-card"), lang("sheet.bennies", n=who.bennies)]
        if who.wounds:
            facts.append(lang("sheet.wounds", n=who.wounds, penalty=-who.wound_penalty))
    elif not war:
        facts = [lang("sheet.extra")]
    else:
        facts = [lang("sheet.extra"), lang("sheet.worth", n=own.goblins), lang(f"sheet.line-{own.line}")]
        if own.battle_bonus:
            facts.append(lang("sheet.battle-bonus", n=own.battle_bonus))
    return facts + _state(who, lang) + _tags(who, lang)


def _state(who: Character, lang: Language) -> list[str]:
    facts = [lang("sheet.berserk")] if who.hero and who.hero.berserk else []
    if not who.able:
        facts.append(lang.word(status_word(who)))
    if who.shaken:
        facts.append(lang("status.shaken"))
    return facts


def _tags(who: Character, lang: Language) -> list[str]:
    """A tag is an id, so the sheet leaves out one that does nothing and that the game gives no name."""
    tags = who.sheet.tags
    shown = (tag for tag in tags if tag in who.game.tag_names or lang.has(f"sheet.tag-{tag}"))
    glosses = [lang("board.list", items=tag_name(who.game, tag)) for tag in shown]
    if any(passage.operator in tags for passage in who.game.passages):
        glosses.append(lang("sheet.works-lifts"))
    return glosses


def _trait(who: Character, trait: str, lang: Language) -> SheetRow:
    die, bonus = lang("sheet.die", die=str(who.die(trait))), who.bonus(trait)
    return SheetRow(lang(f"trait.{trait}"), lang("sheet.with-bonus", die=die, n=bonus) if bonus else die)


def _toughness(who: Character) -> str:
    """It is written as on the card and in a stat block: with the armour counted in, and named in brackets."""
    return f"{who.toughness + who.armor} ({who.armor})" if who.armor else str(who.toughness)


def _derived(who: Character, lang: Language) -> list[SheetRow]:
    values: dict[str, int | str] = {"parry": who.parry, "toughness": _toughness(who), "pace": who.pace}
    values |= {name: n for name, n in (("charisma", who.charisma), ("size", who.size)) if n}
    items = [SheetRow(lang(f"sheet.of-{name}"), lang("sheet.number", n=n)) for name, n in values.items()]
    items.append(SheetRow(lang("sheet.of-run"), lang("sheet.die", die=str(who.running_die))))
    if who.sheet.shield:
        items.append(SheetRow(lang("sheet.shield"), lang(f"sheet.shield-{who.sheet.shield}")))
    return items


def _edge(who: Character, edge: Edge, lang: Language, war: bool) -> SheetRow:
    if better := next((each for each in who.edges if each.improves == edge.id), None):
        return SheetRow(lang.name(edge), lang("sheet.replaced", edge=better))
    does = [*map(lang.word, what_it_does(who.game, edge))]
    if edge.rage:
        does = [lang("sheet.in-a-rage", effects=does)]
    if edge.leadership:
        does.append(lang("sheet.leadership"))
    if edge.needs_cards and (war or not who.game.options.deals_cards):
        does.append(lang("sheet.needs-cards" if war else "sheet.no-cards"))
    if edge.text:
        does.append(lang.pick(edge.text))
    if war and not does and edge.id.casefold() in who.sheet.edges:
        does.append(lang("sheet.only-staked"))
    return SheetRow(lang.name(edge), ", ".join(does))


def _ability(who: Character, ability: Ability, lang: Language) -> SheetRow:
    is_replaced = who.game.options.scale and rule_cited_for(ability) == SIZE_RULE
    does = [*map(lang.word, [] if is_replaced else what_it_does(who.game, ability)), lang.pick(ability.text)]
    return SheetRow(lang.name(ability), ", ".join(filter(None, does)))


def _injuries(who: Character, hero: Hero, lang: Language) -> list[SheetRow]:
    rows, passing = [], list(hero.passing)
    for key in hero.injuries:
        row = _ability(who, shipped_injuries.of(who.game.options.edge_list)[key], lang)
        if mends := next((each for each in passing if each.injury == key), None):
            passing.remove(mends)
            span = lang("felled.hours-left", n=mends.hours) if mends.hours else lang("felled.until-healed")
            row.value = ", ".join(filter(None, (row.value, span)))
        rows.append(row)
    return rows


def _powers(who: Character, lang: Language) -> list[SheetRow]:
    own = who.sheet
    if not own.powers:
        return []
    points = lang("powers.points", n=points_left(who), of=own.power_points)
    rows = [SheetRow(lang(f"trait.{own.arcane}"), points)] if own.arcane else []
    for power in powers_of(who.game, own):
        does = lang.pick(power.text) or what_it_works(who.game, power)
        rows.append(SheetRow(lang.name(power), lang("powers.described", terms=price_and_reach(who, power), does=does)))
    return rows


def _condition(who: Character, condition: Condition, effect: TimedEffect, lang: Language) -> SheetRow:
    does = [*map(lang.word, what_a_condition_does(who.game, condition)), lang.pick(condition.text)]
    return SheetRow(lang.word(condition_phrase(condition, effect)), ", ".join(filter(None, does)))


def _weapon(game: Game, weapon: Weapon, lang: Language) -> SheetRow:
    facts = [lang("sheet.die", die=as_it_hits(game, weapon).damage_text)]
    facts += [lang(f"damage-type.{each}") for each in weapon.types]
    facts += [lang("sheet.natural")] * weapon.natural
    if weapon.range:
        facts.append("/".join(map(str, weapon.range)))
    facts += [lang("sheet.two-handed")] * weapon.two_handed
    numbers = {"sheet.ap": weapon.ap, "sheet.reach": weapon.reach, "sheet.shots": weapon.shots}
    numbers["sheet.rof"] = weapon.rof if weapon.rof > 1 else 0
    facts += [lang(key, n=n) for key, n in numbers.items() if n]
    for ability in (ability_named(game, key) for key in weapon.abilities):
        facts += [*map(lang.word, what_it_does(game, ability))] or [lang.name(ability)]
    return SheetRow(lang.name(weapon), ", ".join(facts))
