import os
from unittest import mock

import pytest

from ledger.grammar.index import COMMONEST, ENTRIES, SECTIONS
from ledger.grammar.parsing import parse_line


def test_the_shells_help_names_every_command_on_one_screen(duel):
    page = duel.call("shell", b"help\n").out
    assert len(page.splitlines()) <= 22 and max(map(len, page.splitlines())) < 80
    assert set(ENTRIES) <= set(page.split())
    assert all(line in page and parse_line(line) for line in COMMONEST)


@pytest.mark.parametrize("title", SECTIONS)
def test_help_on_a_group_gives_its_examples_alone(duel, title):
    assert title.lower() not in ENTRIES
    lines = duel.call("shell", f"help {title.lower()}\n".encode()).out.splitlines()
    assert [line.split()[0] for line in lines[1:]] == list(SECTIONS[title])


def test_help_on_all_and_on_one(duel):
    assert all(entry.example in duel.call("shell", b"help all\n").out for entry in ENTRIES.values())
    assert duel.call("shell", b"help rules set\n").out == duel("rules set --help")


@pytest.mark.parametrize(
    ("line", "at_terminal", "rows", "paged"),
    [
        *((line, True, 2, True) for line in ("--help", "attack --help", "log", "explain 2", "rules show")),
        *((line, True, 2, False) for line in ("--json log", "--json --help", "status", "note hello", "run -")),
        ("log", False, 2, False),
        ("log", True, 500, False),
    ],
)
def test_only_a_look_that_is_taller_than_a_terminal_is_paged(duel, line, at_terminal, rows, paged):
    with (
        mock.patch.dict(os.environ, LINES=str(rows)),
        mock.patch("ledger.cli.console.is_terminal", return_value=at_terminal),
        mock.patch("click.echo_via_pager") as pager,
    ):
        result = duel.call(line, b"log\n")
    assert (result.status, pager.called, bool(result.out)) == (0, paged, not paged)


def test_the_help_on_report_says_that_all_gives_the_chronicle(duel):
    assert "chronicle" in next(line for line in duel("report --help").splitlines() if line.strip().startswith("--all"))
