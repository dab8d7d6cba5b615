import pytest

from tui.cli import main

WAR = """
title = "Border"
gm_notes = "GMNOTE of the game"
[sides.blue]
[sides.red]
[troops.foot]
[zones.keep]
gm_notes = "GMNOTE of a zone"
[zones.road]
[zones.wood]
[zones.cave]
[[passages]]
between = ["keep", "road"]
[[passages]]
between = ["road", "wood"]
[[passages]]
between = ["wood", "cave"]
[squads.guard]
side = "blue"
zone = "keep"
troops = { foot = 20 }
[squads.lurkers]
side = "red"
zone = "cave"
troops = { foot = 30 }
"""


@pytest.fixture
def call(capsysbinary):
    def call(*words, status=0):
        given = main([*map(str, words)])
        out, err = capsysbinary.readouterr()
        assert given == status, err.decode()
        return err.decode() if status else out

    return call


@pytest.fixture
def play(call, tmp_path):
    """Gives the save. A scenario is a bundled one's name, or the text of a file."""

    def play(*orders, save="game", scenario=WAR, seed=3, ask=False):
        script, path = tmp_path / "orders.txt", tmp_path / f"{save}.toml"
        script.write_text("\n".join(orders), encoding="utf-8")
        if "\n" in scenario:
            (tmp_path / "scenario.toml").write_text(scenario, encoding="utf-8")
            scenario = tmp_path / "scenario.toml"
        game = [path] if path.exists() else [scenario, "--save", path, "--seed", seed]
        call("run", *game, script, *["--ask"] * ask)
        return path

    return play


@pytest.fixture
def post(call):
    return lambda game, *options, form="markdown": call("export", game, "--format", form, *options).decode()
