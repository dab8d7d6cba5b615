"""The battle's part of the view."""

from collections import defaultdict
from functools import partial

from msgspec.msgpack import encode

from core.language.language import Language
from core.model.cell import cell_named, cells_in
from core.model.errors import is_allowed
from core.model.game import Game
from core.model.grid import Figure
from core.model.recent import Recent
from core.rules.abilities.effects import briefly, condition_phrase
from core.rules.abilities.leadership import leaders
from core.rules.characters.character import Character, character, status_of
from core.rules.characters.conditions import FATIGUE, level_of, shown_conditions
from core.rules.characters.defences import status_word
from core.rules.grid.actions import require_action, require_free_to_move, require_move, require_turn
from core.rules.grid.attacking.weapons import as_it_hits, shots_left, weapons_of
from core.rules.grid.field import SHUT, battle_of, field_of, map_of
from core.rules.grid.footprints import footprint, span_of
from core.rules.grid.initiative.by_sides import coming_side
from core.rules.grid.manoeuvres.defence import parry_of
from core.rules.grid.moving.pace import pace_left, pace_of
from core.rules.grid.seeing.awareness import is_unaware
from core.rules.grid.seeing.strangers import stranger
from core.rules.grid.whose_turn import acting_side, has_turn, is_free_time, stays_out
from core.rules.powers.ground import conjured_cells
from core.rules.powers.points import points_left
from core.rules.powers.running import running
from core.views.powers import at_work
from core.views.turn_order import turn_order
from core.views.view_types import BattleView, FigureView, RoomView, TurnView, WeaponView

_figure_views = Recent[FigureView](most=1024)


def weapons(game: Game, lang: Language) -> dict[str, WeaponView]:
    return {
        weapon.id: WeaponView(
            name=lang.name(weapon), damage=as_it_hits(game, weapon).damage_text, range=weapon.range, shots=weapon.shots
        )
        for weapon in game.weapons.values()
    }


def battle(game: Game, lang: Language) -> BattleView | None:
    if not game.battle:
        return None
    field, ground = field_of(game), map_of(game)
    deal = None if game.battle.over else game.battle.deal
    turns = turn_order(game, deal) if deal else []
    return BattleView(
        name=lang.name(ground),
        round=game.battle.round,
        side=None if deal and not deal.up else acting_side(game),
        next_side=_next_side(game, turns),
        up=[*deal.up] if deal else None,
        turns=turns,
        over=game.battle.over,
        frozen=game.battle.frozen,
        heights=list(field.rows),
        light=ground.light,
        rough=_cells(ground.rough),
        light_cover=_cells(ground.light_cover),
        medium_cover=_cells(ground.medium_cover),
        dim=_lit(game, ground.dim, "dim"),
        dark=_lit(game, ground.dark, "dark", "pitch", "obscured"),
        lit=_lit(game, [], "day"),
        secret=[name for name in _cells(ground.secret) if field.glyph(cell_named(name)) == SHUT],
        barriers=conjured_cells(game),
        rooms=[
            RoomView(
                area=each.area, name=lang.pick(each.name), text=lang.pick(each.text), gm_notes=lang.pick(each.gm_notes)
            )
            for each in ground.rooms
        ],
    )


def _next_side(game: Game, turns: list[TurnView]) -> str | None:
    if is_free_time(game):
        return None
    if battle_of(game).deal:
        return next((each.side for each in turns if each.state in ("interrupted", "waiting")), None)
    return coming_side(game, battle_of(game))


def _cells(areas: list[str]) -> list[str]:
    return [str(cell) for cell in sorted(cells_in(areas))]


def _lit(game: Game, marked: list[str], *lights: str) -> list[str]:
    """List the cells in such light. A power's goes over what the map marks, and a later power's over an earlier."""
    cast = {cell: each.light for each in running(game) if each.light for cell in each.cells}
    return [cell for cell in _cells(marked) if cell not in cast] + [cell for cell in cast if cast[cell] in lights]


def figures(game: Game, lang: Language) -> dict[str, FigureView]:
    """A step changes few figures, and most look the same to several sides, so each view is kept under its inputs."""
    if not game.figures:
        return {}
    setting = lang.code, _setting(game)
    sheets = {key: _sheet_inputs(game, key) for key in {each.sheet_id for each in game.figures.values()}}
    water = field_of(game).rough

    def kept(figure: Figure) -> FigureView:
        cells = footprint(game, figure)
        state = has_turn(game, figure), _is_on_watch(game, figure), len(cells), water.isdisjoint(cells)
        own = figure.id, figure.borrowed_name, figure, state
        return _figure_views.get((setting, sheets[figure.sheet_id], encode(own)), partial(_figure, game, figure, lang))

    return {each.id: kept(each) for each in _by_number(game)}


def _by_number(game: Game) -> list[Figure]:
    """Put each crowd in the order of its numbers, which follow the order in which its figures were met."""
    crowds = defaultdict[tuple[str, str], list[Figure]](list)
    for figure in sorted(game.figures.values(), key=lambda each: int(each.label) if each.label.isdecimal() else 0):
        crowds[figure.side, figure.sheet_id].append(figure)
    queues = {kind: iter(crowd) for kind, crowd in crowds.items()}
    return [next(queues[each.side, each.sheet_id]) for each in game.figures.values()]


