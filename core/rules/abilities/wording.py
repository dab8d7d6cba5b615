"""What an ability does, in words for the sheet and the log."""

from msgspec.structs import replace

from core.language.catalogue import sentences
from core.model.die import die_named
from core.model.game import Game
from core.model.phrase import Name, Phrase, say
from core.model.sheets import Ability, Condition, Rule
from core.rules.abilities.arguments import OR, THE_WORDS
from core.rules.abilities.edges import ability_named, condition_ids, condition_named, edge_named
from core.rules.abilities.vocabulary import (
    FOR_TROOPS,
    GIFTS,
    HARM,
    NOT,
    PENALTIES,
    RESISTED_WITH,
    SHORT_NAMES,
    ignore_rule,
)


def key_name(key: str) -> Phrase:
    """Return the name of a key of `bonus`, as an effect gives it. A game's own skill stands for itself."""
    return _first_known(f"fiat.key-{key}", f"sheet.of-{key}", f"trait.{key}", f"kind.{key}") or say(f"trait.{key}")


def tag_name(game: Game, tag: str) -> Name | Phrase:
    """A tag that neither the game nor the catalogue names stands for itself."""
    if own := game.tag_names.get(tag):
        return Name(tag, own)
    return _first_known(f"sheet.tag-{tag}") or say(f"tag.{tag}")


def what_it_does(game: Game, ability: Ability) -> list[Phrase]:
    # The name of a lost arm says all that there is to say.
    does = [say("sheet.bonus", what=_name(key), n=n) for key, n in ability.bonus.items() if key != "hands"]
    does += [_rule(game, rule) for rule in ability.rules]
    does += [say("sheet.die-steps", what=_name(key), n=n) for key, n in ability.die_steps.items()]
    does += [_ignoring(penalty) for penalty in ability.ignores]
    return [*does, say("sheet.runs", die=str(die_named(ability.running)))] if ability.running else does


def what_a_condition_does(game: Game, condition: Condition) -> list[Phrase]:
    """List its effects, and then how it ends."""
    does = [*what_it_does(game, condition), *(say(f"afflicted.forbids-{deed}") for deed in condition.forbids)]
    does += [say("afflicted.levels", n=condition.levels + 1)] if condition.levels else []
    does += [say("fiat.bare", label=condition_named(game, key)) for key in condition.implies + condition.brings]
    does += [say(f"afflicted.{key}") for key in ("shakes", "fells") if getattr(condition, key)]
    traits = [say(f"trait.{trait}") for trait in condition.roll]
    return does + [say(f"afflicted.ends-{end}", traits=traits) for end in condition.ends]


def _rule(game: Game, rule: Rule) -> Phrase:
    """A rule that has a short name is called by it, and any other is spelled out."""
    if rule.to == "extras":
        return say("ability.for-extras", what=_rule(game, replace(rule, to="self")))
    whose = FOR_TROOPS if rule.to == "troops" else ""
    plain = replace(rule, add=0, to="self")
    if short := next((key for key, rules in SHORT_NAMES.items() if rules == [plain]), None):
        return say("sheet.bonus", what=_name(whose + short), n=rule.add)
    when = rule.when
    if rule.inflicts:
        trait = say("sheet.with-bonus", die=say(f"trait.{RESISTED_WITH[rule.on]}"), n=rule.add)
        trait = trait if rule.add else say(f"trait.{RESISTED_WITH[rule.on]}")
        does = say("ability.inflicts", whom=_name(rule.on), trait=trait, condition=condition_named(game, rule.inflicts))
    elif rule.reroll:
        does = say("ability.rerolls", what=_name(whose + rule.on))
    elif rule.on in GIFTS and not rule.add:
        does = _name(rule.on)
    elif rule.on == HARM and rule.add:
        does = say("ability.harm", n=rule.add)
    elif not rule.ignore:
        does = say(
            "sheet.die-steps" if rule.steps else "sheet.bonus", what=_name(whose + rule.on), n=rule.steps or rule.add
        )
    else:
        if rule.ignore in PENALTIES and plain == ignore_rule(rule.ignore):
            does, when = _ignoring(rule.ignore), []
        else:
            does = _first_known(f"ability.ignores-{rule.ignore}") or _ignoring(rule.ignore)
        does = say("ability.for-troops", what=does) if whose else does
    return say("ability.when", does=does, facts=[fact_name(game, fact) for fact in when]) if when else does


def _ignoring(penalty: str) -> Phrase:
    if name := _first_known(f"sheet.of-{penalty}"):
        return say("sheet.ignores", what=name)
    return _first_known(f"ability.ignores-{penalty}") or say("sheet.ignores", what=penalty)


def fact_name(game: Game, fact: str) -> Phrase:
    if fact.startswith(NOT):
        return say("ability.not", fact=fact_name(game, fact.removeprefix(NOT)))
    match fact.partition(":"):
        case kind, ":", words if OR in words and kind != "type":
            return say("ability.type", types=[fact_name(game, f"{kind}:{word}") for word in words.split(OR)])
        case "type", ":", words if words == THE_WORDS:
            return say("offer.given-type")
        case "type", ":", words:
            return say("ability.type", types=[say(f"damage-type.{word}") for word in words.split(OR)])
        case "target", ":", word if word in condition_ids(game):
            return say("ability.target", what=condition_named(game, word))
        case "target", ":", word:
            named = (each for each in (ability_named(game, word), edge_named(game, word)) if each.name)
            return say("ability.target", what=next(named, None) or tag_name(game, word))
        case "weapon", ":", word:
            return say("ability.weapon", what=game.weapons.get(word, word))
    return say(f"ability.when-{fact}")


def _name(key: str) -> Phrase:
    if known := _first_known(f"sheet.of-{key}"):
        return known
    plain = key.removeprefix(FOR_TROOPS)
    return key_name(key) if plain == key else say("ability.for-troops", what=_name(plain))


def _first_known(*keys: str) -> Phrase | None:
    for key in keys:
        area, _, name = key.partition(".")
        if name in sentences("en", area):
            return say(key)
    return None
