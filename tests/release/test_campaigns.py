"""Made-up campaigns as format 1 stored them, with their exports and what they replayed to.

A released one is never written again. `ferry` is the next release's: add a new event or command to its script, and run
`python -m tests.release.unreleased`.
`secrets` holds secrets, undo and redo, each kind of amendment and a snapshot, and ends on a pending choice.
To save room, only the SHA-256 of its export is kept, and of `abbey`'s.
`evening` holds monsters, spells, time and experience.
`abbey` was written by dec4236. It holds a GM's own book, plans, spells, things, notes, rolls and amendments.
`revealed` tells of a secret foe after its death.
`readings` plays under the settings that choose between readings of an author.
"""

import json
import shutil
from hashlib import sha256
from pathlib import Path

import pytest

from ledger.core.command import GameCommand
from ledger.core.event import GameEvent
from ledger.kernel.events import Correct, Corrected, Declared, LogBegun
from tests.release.pins import GOLDEN, breaches, read


def digest_of_export(gm):
    gm("export -o again.jsonl")
    return sha256(Path("again.jsonl").read_bytes()).hexdigest()


def pinned_digest(golden):
    if golden.with_suffix(".jsonl").exists():
        return sha256(golden.with_suffix(".jsonl").read_bytes()).hexdigest()
    return golden.with_suffix(".sha256").read_text(encoding="utf-8").strip()


@pytest.mark.parametrize("way", ["opened", "imported"])
@pytest.mark.parametrize("golden", sorted(GOLDEN.glob("*.affray")), ids=lambda path: path.stem)
def test_it_opens_whole_and_plays_on(gm, golden, way):
    shutil.copy(golden, gm.path)
    assert digest_of_export(gm) == pinned_digest(golden)
    if way == "imported":
        gm.path.unlink()
        gm("import again.jsonl")
        assert digest_of_export(gm) == pinned_digest(golden)
    for look, then in read(golden.with_suffix(".json")).items():
        assert list(breaches(gm.json(look), then)) == [], look
    assert gm("log --all")
    if golden.stem == "secrets":
        gm("then damage 4")
        assert gm.status("warden")["hp"] == 13
    stats = "--brawn 8 --finesse 6" if golden.stem == "olde" else ""
    gm.play(f"add Latecomer --side party --hp 9 {stats}\nhurt latecomer 2\nhurt latecomer 3\nundo")
    assert gm.status("latecomer")["hp"] == 7
    assert gm.json("verify")["ok"]
    assert gm.json("audit")["differences"] == []


@pytest.fixture
def abbey(gm):
    shutil.copy(GOLDEN / "abbey.affray", gm.path)
    return gm


def test_stored_notes_and_rolls_keep_their_audience(abbey):
    for look in ("log --players", "report --session 1 --full"):
        assert "The causeway is under water." in abbey(look)
        assert "the abbot is the hag" not in abbey(look)
    assert "Roll 1d6: 3 — weather" in abbey("log --players")
    assert "1d100" not in abbey("log --players")
    assert "the ruling stands" in abbey("explain 53 --players")


def test_stored_plans_and_book_entries_stay_secret(abbey):
    told = abbey("log --all --players") + abbey("report --all")
    assert not [word for word in ("lectern", "Prior", "belfry", "blood drain", "glows faintly") if word in told]


def test_stored_plans_and_book_entries_can_still_be_played(abbey):
    abbey("meet cellar -d hp=1,2,3,4")
    assert abbey.status("prior").items() >= {"hp": 10, "ac": 4, "main": "mace"}.items()
    abbey("cast mira frost prior -d damage=1,2,3 -d save=1")
    assert abbey.status("prior")["hp"] == 4
    assert "bog hag" in abbey("explore 2 -d wandering=1 -d encounter=3")


def test_plans_and_book_entries_stored_as_figures_can_still_be_played(gm):
    shutil.copy(GOLDEN / "ferry.affray", gm.path)
    gm("meet landing")
    assert gm.status("river hag2").items() >= {"hp": 9, "ac": 6, "main": "mace"}.items()
    assert "regenerates 2 a round" in gm("book river hag")
    assert "4d8" in gm("book deep sleep")
    gm("fight end")
    assert "meet goblins --count 1d6" in gm("explore 2 --table bank -d wandering=1 -d encounter=1")


def test_together_they_hold_every_event_and_command():
    lines = [line for export in GOLDEN.glob("*.jsonl") for line in export.read_bytes().splitlines()]
    events = [json.loads(line)["body"]["event"] for line in lines]
    stored = {event["type"] for event in events} | {event["command"]["type"] for event in events if "command" in event}
    assert stored == {
        kind.__struct_config__.tag
        for kind in (*GameEvent.__subclasses__(), *GameCommand.__subclasses__(), LogBegun, Declared, Corrected, Correct)
    }
