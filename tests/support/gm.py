"""A GM at the real command line, on a real campaign file. It runs in this process, to be quick."""

import io
import json
import os
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from ledger.app.campaign import Campaign
from ledger.cli.main import run
from ledger.readers.words.splitting import words

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "campaign.txt"
AFFRAY = [sys.executable, "-m", "ledger.cli.main"]
# Without bytecode, each process that a test starts would spend most of its time compiling.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONIOENCODING"} | {
    "PYTHONPATH": str(ROOT)
}


class Result(NamedTuple):
    status: int
    out: str
    err: str


def call(arguments, stdin=b""):
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err), mock.patch("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin))):
        status = run([str(each) for each in arguments])
    return Result(status, out.getvalue(), err.getvalue())


class GM:
    def __init__(self, path):
        self.path = Path(path)

    def call(self, line, stdin=b""):
        return call(["-c", self.path, *(words(line) if isinstance(line, str) else line)], stdin)

    def __call__(self, line):
        """Run a command that must succeed, and return what it prints."""
        result = self.call(line)
        assert result.status == 0, result.err or result.out
        return result.out

    def json(self, line, status=0):
        result = self.call(["--json", *(words(line) if isinstance(line, str) else line)])
        assert result.status == status, result.err or result.out
        return json.loads(result.out)

    def play(self, script, seed=1):
        """Run a script, and return each line's JSON."""
        result = self.call(f"--json --seed {seed} run -", script.encode())
        assert result.status == 0, result.err
        return [json.loads(line) for line in result.out.splitlines()]

    def refused(self, line, stdin=b""):
        """Run a command that must be refused and leave the file as it was, and return its message."""
        before = self.path.read_bytes() if self.path.is_file() else None
        result = self.call(line, stdin)
        assert result.status in (1, 2), result.out
        assert result.err.startswith("Error: ")
        assert not result.out
        assert before == (self.path.read_bytes() if self.path.is_file() else None)
        return result.err

    def status(self, name):
        return self.json(["status", name])

    def open(self):
        return Campaign.open(self.path)
