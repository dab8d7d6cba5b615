"""A long run of random commands, or of kills: `python -m tests.soak [N] [--kills] [--seed FIRST]`.

A game is all made from its seed, so `--seed` plays a fault again. Ctrl-C ends the run with the counts so far.
"""

import argparse
import re
import sys
import time
import traceback
from bisect import bisect_left, bisect_right
from collections import Counter
from contextlib import suppress
from difflib import unified_diff
from itertools import count, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import get_args

from msgspec.json import encode
from msgspec.structs import replace

from core.check import checked
from core.check.schema import tables_of
from core.commands.registry import COMMANDS
from core.language.catalogue import LANGUAGES
from core.language.events import event_text
from core.language.language import Language
from core.model.errors import Refusal
from core.model.options import Edition
from core.rules.grid.whose_turn import acting_side
from core.session.play import so_far
from core.session.session import Session
from core.store.bundled import bundled_scenarios
from core.store.opening import load_file
from core.store.reading import BadFile, parse_game, read_game
from core.store.store import Store
from core.store.writing import game_text
from core.views.view import view
from tests.chaos import OUR_FAULTS, any_line, any_move, is_our_fault, setting_up
from tests.saves import exactly, notices, start_warboard
from tests.table import fresh_session
from tui import garbage

SCENARIOS = bundled_scenarios() | {"clash": Path(__file__).parent / "fixtures" / "clash.toml"}
LINES_A_GAME = 250
LOOK_EVERY = 50
KILLS_A_GAME = 10
NOBODY_ASKED = frozenset()
"""This is how `run --defaults` plays. It logs each default, and those lines count among the printed ones."""


