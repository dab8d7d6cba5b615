import re

import pytest

from core.resources import shipped
from tests.manual import DOCS, PAGES

PAGES_BY_HAND = [DOCS.parent / "README.md", *DOCS.glob("*.md")]


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_a_generated_page_is_up_to_date(path):
    assert path.read_text("utf-8") == PAGES[path](), "run: make manual"


@pytest.mark.parametrize("path", PAGES_BY_HAND, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", path.read_text("utf-8"))
    assert [link for link in links if not (path.parent / link).exists()] == []


def test_every_rule_that_the_board_explains_is_in_the_manual():
    manual = "".join(path.read_text("utf-8") for path in DOCS.glob("rules-*.md"))
    heads = " ".join(re.findall(r"^#.*|^\| `.*?\| [CWG].*?\||\*\*.*?\*\*", manual, re.MULTILINE))
    explained = set(re.findall(r"[CWG]\d+", heads))
    assert [rule for rule in shipped("text/en/rule") if rule != "GM" and rule not in explained] == []
