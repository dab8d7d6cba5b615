"""What was passed over as flavour must agree with the commands, or it was no flavour."""

from contextlib import suppress

from core.commands.reading.clause import ARMS, PLACES, Term, Unclear
from core.commands.reading.parameters import weapons_called, word_for
from core.commands.reading.turn import Turn
from core.model.errors import Refusal
from core.model.grid import Figure
from core.model.sheets import Weapon
from core.rules.grid.attacking.weapons import weapon_to_reload, weapons_for, weapons_of

_ATTACKS = ("shoot", "strike", "charge", "suppress")
_OF_ATTACKS = ("wild", "burst", "auto", "double-tap", "called=head")
_WITH_A_WEAPON = (*_ATTACKS, "reload", "watch")


def settle_passed(turn: Turn, commands: list[list[str]]) -> None:
    """Each command is a list of words, of which the second is who acts. A hint must be borne out by every attack."""
    attacks = [words for words in commands if words[0] in _ATTACKS]
    for term in turn.passed:
        if term.kind in ARMS:
            agrees = all(_hold_to(turn, term, words) for words in commands if words[0] in _WITH_A_WEAPON)
        elif "denied" in term.tags:
            said = {each for words in commands for word in words[1:] for each in word.lstrip("@").split(",")}
            agrees = said.isdisjoint(_words_for(term))
        else:
            hinted = {*term.value.split()}
            bearing = [words for words in commands if not hinted.isdisjoint(words)]
            agrees = bool(bearing) and (hinted.isdisjoint(_OF_ATTACKS) or all(words in bearing for words in attacks))
        if not agrees:
            raise Unclear("unclear", term.text)


def _words_for(term: Term) -> list[str]:
    if term.kind == "piece":
        return [each.id for each in term.value]
    return [word_for(term.value).lstrip("@")] if term.kind in (*PLACES, "manner") else []


def _hold_to(turn: Turn, term: Term, words: list[str]) -> bool:
    """A weapon that was passed over must be the first that the rules would try, and then they may try no other."""
    named = [word.removeprefix("weapon=") for word in words if word.startswith("weapon=")]
    for figure in map(turn.game.figures.__getitem__, words[1].split(",")):
        called = {each.id for each in weapons_called(term, weapons_of(turn.game, figure))}
        usual = named or [each.id for each in _usual(turn, figure, words[0])]
        if "denied" in term.tags:
            if not called.isdisjoint(usual):
                return False
        elif not named and not called.issuperset(usual):
            if usual[0] not in called:
                return False
            named = usual[:1]
            if words[0] != "watch":  # It has no such option.
                words.insert(2 if words[0] == "reload" else 3, f"weapon={usual[0]}")
    return True


def _usual(turn: Turn, figure: Figure, command: str) -> list[Weapon]:
    """If the rules would refuse now, an earlier deed of the sentence may yet ready any weapon."""
    with suppress(Refusal):
        if command == "reload":
            return [weapon_to_reload(turn.game, figure)]
        return weapons_for(turn.game, figure, melee=command in ("strike", "charge"))
    return weapons_of(turn.game, figure)
