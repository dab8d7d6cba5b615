import io
import json
import sys
from typing import NamedTuple

import pytest

from tui.cli import main


class Call(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def warboard(capsys, monkeypatch):
    def call(*words, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        return Call(main([str(word) for word in words]), *capsys.readouterr())

    return call
