"""A stat block's gear and special abilities: weapons, armour, shields and size."""

import re
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from core.characters.bestiary import bestiary
from core.dice.die import damage_named
from core.grid.care.aid import AID_KIT, MEDIC_KIT
from core.imports.stat_blocks.blocks import BULLET, bracketed, items_in, one_line
from core.imports.stat_blocks.counts import counted
from core.imports.stat_blocks.draft import Draft, shortened
from core.imports.stat_blocks.traits import known_edge
from core.model.sheets import Size, Weapon
from core.words import fold, named_exactly

HANDS = 2

# All of these are tried on folded text.
_DICE = r"\d{0,2}[dкд]\d{1,2}"
_DAMAGE = re.compile(
    rf"(?:(?:damage|dmg|урон):? ?)?(?<![\w/])(?P<spread>1 ?- ?(?=3[dкд]))?"
    rf"(?P<sum>(?:strength|str|сила|сил|{_DICE})(?: ?\+ ?{_DICE}| ?[+-] ?\d{{1,2}}(?![\d/]))*)(?!\w)(?: damage| урона)?"
)
_RANGE = re.compile(r"(?:(?:range|дистанция|дальность|дист\.?):? ?)?(\d{1,4}) ?/ ?(\d{1,4}) ?/ ?(\d{1,4})")
_NUMBERS = {
    "ap": r"ap|бб|бп|бронебойность",
    "rof": r"rof|rate of fire|скорострельность|скор\.|сс|темп(?: огня)?",
    "shots": r"shots|ammo|выстрел\w*|боезапас|обойма|магазин|заряд\w*|патрон\w*",
    "reach": r"reach|досягаемость|дальность|длина",
}
_MODES = {
    "semi": r"semi(?:[- ]?auto\w*)?|double[- ]tap|полуавтомат\w*|двойной выстрел",
    "burst": r"3rb|(?:three|3)[- ]round burst|burst|коротк\w+ очеред\w+|отсечка",
    "auto": r"(?:full[- ])?auto(?:matic)?|автомат\w*(?: огонь)?|авто|очеред\w+",
}
_BLASTS = {
    "small": r"sbt|small (?:burst|blast)(?: template)?|мал\w+ шаблон\w*|мш",
    "medium": r"mbt|medium (?:burst|blast)(?: template)?|средн\w+ шаблон\w*|сш",
    "large": r"lbt|large (?:burst|blast)(?: template)?|больш\w+ шаблон\w*|бш",
    "cone": r"cone(?: template)?|конус\w*(?: шаблон\w*)?",
}
_ARMOR = r"(?:armou?r|броня|брони|доспех)"
_WORN = re.compile(rf"(?:^|, )(?:{_ARMOR}:? ?\+?|\+) ?(\d{{1,2}})(?: {_ARMOR})?(?=$|[,;/])")
_SHIELDS: dict[Size, str] = {"small": r"small|buckler|мал|баклер", "large": r"large|tower|больш|башен|ростов"}
_KITS = {AID_KIT: r"first[- ]aid kit|aid[- ]kit|аптечка", MEDIC_KIT: r"medic(?:al)?[- ]kit|medkit|набор медика"}
_ABILITY = re.compile(r"(?:^|(?<=[.;] ))(?=[A-ZА-ЯЁ][^\n:.,;()]{1,30}(?:\([^\n()]{1,20}\))?:)", re.MULTILINE)
_BARE_ABILITY = r"size|размер|armou?r|броня|fearless|бесстраш"
_STRENGTH_NEEDED = re.compile(r"(?:min\w*|мин\w*)\.? (?:str\w*|сил\w*)\.?:? ?[dкд]\d+")


def read_gear(draft: Draft, section: str) -> None:
    sheet = draft.sheet
    for item in items_in(re.sub(r"(?i)\s(?:and|и)\s(?=(?:\w+\s)?(?:shield|щит))", ",", section)):
        name, details = bracketed(item)
        if not details and (found := _RANGE.search(item) or re.search(rf"(?i)(?:str|сила) ?\+|\+\d|\b{_DICE}", item)):
            name, details = item[: found.start()].strip(), item[found.start() :]
        word, (count, bare) = fold(name), counted(name)
        if weapon := _weapon(draft, bare, details):
            _arm(draft, weapon, count, item)
            continue
        if re.search(r"\b(?:shield|buckler|щит|баклер)\b", word):
            sheet.shield = next((size for size, words in _SHIELDS.items() if re.search(words, word)), "medium")
            draft.prose += [item] if details else []
        elif worn := _WORN.search(fold(details)):
            draft.worn = max(draft.worn, int(worn[1]))
            draft.prose += [item] if worn[0] != fold(details) else []
            sheet.gear += [shortened(name)] if name else []
        elif stocked := named_exactly(bare, bestiary().weapons):
            _arm(draft, replace(stocked[0]), count, item)
            draft.assume("import.from-armoury", weapon=name, damage=stocked[0].damage)
            draft.skip(item if details else "")
        elif kit := next((key for key, words in _KITS.items() if re.fullmatch(words, word)), None):
            sheet.gear.append(kit)
        else:
            sheet.gear.append(shortened(item))
            draft.idle.append(shortened(item))


