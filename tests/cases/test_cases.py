"""The worked cases: scripts in the command language, with four kinds of marked comment.

#= PATH VALUE   the last JSON has VALUE at that dotted path
#: NAME PATH    remember that part of it as $NAME
#> COMMAND      an ordinary command
#! COMMAND      must be refused and record nothing; after " => " comes a word of the message
"""

import json
from fractions import Fraction
from functools import reduce
from pathlib import Path
from string import Template

import pytest

CASES = sorted(Path(__file__).parent.glob("*/*.txt"))


def at(document, path):
    def step(node, key):
        return node[key] if isinstance(node, dict) else len(node) if key == "length" else node[int(key)]

    return reduce(step, path.split("."), document)


def expected(text):
    for read in (lambda: pytest.approx(float(Fraction(text)), abs=1e-4), lambda: json.loads(text)):
        try:
            return read()
        except ValueError:
            continue
    return text


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.parent.name}/{case.stem}")
def test_case_holds(case, gm):
    last, kept, checks = None, {}, 0
    for raw in case.read_text(encoding="utf-8").splitlines():
        line = Template(raw).substitute(kept)
        mark, rest = line[:2], line[2:].strip()
        if mark == "#=":
            path, value = rest.split(None, 1)
            assert at(last, path) == expected(value), line
        elif mark == "#:":
            name, path = rest.split()
            kept[name] = at(last, path)
        elif mark == "#!":
            command, _, word = rest.partition(" => ")
            message = gm.refused(command)
            assert word.lower() in message.lower() and "No such" not in message, line
        elif mark == "#>" or line[:1] not in ("", "#"):
            last = gm.json(line.removeprefix("#>"))
        checks += mark in ("#=", "#!")
    assert checks
