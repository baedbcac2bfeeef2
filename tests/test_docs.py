"""The examples in the docs work, and the docs list what the code has."""

import dataclasses
import re
import runpy
from collections import Counter
from pathlib import Path

import pytest

from coinche import IllegalAction, Rules
from coinche.game.scoring import Result
from coinche.game.view import View
from coinche.records.record import read_record
from coinche.records.rules_file import read_rules

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"


def blocks(page, language):
    """Each fenced block, after as many blank lines as give a traceback the page's line numbers."""
    text = page.read_text(encoding="utf-8")
    fenced = re.finditer(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    return ["\n" * text.count("\n", 0, block.start(1)) + block[1] for block in fenced]


PAGES = [page for page in [ROOT / "README.md", *sorted(DOCS.glob("*.md"))] if blocks(page, "python")]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for block in blocks(page, "python"):
        exec(compile(block, page, "exec"), names)


def anchors(page):
    """As GitHub makes them. A heading that is repeated gets -1, then -2."""
    prose = re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE | re.DOTALL)
    headings = re.findall("^#+ (.*)", prose, re.MULTILINE)
    counts = Counter(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)
    return {f"{name}-{repeat}" if repeat else name for name, count in counts.items() for repeat in range(count)}


def test_every_link_leads_to_a_file_and_a_heading():
    known = {page.resolve(): anchors(page) for page in [ROOT / "README.md", *DOCS.glob("*.md")]}
    broken = []
    for page in known:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            target = (page.parent / path).resolve() if path else page
            if not target.exists() or (anchor and anchor not in known.get(target, ())):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert not broken


def test_the_example_files_read():
    (rules,), (record,) = (blocks(DOCS / "formats.md", language) for language in ("toml", "json"))
    assert read_rules(rules.encode()) == Rules.preset("contree", target=1000, undertrump=False)
    assert read_record(record.encode()).replay().turn == "N"


def test_the_rules_page_is_current():
    written = runpy.run_path(str(DOCS / "generate_rules.py"))["current_page"]()
    assert (DOCS / "rules.md").read_text(encoding="utf-8") == written, "Run python docs/generate_rules.py"


def test_the_library_page_has_examples_and_names_every_field_and_code():
    page = DOCS / "library.md"
    assert page in PAGES
    named = set(re.findall(r"`(\w+)`", page.read_text(encoding="utf-8")))
    fields = {field.name for kind in (View, Result) for field in dataclasses.fields(kind)}
    assert fields | set(IllegalAction.MESSAGES) <= named
