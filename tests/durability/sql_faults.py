"""Injects a fault at each SQL statement of each way of writing."""

import shutil
import sqlite3
from collections import Counter
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from sqlalchemy import Engine, event

from tests.durability.kills import timeless
from tests.durability.plays import CAST, delve, snapshots_every
from tests.support.forgery import query
from tests.support.gm import GM

OPERATIONS = ("append", "script", "amend", "import", "migration")
COMMANDS = ("book", "plan", "explore", "meet", "cast", "give", "award", "level")
"""Each of these is appended too, but has events of its own."""
ERRORS = {
    "SQLITE_IOERR_WRITE": "disk I/O error",
    "SQLITE_FULL": "database or disk is full",
    "SQLITE_CORRUPT": "database disk image is malformed",
}
# After some errors SQLite rolls the transaction back unasked. A lasting fault fails every later statement too.
MANNERS = ("once", "rolled back", "lasting")


@contextmanager
def failing(at=None, error=None, manner=None):
    """Make one statement fail inside the block, and yield the statements that were tried."""
    tried = []

    def strike(connection, cursor, statement, *_):
        tried.append(statement)
        if at is not None and (len(tried) - 1 == at or (manner == "lasting" and len(tried) > at)):
            if manner == "rolled back":
                cursor.connection.rollback()
            problem = sqlite3.OperationalError(ERRORS[error])
            problem.sqlite_errorname = error
            raise problem

    event.listen(Engine, "before_cursor_execute", strike)
    try:
        yield tried
    finally:
        event.remove(Engine, "before_cursor_execute", strike)


def _contents(path):
    """Return the file's contents without the snapshots, which are a cache: `status` shows whether they are right."""
    if not path.exists():
        return None
    schema = query(path, "SELECT name, sql FROM sqlite_master ORDER BY name")
    return timeless(path), schema, query(path, "SELECT * FROM alembic_version")


def _prepare(operation, folder):
    """Return the file to start from, if any, the command and its input."""
    gm = GM(folder / f"{operation}.affray")
    gm.play(CAST + "hurt orc 1d6\n" + "round\n" * (operation not in COMMANDS))
    if operation in COMMANDS:
        for line in delve(folder):
            if line.split()[0] == operation:
                query(gm.path, "DELETE FROM snapshots")
                return gm.path, f"--seed 1 {line}", b""
            gm(f"--seed 1 {line}")
    match operation:
        case "append":
            return gm.path, "--seed 1 hurt orc 1d6", b""
        case "script":
            return gm.path, "--seed 1 run -", b"hurt orc 1d6\nundo\nheal orc 1d4\n"
        case "amend":
            return gm.path, "amend 4 --yes -- hurt orc 3", b""
        case "import":
            gm(["export", "-o", folder / "log.jsonl"])
            return None, ["import", folder / "log.jsonl"], b""
    query(gm.path, "DROP TABLE snapshots")
    query(gm.path, "UPDATE alembic_version SET version_num = '0001'")
    return gm.path, "status", b""


def _lay_out(gm, start):
    shutil.rmtree(gm.path.parent, ignore_errors=True)
    gm.path.parent.mkdir()
    if start:
        shutil.copy(start, gm.path)


def _fault_in(gm, result, old, new, status):
    """Return what is wrong with the outcome, if anything."""
    found = _contents(gm.path)
    if result.status == 0 and found != new:
        return "it reported success, but the new state is not there"
    if result.status and not (result.status == 1 and result.err.startswith("Error: ")):
        return f"an unclear refusal: {result}"
    if found not in (old, new):
        return "neither the old state nor the new"
    # A file is upgraded before the command begins, and stays so if the command then fails.
    if result.status and (result.out or (found and found[0] != (old and old[0]))):
        return f"it was refused, but recorded or printed something: {result}"
    if litter := [path.name for path in gm.path.parent.rglob("*") if path.name.endswith(("-draft", "-journal"))]:
        return f"it left {litter}"
    if found and (gm.call("verify").status or gm.call("status").out != status[found == new]):
        return "the file does not verify, or shows another state"
    return None


def prove(variants, seed, operations=OPERATIONS + COMMANDS):
    """Fail each statement in `variants` of the nine combinations of an error and a manner."""
    random, figures, failures = Random(seed), Counter(), []
    with TemporaryDirectory() as name, snapshots_every(2):
        gm = GM(Path(name, "table", "played.affray"))
        for operation in operations:
            start, line, stdin = _prepare(operation, Path(name))
            _lay_out(gm, start)
            old, before = _contents(gm.path), gm.call("status").out
            _lay_out(gm, start)
            with failing() as statements:
                assert gm.call(line, stdin).status == 0
            new, status = _contents(gm.path), (before, gm("status"))
            assert new != old
            assert operation == "migration" or any("INSERT INTO snapshots" in each for each in statements)
            figures[f"statements_of_{operation}"] = len(statements)
            for at, statement in enumerate(statements):
                for error, manner in random.sample(list(product(ERRORS, MANNERS)), variants):
                    _lay_out(gm, start)
                    try:
                        with failing(at, error, manner) as tried:
                            result = gm.call(line, stdin)
                    except Exception as problem:
                        wrong = f"a traceback: {problem!r}"
                    else:
                        assert len(tried) > at
                        figures["refused" if result.status else "carried_on"] += 1
                        wrong = _fault_in(gm, result, old, new, status)
                    figures["faults"] += 1
                    if wrong:
                        failures.append(f"{operation}, {error} {manner} at {at}, {statement[:40]!r}: {wrong}")
    return {**figures, "failures": failures}
