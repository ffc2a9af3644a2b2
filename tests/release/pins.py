"""What the released versions promised to programs, scripts and stored campaigns: 1.0.0 (commits e5e3bb4 and dec4236).

All the data in this folder is made up. It was recorded by running a release through these tests' own functions, and
never by later code: a failure here is a broken promise. A pin goes only with an entry in CHANGELOG.md.
The tests use only the command line and the `affray` package, so that the inside is free to change.

Prose, what differs from run to run, and whatever the players might one day be denied were replaced by placeholders.
To save room, a row of the rulebook is pinned only where it first appears.
"""

import json
from pathlib import Path

import pytest

HERE = Path(__file__).parent
GOLDEN = HERE / "golden"
PLACEHOLDERS = {"<any>": object, "<text>": str, "<list>": list, "<number>": int | float}
MORE = "<more>"
"""Ends a list that may grow, such as the weapons."""


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def breaches(now, then, where=""):
    """List each place where `now` does not hold `then`. A later release may add keys, and may change none."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            yield from breaches(now[key], value, f"{where}.{key}") if key in now else [f"{where}.{key} is gone"]
    elif isinstance(then, list) and isinstance(now, list) and then[-1:] == [MORE]:
        yield from (f"{where} has lost {old}" for old in then[:-1] if not any(holds(new, old) for new in now))
    elif isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        for index, old in enumerate(then):
            yield from breaches(now[index], old, f"{where}[{index}]")
    elif not _same(now, then):
        yield f"{where} was {then!r}, and is {now!r}"


def holds(now, then):
    return not any(breaches(now, then))


def _same(now, then):
    if isinstance(then, str) and then in PLACEHOLDERS:
        return isinstance(now, PLACEHOLDERS[then])
    if isinstance(now, bool) != isinstance(then, bool):  # Python takes True for 1, and JSON does not.
        return False
    return now == (pytest.approx(then) if isinstance(then, float) else then)
