"""Tests the names of files, as people type them."""

import os
import shutil
import sys
from pathlib import Path

import pytest

import affray
from tests.support.gm import GM, ROOT, call


@pytest.fixture
def home(tmp_path, monkeypatch):
    folder = shutil.copytree(ROOT / "examples", tmp_path / "home")
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(folder))
    return folder


def test_a_tilde_is_the_home_folder_in_every_path(home, monkeypatch):
    gm = GM("~/caves.affray")
    gm("init --rules ~/house-rules.toml")
    (home / "evening.txt").write_text("add --from ~/party.csv\nrules load ~/house-rules.toml\nnote hi")
    gm("run ~/evening.txt")
    outputs = {"backup": "b.affray", "export -o": "e.jsonl", "report --output": "r.md", "rules export -o": "r.toml"}
    for command, name in outputs.items():
        gm(f"{command} ~/{name}")
        assert (home / name).is_file()
    gm("restore ~/b.affray")
    GM("~/again.affray")("import ~/e.jsonl")
    monkeypatch.setenv("AFFRAY_CAMPAIGN", "~/again.affray")
    assert call(["status"]).out == gm("status")
    with affray.create("~/third.affray", rules="~/r.toml"):
        assert (home / "third.affray").is_file()
    assert list(Path().iterdir()) == [Path("home")]


@pytest.mark.parametrize("name", ["~caves.affray", "~$caves.affray"])
def test_a_name_that_only_begins_with_a_tilde_is_a_name(home, name):
    gm = GM(name)
    assert "no campaign" in gm.refused("status")
    gm("init")
    gm("export -o ~log.jsonl")
    assert Path(name).is_file() and Path("~log.jsonl").is_file()


@pytest.mark.parametrize("name", ["~nobody-at-all/x", "x" * 300, "caf\udce9/x"], ids=["user", "long", "not UTF-8"])
@pytest.mark.parametrize(
    "line", ["backup {}", "restore {}", "run {}", "export -o {}.csv", "rules load {}", "add --from {}", "status -c {}"]
)
def test_a_path_that_cannot_be_used_is_refused(duel, line, name):
    assert "Hint: " in duel.refused(line.format(name).split())


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere every file name is Unicode")
def test_a_campaign_and_folder_whose_names_are_not_utf_8(monkeypatch):
    name = os.fsdecode(b"caf\xe9")
    Path(name).mkdir()
    monkeypatch.chdir(name)
    gm = GM(f"{name}.affray")
    gm.play("init\nsession start\nsession end")
    assert Path(f"{name}-backups/auto-0001.affray").is_file()
    for line in ("backup", "restore", "verify", "export -o x.jsonl", "export -o x.parquet", "report -o x.md"):
        assert gm(line) and gm.json(line)
