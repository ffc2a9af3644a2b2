"""Made-up campaigns as format 1 stored them, with their exports and what they replayed to.

They are never regenerated. A new event type or format gets a new campaign beside them.
"""

import json
import shutil
from pathlib import Path

import pytest

from ledger.model.commands import Command
from ledger.model.events import Event

GOLDEN = sorted(Path(__file__).parent.glob("*.affray"))


def holds(now, then):
    """A later release may add keys, and may change none."""
    if isinstance(then, dict):
        return all(holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == (pytest.approx(then) if isinstance(then, float) else then)


@pytest.mark.parametrize("way", ["opened", "imported"])
@pytest.mark.parametrize("golden", GOLDEN, ids=lambda path: path.stem)
def test_it_replays_to_the_same_state_statistics_and_head(gm, golden, way):
    if way == "opened":
        shutil.copy(golden, gm.path)
    else:
        gm(["import", golden.with_suffix(".jsonl")])
    for look, then in json.loads(golden.with_suffix(".json").read_text(encoding="utf-8")).items():
        assert holds(gm.json(look), then), look
    gm("export -o again.jsonl")
    assert Path("again.jsonl").read_bytes() == golden.with_suffix(".jsonl").read_bytes()
    audited = json.loads(gm.call("audit --json").out)
    assert [each for each in audited["differences"] if each["kind"] == "record"] == []
    assert gm("log --all") and gm("note still playable")


def test_together_they_hold_every_event_and_command():
    lines = [line for golden in GOLDEN for line in golden.with_suffix(".jsonl").read_bytes().splitlines()]
    events = [json.loads(line)["body"]["event"] for line in lines]
    stored = {event["type"] for event in events} | {event["command"]["type"] for event in events if "command" in event}
    assert stored == {kind.__struct_config__.tag for base in (Event, Command) for kind in base.__subclasses__()}
