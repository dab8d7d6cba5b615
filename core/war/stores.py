"""What a squad takes along into the one that it joins."""

from core.model.war import Squad, plus


def hand_over(gone: Squad, heir: Squad) -> None:
    """Its items, whole and broken, and the traps that it has slipped past."""
    for given, kept in ((gone.items, heir.items), (gone.broken, heir.broken)):
        for item, count in given.items():
            kept[item] = plus(kept.get(item, 0), count)
    heir.slipped = list(dict.fromkeys(heir.slipped + gone.slipped))