def _setting(game: Game) -> bytes:
    """Encode what any figure's view may depend on. All that `_figure` reads must be here or in the other inputs."""
    battle = battle_of(game)
    rules = game.rules, game.edges, game.abilities, game.conditions, game.tag_names
    state = is_free_time(game), battle.over, battle.running, battle.zoom, map_of(game).fog
    sides = {key: (each.gm, each.allies) for key, each in game.sides.items()}
    squads = {key: (each.effects, each.heroes) for key, each in game.squads.items() if each.effects}
    led_by = [
        (each.id, each.side, footprint(game, each), status_of(game, each), sheet) for each, sheet in leaders(game)
    ]
    return encode((rules, state, sides, squads, led_by))


def _sheet_inputs(game: Game, key: str) -> bytes:
    sheet = game.heroes.get(key) or game.troops[key]
    return encode((key, key in game.heroes, sheet, [*map(game.weapons.get, sheet.weapons)], stranger(game, key)))


def _figure(game: Game, figure: Figure, lang: Language) -> FigureView:
    """Of a stranger, only what has been learnt is worked out."""
    fighter, learnt = character(game, figure), stranger(game, figure.sheet_id)
    knows_parry, knows_toughness = not learnt or learnt.parry is not None, not learnt or learnt.toughness is not None
    carried = [weapon for weapon in weapons_of(game, figure) if weapon.id not in figure.dropped]
    hero, laid = fighter.hero, shown_conditions(fighter)
    is_up = has_turn(game, figure) and is_allowed(require_turn, game, figure)
    is_awaited = is_up and not _is_left_alone(game, figure)
    pace = None if learnt else pace_of(game, figure)
    left = pace_left(game, figure) if is_up else pace
    return FigureView(
        name=lang.name(figure),
        label=figure.label,
        side=figure.side,
        at=str(figure.cell),
        span=span_of(game, figure),
        posture=figure.posture,
        shaken=figure.shaken,
        status=fighter.status,
        wounds=fighter.wounds,
        parry=parry_of(game, figure) if knows_parry else None,
        toughness=fighter.toughness if knows_toughness else None,
        armor=fighter.armor if knows_toughness else None,
        held_by=figure.held_by,
        weapons=[weapon.id for weapon in carried if not learnt or weapon.id in learnt.weapons[figure.id]],
        shots={weapon.id: shots for weapon in carried if (shots := shots_left(figure, weapon)) is not None},
        pace=pace,
        pace_left=None if learnt else left if fighter.able and is_allowed(require_free_to_move, game, figure) else 0,
        can_act=is_awaited and is_allowed(require_action, game, figure),
        can_move=is_awaited and bool(left) and is_allowed(require_move, game, figure),
        card=figure.card,
        holding=figure.holding,
        hero=hero.id if hero else None,
        leaning=fighter.able and figure.lean is not None,
        hidden=figure.hidden,
        conditions=sorted(each.id.casefold() for each, _ in laid),
        fatigue=level_of(fighter, FATIGUE),
        afflictions=[lang.word(condition_phrase(condition, effect)) for condition, effect in laid],
        bound=any("escape" in each.ends for each, _ in laid),
        marks=_marks(game, figure) if fighter.able else [],
        status_name=_machine_status(fighter, lang),
        effects=[lang.word(briefly(each)) for each in fighter.lasting if not (each.casting or each.condition)],
        power_points=points_left(fighter) if fighter.sheet.power_points else None,
        most_points=fighter.sheet.power_points or None,
        powers=[*map(lang.word, at_work(game, figure))],
        counters=fighter.counters,
        watching=[str(cell_named(name)) for name in figure.turn.alert.watching] if fighter.able else [],
        dropped={weapon: str(cell_named(name)) for weapon, name in figure.dropped.items()},
        skills={} if learnt else {skill: str(fighter.die(skill)) for skill in fighter.sheet.skills},
        text=lang.pick(figure.text) or lang.pick(fighter.sheet.text),
    )


def _machine_status(fighter: Character, lang: Language) -> str:
    word = status_word(fighter)
    return "" if word.key.startswith("status.") else lang.word(word)


def _is_on_watch(game: Game, figure: Figure) -> bool:
    """A side has no cells of an enemy's watch, and knows only that it saw the watch begin."""
    return bool(figure.turn.alert.watching or (figure.turn.alert.watch_seen_by and game.is_a_sides))


def _marks(game: Game, figure: Figure) -> list[str]:
    turn = figure.turn
    holds = {
        "hidden": figure.hidden,
        "held": figure.held_by,
        "blinded": figure.blinded,
        "watching": _is_on_watch(game, figure),
        "aiming": turn.aiming,
        "aimed": turn.aimed and not turn.spent,
        "defend": turn.guard == "defend",
        "full": turn.guard == "full",
        "wild": turn.wild,
        "tricked": figure.tricked,
        "weary": figure.weary,
        "unaware": _is_left_alone(game, figure) and (game.sides[figure.side].gm or not is_free_time(game)),
    }
    return [name for name, so in holds.items() if so]


def _is_left_alone(game: Game, figure: Figure) -> bool:
    """A hero at the back of the party has seen no enemy, but is dealt a card and is waited for like the rest."""
    return stays_out(game, figure) if game.options.deals_cards else is_unaware(game, figure)