def edition_for(name, seed):
    """The games take the editions in turn, so that trying all three costs no more than trying one."""
    editions = get_args(Edition)
    return editions[(sorted(SCENARIOS).index(name) + seed + seed // len(editions)) % len(editions)]


def session_for(name, seed):
    return fresh_session(SCENARIOS[name], seed, edition_for(name, seed))


def play_and_undo(name, seed, lines, tally):
    chance, session = Random(seed), session_for(name, seed)
    start = session.game
    session.do("gm", "note first")
    set_up(session, name, seed, chance)
    for n in range(1, lines + 1):
        seat, line, lang = "", "", Language(LANGUAGES[n % 2])
        tally["given"] += 1
        try:
            seat, line = any_move(session, chance)
            if entry := attempt(session, line, lang, seat=seat, asking=True):
                tally.update(_kinds_of(session.game, seat, line))
                assert all(event_text(event, lang) for event in entry.events)
                assert not any(key.encode() in encode([*islice(session.log(), 1)]) for key in OUR_FAULTS)
                if line.startswith("force"):
                    checked(tables_of(session.game))
            if n % LOOK_EVERY == 0:
                look_over(session.game, SCENARIOS[name], lang)
        except Exception as fault:
            fault.add_note(f"{name} ({edition_for(name, seed)}), seed {seed}, line {n}, {seat}: {line}")
            raise
    tally["told again"] += ends_the_same_if_told_again(session, f"{name}, seed {seed}")
    while session.can_undo:
        session.do("gm", "undo")
        tally["undone"] += 1
    assert _without_talk(session.game) == _without_talk(start), f"{name}, seed {seed}: undo does not reach the start"


def ends_the_same_if_told_again(session, place):
    """Amend the first step, which is a note. Say whether that could be tried."""
    if session.game.save.pending:
        session.do("gm", "undo")
    if session.game.save.pending or not any(entry.command == "note first" for entry in session.log()):
        return False
    end = session.game
    session.do("gm", "amend 1 note other")
    again = replace(session.game, save=replace(session.game.save, step=end.save.step))
    changed = [*unified_diff(game_text(end).splitlines(), game_text(again).splitlines())]
    assert not changed, "\n".join([place, *changed])
    return True


def set_up(session, name, seed, chance):
    for line in setting_up(session.game, edition_for(name, seed), chance):
        session.do("gm", line)


def _kinds_of(game, seat, line):
    """What to count an accepted line as. An order that waits is counted only by the `approve` that plays it."""
    yield "played"
    if game.battle and game.maps[game.battle.map].fog:
        yield "in fog"
    if seat != "gm":
        yield "by players"
        if any(each.words == line for each in game.save.proposals):
            return
    if ";" in line and "together" not in line:
        yield "compound"
    yield from {part.split()[0] for part in re.split(r";|(?<=force)|(?<=secret)|(?<=together)", line) if part.strip()}


def _without_talk(game):
    """Undo leaves lessons learnt, and the players' waiting orders, free rolls and standing answers."""
    return game_text(replace(game, lessons_done=0, save=replace(game.save, proposals=[], policies={}, rolls={})))


def attempt(session, line, lang, *, asking, seat="gm"):
    """The entry, or None for a fair refusal."""
    before = session.game
    try:
        return session.do(seat, line, asking=asking)
    except Refusal as refusal:
        if is_our_fault(refusal):
            raise
        assert lang.refusal(refusal)
        assert session.game is before
        return None


def look_over(game, path, lang):
    text = game_text(game)
    try:
        assert game_text(parse_game(text.encode(), path)) == text
    except BadFile as bad:
        raise AssertionError("\n".join(bad.lines(Language()))) from None
    shown = so_far(game)
    for side in (None, *game.sides, "public"):
        view(shown, lang, side)


def kill_and_reopen(name, seed, kills, tally):
    """The real process plays a script, and each time goes on from what the last one left on the disk."""
    chance = Random(seed)
    with TemporaryDirectory() as folder:
        save, script = Path(folder, "game.toml"), Path(folder, "script.txt")
        with Session.start(SCENARIOS[name], save, seed=seed) as session:
            set_up(session, name, seed, chance)
        lines, states, events, seconds = _rehearsed(save, chance, kills * 10, long_work=seed % 2)
        done = 0
        for _ in range(kills):
            if done == len(lines):
                return
            script.write_text("\n".join(lines[done:]), "utf-8")
            with start_warboard("run", save, script, "--json", "--defaults") as process:
                printed = process.stdout.readline()
                time.sleep(chance.uniform(0, max(0.06, sum(seconds[done : done + 4]))))
                process.kill()
                printed += process.stdout.read()
                assert printed, process.stderr.read()
            shown = events[done] + printed.count(b"\n") - printed.count(b'"type":"question"')
            done, under_way = max(done, bisect_left(events, shown)), bisect_right(events, shown)
            read_game(save)
            with Session.open(save) as session:
                assert set(notices(session)) <= {"save.rolled-forward", "save.torn"}
                tally.update(notices(session))
                kept = exactly(session.game)
            assert kept in states[done : under_way + 1], f"{name}, seed {seed}: line {done} was printed and is lost"
            done = states.index(kept, done)
            if process.returncode < 0:
                tally.update(["killed", *(f"in {line.split()[0]}" for line in lines[done : done + 1])])


def _rehearsed(path, chance, length, *, long_work):
    """Lines that change the game, and the time of each. Before and after each, the game and its count of events."""
    session = Session(Store.in_memory(load_file(path, writing=False)))
    lines, states, events, seconds = [], [exactly(session.game)], [0], []
    first = session.game.save.step + 1
    while len(lines) < length // (2 if long_work else 1):
        line, game = any_line(session, chance), session.game
        if long_work and chance.random() < 0.5:
            side = acting_side(game) or chance.choice([*game.sides])
            line = chance.choice((f"auto {side}", f"amend {chance.randint(first, max(first, game.save.step - 5))}"))
        began = time.monotonic()
        if (entry := attempt(session, line, Language(), asking=NOBODY_ASKED)) and exactly(session.game) != states[-1]:
            lines.append(line)
            seconds.append(time.monotonic() - began)
            states.append(exactly(session.game))
            events.append(events[-1] + len(entry.events))
    return lines, states, events, seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("n", nargs="?", type=int, metavar="N", help="100,000 commands, or 200 kills")
    parser.add_argument("--kills", action="store_true")
    parser.add_argument("--seed", type=int, default=0)
    args, tally, names = parser.parse_args(), Counter(), sorted(SCENARIOS)
    trial, counted, a_game, usual = (
        (kill_and_reopen, "killed", KILLS_A_GAME, 200) if args.kills else (play_and_undo, "given", LINES_A_GAME, 10**5)
    )
    garbage.started()
    with suppress(KeyboardInterrupt):
        for seed in count(args.seed):
            if (left := (args.n or usual) - tally[counted]) <= 0 or tally["faults"] >= 50:
                break
            try:
                trial(names[seed % len(names)], seed, min(left, a_game), tally)
            except Exception:
                tally["faults"] += 1
                traceback.print_exc()
            tally["games"] += 1
            print(f"seed {seed}: {tally[counted]} {counted}, {tally['faults']} faults", flush=True)
    print(", ".join(f"{key} {n}" for key, n in tally.most_common()))
    if not args.kills:
        print("never played:", *(name for name in COMMANDS if not tally[name]))
    return bool(tally["faults"])


if __name__ == "__main__":
    sys.exit(main())
