import re
import subprocess
import sys

import pytest

from tests.support.forgery import behind_the_triggers
from tests.support.gm import ROOT
from tests.support.transcripts import PAGES, refreshed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_command_shown_runs_and_prints_what_is_shown(page):
    assert refreshed(page) == page.read_text(encoding="utf-8"), "`make docs` brings the output up to date"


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
    (program,) = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs" / "python.md").read_text(encoding="utf-8"), re.DOTALL
    )
    exec(program, {})
    assert capsys.readouterr().out.endswith("[4]\n[('sword', 4)]\n")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
