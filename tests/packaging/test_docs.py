import re
import subprocess
import sys

import pytest

from ledger.core.presets import preset
from ledger.grammar.index import ENTRIES
from ledger.grammar.parsing import parse_line
from ledger.kernel.refusal import Refusal
from ledger.readers.rules import sections
from ledger.readers.rules.parts import WrittenPart, read_part
from tests.support import reference, vocabulary
from tests.support.forgery import behind_the_triggers
from tests.support.gm import ROOT
from tests.support.sizes import sized
from tests.support.transcripts import PAGES, RECEIPT, refreshed

_QUICK_PAGES = [page for page in PAGES if page.name != "balance.md"]


@pytest.mark.parametrize("page", sized(_QUICK_PAGES, PAGES), ids=lambda page: page.name)
def test_every_command_shown_runs_and_prints_what_is_shown(page):
    assert refreshed(page) == page.read_text(encoding="utf-8"), "`make docs` brings the output up to date"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_shows_one_receipt_for_one_moment(page):
    # Receipts differ from run to run, so a page put together from two runs would seem to show tampering.
    receipts = set(re.findall(RECEIPT, page.read_text(encoding="utf-8")))
    assert len(receipts) == len({receipt.split("-")[0] for receipt in receipts})


def test_the_command_reference_is_up_to_date():
    assert reference.reference() == reference.PAGE.read_text(encoding="utf-8"), "`make docs` writes it"


def test_the_vocabulary_of_rules_is_up_to_date():
    assert vocabulary.refreshed() == vocabulary.PAGE.read_text(encoding="utf-8"), "`make docs` writes it"


def test_every_fact_and_step_shown_for_a_rule_can_be_read():
    page = vocabulary.PAGE.read_text(encoding="utf-8")
    facts, steps = (
        re.findall(r"`([^`]+)`", "".join(re.findall(r"(?m)^\|.*\|(.*)\|$", page.split(heading)[1].split("\n\n")[1])))
        for heading in ("### If", "### Then")
    )
    keywords = {"target", "[circumstances]", "hit", "after hit", '"""', "'wounds' >= 3", "mark WHO wounds --count 2"}
    keywords |= {"mark WHO specialist"}
    names = sections.names_for(preset("house"), ())
    for key, texts in (("if_", facts), ("then", steps)):
        assert len(texts) > 15
        for text in set(texts) - keywords:
            tries = (WrittenPart(when, "die")._replace(**{key: text}) for when in ("hurt", "attack", "after hit"))
            assert any(is_read(each, names) for each in tries), text


def is_read(written, names):
    try:
        read_part(written, "ours", names)
    except Refusal:
        return False
    return True


def test_the_crib_can_be_played_from_top_to_bottom(gm):
    rows = re.findall(r"^\|.*\| (`.*`) \|$", (ROOT / "docs" / "crib.md").read_text(encoding="utf-8"), re.MULTILINE)
    lines = re.findall("`(.*?)`", "".join(rows))
    gm("init")
    assert len(lines) > 30
    assert [gm(f"--seed 1 {line}") for line in lines][-1].startswith("Campaign")


def test_every_command_quoted_in_a_sentence_is_one_that_parses():
    # What a rule says is no command, though it may begin with the same word.
    not_prose = "```.*?```|### If\n.*?## What a rule really does"
    prose = (re.sub(not_prose, "", page.read_text(encoding="utf-8"), flags=re.DOTALL) for page in PAGES)
    quoted = [span.removeprefix("affray ") for text in prose for span in re.findall("`([^`]+)`", text)]
    # One with capitals is a pattern, and one that stops at an option only names it.
    whole = [
        line
        for line in quoted
        if line.split()[0] in ENTRIES and re.search(r"\s.*[0-9=]", line) and not re.search(r"\b[A-Z]{2}|…|\|", line)
    ]
    assert len(whole) > 10
    assert all(parse_line(line) for line in whole)


def test_the_checker_on_the_format_page_agrees_with_verify(example):
    (checker,) = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs" / "format.md").read_text(encoding="utf-8"), re.DOTALL
    )

    def check():
        return subprocess.run([sys.executable, "-c", checker, example.path], capture_output=True, text=True)

    verdict = example.json("verify")
    assert check().stdout.split() == [str(verdict["events"]), verdict["head"]]
    behind_the_triggers(example.path, "UPDATE events SET body = body || ' ' WHERE seq = 50")
    assert "event 50 is bad" in check().stderr


def test_the_python_page_runs(capsys):
    program, with_seats = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs" / "python.md").read_text(encoding="utf-8"), re.DOTALL
    )
    exec(program, {})
    assert capsys.readouterr().out.endswith("[4]\n[('sword', 4)]\n")
    exec(with_seats, {})
    assert "4 damage" in capsys.readouterr().out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if heading:
            headings = re.findall("^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


def test_the_readme_lists_every_page():
    readme, *pages = PAGES
    listing = readme.read_text(encoding="utf-8").split("## Docs")[1]
    assert [page.name for page in pages if f"(docs/{page.name})" not in listing] == []


def test_every_source_file_named_is_there():
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    named = set(re.findall(r"`((?:ledger|analytics|tests)/[a-z0-9_/.]*)`", text))
    assert len(named) > 20
    assert {path for path in named if not (ROOT / path).exists()} == set()
