"""Lines as they were typed at the release, with what it answered. See pins.py: they are never recorded again.

In scripts/, each `$ line` is followed by its JSON, and by its exit status unless that was 0. The `add` lines have
taken the upgrade step in CHANGELOG.md: --no-book, --xp 0 and --earned 0.
"""

import json
import shutil
from typing import NamedTuple

import pytest

from tests.release.pins import GOLDEN, HERE, breaches


class Step(NamedTuple):
    line: str
    documents: list
    status: int = 0


def steps_of(name):
    steps = []
    for text in (HERE / "scripts" / f"{name}.txt").read_text(encoding="utf-8").splitlines():
        if text.startswith("$ "):
            steps.append(Step(text[2:], []))
        elif text.startswith("{"):
            steps[-1].documents.append(json.loads(text))
        elif text.startswith("exit "):
            steps[-1] = steps[-1]._replace(status=int(text[5:]))
    assert steps
    return steps


def answers(gm, name):
    """Pair each step of the script with what its line gives now."""
    shutil.copytree(HERE / "files", ".", dirs_exist_ok=True)
    if name == "looks":
        shutil.copy(GOLDEN / "secrets.affray", gm.path)
    for step in steps_of(name):
        if step.line.startswith("init"):
            gm.path.unlink(missing_ok=True)
        yield step, gm.call(f"--json {step.line}")


@pytest.mark.parametrize("name", ["house", "presets", "olde", "seeded", "looks"])
def test_each_line_gives_what_it_gave(gm, name):
    for step, result in answers(gm, name):
        assert result.status == step.status, f"{step.line}\n{result.err}"
        if step.documents:
            documents = [json.loads(line) for line in result.out.splitlines()]
            assert list(breaches(documents, step.documents)) == [], step.line


def test_the_lines_mean_the_same_as_one_script(gm):
    shutil.copytree(HERE / "files", ".", dirs_exist_ok=True)
    steps = [step for step in steps_of("house") if step.status == 0]
    for step, document in zip(steps, gm.play("\n".join(step.line for step in steps)), strict=True):
        assert list(breaches([document], step.documents)) == [], step.line