def _arm(draft: Draft, weapon: Weapon, count: int, item: str) -> None:
    """One for each hand (G19). If there are more, the sheet's text says so."""
    draft.weapons += [weapon] * min(count, HANDS)
    draft.prose += [item] if count > HANDS else []


def read_abilities(draft: Draft, section: str) -> None:
    sheet = draft.sheet
    for ability in _abilities(section):
        word, (name, details) = fold(ability), bracketed(ability)
        draft.prose.append(ability)
        if size := re.match(r"(?:size|размер)[ :(]*([+-]? ?\d{1,2})\b", word):
            sheet.size = int(size[1].replace(" ", ""))
        elif hide := re.match(rf"(?:natural |природная |естественная )?{_ARMOR}[ :(]*\+? ?(\d{{1,2}})\b", word):
            draft.hide = int(hide[1])
        elif re.match(r"fearless|бесстраш", word):
            sheet.tags += [] if "fearless" in sheet.tags else ["fearless"]
        elif (edge := known_edge(name)) and edge != "small":  # a creature's Small is not the hindrance
            sheet.edges.append(edge)
        elif _is_attack(fold(details)) and (weapon := _weapon(draft, name, details.split(". ")[0], natural=True)):
            draft.weapons.append(weapon)
        else:
            draft.idle.append(shortened(name or ability))


def _abilities(section: str) -> list[str]:
    """By their bullets, or else by the `Name:` that each begins with."""
    if BULLET.search(section):
        parts = BULLET.split(section)
    elif ":" in section:
        lines = re.split(rf"(?im)^((?:{_BARE_ABILITY})\w*(?: [+-]?\d+)?\.?|[\w /]{{1,30}}\((?:str|сила).*\))$", section)
        parts = [part for each in lines for part in _ABILITY.split(each)]
    else:
        parts = items_in(re.sub(rf"(?i)\n(?={_BARE_ABILITY})", ",", section))
    return [line for part in parts if (line := one_line(part).strip(";, ")).strip("-.")]


def _is_attack(details: str) -> bool:
    """Dice in the middle of prose are as likely to be a running die or a roll to resist."""
    if (found := _DAMAGE.search(details.split(". ")[0])) is None:
        return False
    first = not found.start() and not details[found.end() :].lstrip()[:1].isalpha()
    return first or bool(re.search(r"(?:str|сила) ?\+|damage|урон", found[0]) or _RANGE.match(details))


def _weapon(draft: Draft, name: str, details: str, *, natural: bool = False) -> Weapon | None:
    rest, keys = _STRENGTH_NEEDED.sub("", fold(details)), dict[str, object]()

    def take(pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        nonlocal rest
        if found := re.search(pattern if isinstance(pattern, re.Pattern) else rf"\b(?:{pattern})(?!\w)", rest):
            rest = f"{rest[: found.start()]},{rest[found.end() :]}"
        return found

    reach, damage, word = take(_RANGE), take(_DAMAGE), fold(name)
    if not name or not damage:
        return None
    for key, words in _NUMBERS.items():
        if number := take(rf"(?:{words}):? ?\+?(\d{{1,4}})") or take(rf"(\d{{1,4}}) (?:{words})"):
            keys[key] = int(number[1])
    keys["blast"] = next((size for size, words in _BLASTS.items() if take(words)), None)
    keys["modes"] = modes = [mode for mode, words in _MODES.items() if take(words)]
    modes += ["auto"] if keys.get("rof", 1) != 1 and "auto" not in modes and reach else []
    with suppress(ValueError, msgspec.ValidationError):
        dealt = damage_named(damage["sum"].replace("strength", "str"))
        if reach:
            keys["range"] = sorted(map(int, reach.groups()))
            thrown = dealt.strength or re.search(r"grenade|гранат[аы]|dynamite|динамит", word)
            keys["skill"] = "throwing" if thrown and not re.search(r"sling|bow|праща|лук", word) else "shooting"
            keys["shotgun"] = bool(damage["spread"] or re.search(r"shotgun|дробовик", word))
            keys["recoil"] = "auto" in modes and not re.search(r"laser|blaster|plasma|лазер|бластер|плазм", word)
            keys["pistol"] = bool(re.search(r"pistol|revolver|handgun|пистолет(?!-)|револьвер", word))
        weapon = msgspec.convert(keys | {"name": shortened(name), "damage": str(dealt)}, Weapon)
        unread = [*items_in(rest), *_STRENGTH_NEEDED.findall(fold(details))]
        if unread and natural:
            draft.idle.append(shortened(f"{name} ({', '.join(unread)})"))
        elif unread:
            draft.skip(f"{name}: {', '.join(unread)}")
        return weapon
    return None
