import os
import shutil
from pathlib import Path

import pytest


def test_the_receipt_is_the_one_that_session_end_printed(duel):
    printed = duel.play("session start\nsession end\nsession start")[1]["receipt"]
    assert duel.json("report --session 1")["receipt"] == printed


@pytest.mark.parametrize(
    ("script", "said"), [("init", "Nothing has been played yet."), ("init\nsession start", "No fight was fought.")]
)
@pytest.mark.parametrize("file", ["r.html", "r.md"])
def test_an_empty_campaign_or_a_quiet_session_gives_a_sensible_page(gm, script, said, file):
    gm.play(script)
    gm(f"report -o {file}")
    page = Path(file).read_text(encoding="utf-8")
    assert said in page and "None" not in page


def test_no_report_overwrites_a_campaign_or_leaves_half_a_file(duel, monkeypatch):
    shutil.copy(duel.path, "copy.html")
    assert "campaign's file" in duel.refused("report -o copy.html")
    assert "does not exist" in duel.refused("report -o nowhere/r.html")
    Path("r.md").write_text("the old one")

    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    assert "is full" in duel.refused("report -o r.md")
    assert Path("r.md").read_text() == "the old one"
    assert sorted(path.name for path in Path().iterdir()) == ["copy.html", "r.md", duel.path.name]
