"""The scenarios that ship."""

from pathlib import Path

import scenarios

FOLDER = Path(scenarios.__file__).parent
FIRST = "tutorial"


def bundled_scenarios() -> dict[str, Path]:
    """By name, the tutorial first. What they share is in folders below, and is no scenario."""
    return {path.stem: path for path in sorted(FOLDER.glob("*.toml"), key=lambda path: (path.stem != FIRST, path))}
