"""The worked cases: scripts in the command language, with marked comments.

## TITLE               begins a case; the lines above the first title open every case in the file
#@ FILE: TEXT          add a line to a file
#= PATH VALUE          the last JSON has VALUE at that dotted path
#: NAME PATH           remember that part of it as $NAME
#> COMMAND             an ordinary command
#! COMMAND             must be refused and record nothing; after " => " comes a word of the message
#+ COMMAND => A | B    what it prints holds both, in any letter case
#- COMMAND => A | B    it holds neither
"""

import json
from fractions import Fraction
from functools import reduce
from pathlib import Path
from string import Template

import pytest

pytestmark = pytest.mark.usefixtures("shared_warehouse")


def cases():
    for file in sorted(Path(__file__).parent.glob("*/*.txt")):
        opening, *titled = f"\n{file.read_text(encoding='utf-8')}".split("\n## ")
        for part in titled or [""]:
            title, _, lines = part.partition("\n")
            yield pytest.param(f"{opening}\n{lines}", id=f"{file.parent.name}/{file.stem} {title}".strip())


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


@pytest.mark.parametrize("case", list(cases()))
def test_case_holds(case, gm):
    last, kept, checks = None, {}, 0
    for raw in case.splitlines():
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
        elif mark in ("#+", "#-"):
            command, _, phrases = rest.partition(" => ")
            result = gm.call(command)
            printed = " ".join(f"{result.out} {result.err}".lower().split())
            assert result.status == 0, printed
            for phrase in phrases.lower().split(" | "):
                assert (phrase in printed) == (mark == "#+"), f"{line}\n{result.out}"
        elif mark == "#@":
            name, _, text = raw[3:].partition(": ")
            with Path(name).open("a", encoding="utf-8") as file:
                print(text, file=file)
        elif mark == "#>" or line[:1] not in ("", "#"):
            last = gm.json(line.removeprefix("#>"))
        checks += mark in ("#=", "#!", "#+", "#-")
    assert checks
