"""Tests writing to a name that a file already has."""

import os
import re
import shlex
import sys
from pathlib import Path

import pytest

import affray
from ledger.grammar.index import ENTRIES
from ledger.grammar.root import command_named
from tests.support.forgery import behind_the_triggers
from tests.support.gm import call

MINE = b"The GM's own work.\n"
WRITERS = [
    "book export --all -o monsters.toml",
    "rules export -o rules.toml",
    "export -o party.csv",
    "export -o party.parquet",
    "export -o saved.jsonl",
    "report -o campaign.md",
    "report --gm -o campaign.html",
    "explain 2 -o ruling.html",
    "balance -o balance.html",
]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes, and few links")


def kept():
    return {path.name: path.read_bytes() for path in Path("affray-replaced").glob("*")}


@pytest.fixture
def quick_balance(monkeypatch):
    """The study takes a minute, and is not what is tested here."""
    found = type("Found", (), {"document": lambda self: {}})()
    monkeypatch.setattr("ledger.app.use_cases.balance.study", lambda *_: found)
    monkeypatch.setattr("analytics.balance.field.page.html", lambda _: "<p>Balanced.")
    for name in ("data", "pages"):
        monkeypatch.setattr(f"analytics.balance.field.wording.{name}", lambda _: [])


def test_every_command_with_an_output_is_tried_below():
    with_output = {
        f"{name} {second}".strip()
        for name in ENTRIES
        for second, command in getattr(command_named(name), "commands", {"": command_named(name)}).items()
        if any(param.name == "output" for param in command.params)
    }
    assert with_output == {re.match("[a-z]+( export)?", line)[0] for line in WRITERS}


@pytest.mark.usefixtures("quick_balance")
@pytest.mark.parametrize("line", WRITERS)
def test_what_was_there_is_kept_and_the_gm_is_told_where(duel, line):
    duel("attack brom orc 17 4")
    path = Path(line.split()[-1])
    path.write_bytes(MINE)
    result = duel.call(line)
    copy = Path(re.search("kept as (.+)", result.out + result.err)[1])
    assert result.status == 0 and copy.read_bytes() == MINE != path.read_bytes()
    path.write_bytes(MINE * 2)
    assert Path(duel.json(line)["kept"]).read_bytes() == MINE * 2 and copy.read_bytes() == MINE


def test_the_python_api_keeps_it_too(duel):
    Path("rules.toml").write_bytes(MINE)
    with affray.open(duel.path) as campaign:
        result = campaign.do("rules export -o rules.toml")
    assert result.data["kept"] in result.text and kept() == {"rules-0001.toml": MINE}


def test_the_same_bytes_are_not_kept_twice(duel):
    for _ in range(2):
        assert "kept" not in duel("rules export -o rules.toml")
    assert not Path("affray-replaced").exists()
    for _ in range(2):
        Path("rules.toml").write_bytes(MINE)
        assert "rules-0001.toml" in duel("rules export -o rules.toml")
    assert kept() == {"rules-0001.toml": MINE}


def test_a_file_that_cannot_be_kept_is_not_replaced(duel):
    Path("affray-replaced").touch()
    Path("rules.toml").write_bytes(MINE)
    assert "cannot be kept" in duel.refused("rules export -o rules.toml")
    assert Path("rules.toml").read_bytes() == MINE and not [*Path().glob(".*draft")]


@posix_only
def test_a_kept_file_has_its_mode_and_date_and_its_successor_is_no_more_open(duel):
    path = Path("rules.toml")
    path.write_bytes(MINE)
    path.chmod(0o400)
    os.utime(path, (1e9, 1e9))
    copy = Path(duel.json("rules export -o rules.toml")["kept"]).stat()
    assert (copy.st_mode & 0o777, copy.st_mtime, path.stat().st_mode & 0o777) == (0o400, 1e9, 0o600)


@posix_only
def test_a_link_is_written_through_and_a_pipe_is_left_alone(duel):
    Path("real.toml").write_bytes(MINE)
    Path("link.toml").symlink_to("real.toml")
    assert Path(duel.json("rules export -o link.toml")["kept"]).read_bytes() == MINE
    assert Path("link.toml").is_symlink() and Path("real.toml").read_text() == duel("rules export")
    os.mkfifo("pipe.toml")
    assert "a pipe" in duel.refused("rules export -o pipe.toml") and Path("pipe.toml").is_fifo()


def test_the_rescue_line_aims_at_no_file_that_exists(example):
    example("export -o saved.jsonl")
    good = Path("saved.jsonl").read_bytes()
    behind_the_triggers(example.path, "UPDATE events SET body = body || ' ' WHERE seq = 19")
    line = re.search("`affray (export .*?)`", example.call("verify").out)[1]
    assert "saved-2.jsonl" in call(shlex.split(line.replace("\\", "/"))).out
    assert Path("saved.jsonl").read_bytes() == good


def test_a_second_backup_into_a_folder_gets_a_name_of_its_own(duel):
    Path("stick").mkdir()
    assert [Path(duel.json("backup stick")["file"]).name for _ in range(2)] == ["test.affray", "test-2.affray"]
