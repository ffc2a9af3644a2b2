"""Flips one bit of a campaign's file at a time, and checks what Affray then does."""

import traceback
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.durability.plays import CAST, delve, snapshots_every
from tests.support.forgery import query
from tests.support.gm import GM

_PLAY = """
attack Brom orc 17 4
hurt orc 1d6
undo
round
attack orc Brom 3
amend 4 --yes -- hurt orc 3
note The orc — “Grüsh” — begs.
heal orc 1d4
undo
redo
round
hurt Brom 2
tally Brom gp 7
fight end
"""
_READINGS = ("status", "status --at 12", "log --all", "explain 4", "audit", "export")
_STATS_EVERY = 20


def campaign(gm):
    with snapshots_every(8):
        gm.play(CAST)
        for line in [*_PLAY.strip().splitlines(), *delve(gm.path.parent)]:
            gm(f"--seed 1 {line}")
    assert len(query(gm.path, "SELECT seq FROM snapshots")) > 1
    return gm.path.read_bytes()


def _outcome(gm, line):
    """Return a command's exit status, and all that it printed or exported."""
    if line != "export":
        return gm.call(line)[:2]
    file = gm.path.with_suffix(".jsonl")
    file.unlink(missing_ok=True)
    result = gm.call(["export", "-o", file])
    return result.status, file.read_bytes() if file.exists() else None


def structure(data):
    """Return the offsets that tell SQLite how to read the rest: the schema's page and both ends of every other."""
    size = int.from_bytes(data[16:18])
    schema = [at for at in range(size) if at < 130 or data[at]]
    return schema + [page + at for page in range(size, len(data), size) for at in (*range(24), *range(size - 24, size))]


def flipped(data, bit):
    changed = bytearray(data)
    changed[bit // 8] ^= 1 << bit % 8
    return changed


def prove(flips, seed, aimed=False):
    """Flip bits anywhere in the file or, if `aimed`, in its structure, which an even spread seldom hits."""
    random, figures, failures = Random(seed), Counter(), []
    with TemporaryDirectory() as folder:
        gm = GM(Path(folder, "flipped.affray"))
        sound = campaign(gm)
        truth = {line: _outcome(gm, line) for line in ("verify", *_READINGS, "stats")}
        assert not any(status for status, _ in truth.values()), truth
        offsets = structure(sound) if aimed else range(len(sound))
        for number, drawn in enumerate(random.sample(range(8 * len(offsets)), flips)):
            bit = 8 * offsets[drawn // 8] + drawn % 8
            Path(f"{gm.path}-journal").unlink(missing_ok=True)
            gm.path.write_bytes(flipped(sound, bit))
            found = {}
            for line in ("verify", *_READINGS, *["stats"] * (number % _STATS_EVERY == 0), "hurt Brom 1"):
                try:
                    found[line] = _outcome(gm, line)
                except Exception as problem:
                    place = traceback.extract_tb(problem.__traceback__)[-1]
                    failures.append(f"bit {bit}: {line} raised {problem!r} in {place.name}")
            reported = found.get("verify", (0,))[0] != 0
            changed = [line for line in found if line in truth and found[line] != truth[line]]
            figures.update(["flips", "reported" if reported else "unreported" if changed else "changed_no_output"])
            if changed and not reported:
                failures.append(f"bit {bit}: verify passed, but {changed} changed")
            elif untrue := [line for line in changed if found[line][0] == 0]:
                failures.append(f"bit {bit}: {untrue} passed damage on as truth")
    return {"file_bytes": len(sound), **figures, "failures": failures}
