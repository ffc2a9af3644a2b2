"""Runs the durability proofs at a small size, and tests the faults that they found."""

import os
import sqlite3
from contextlib import closing

import pytest

from tests.durability import bit_flips, caches, kills, served_kills, sql_faults, writers
from tests.support.forgery import query
from tests.support.sizes import only_in_proofs, sized

forks = pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork here")
# Other tests leave DuckDB's idle threads behind, and the children never use DuckDB.
pytestmark = pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork:DeprecationWarning")


@forks
def test_a_killed_writer_loses_nothing_acknowledged_and_leaves_nothing_in_part():
    figures = kills.prove(sized(5, 10), seed=1)
    assert figures["failures"] == []
    assert figures["acknowledged"]


@only_in_proofs
def test_a_killed_server_loses_nothing_acknowledged_and_records_nothing_twice():
    figures = served_kills.prove(2, seed=1)
    assert figures["failures"] == []
    assert figures["acknowledged"] and figures["cut_off"]


@pytest.mark.parametrize("operation", sized(["append", "import", "migration"], sql_faults.OPERATIONS))
def test_a_fault_at_any_statement_leaves_the_old_state_or_the_new(operation):
    figures = sql_faults.prove(1, seed=1, operations=[operation])
    assert figures["failures"] == []
    assert figures["refused"]


def test_writers_take_turns():
    figures = writers.prove(8, 6, seed=1)
    assert figures["failures"] == []
    assert figures["acknowledged"] == figures["audited"] == 48


@pytest.mark.parametrize("aimed", [False, True])
def test_a_flipped_bit_is_reported_or_changes_nothing(aimed):
    flips = sized(4, 8)
    figures = bit_flips.prove(flips, seed=1, aimed=aimed)
    assert figures["failures"] == []
    assert figures["flips"] == flips


def test_a_harmed_cache_changes_no_answer():
    assert caches.prove(2, seed=1) == {"flipped": 1, "cut_short": 1, "drafts_left": 0, "failures": []}


def test_nothing_is_written_once_sqlite_has_rolled_back_by_itself(duel):
    """A fault in reading snapshots is passed over, since they are only a cache."""
    with sql_faults.failing() as statements:
        duel("hurt orc 1")
    at = next(at for at, statement in enumerate(statements) if "FROM snapshots" in statement)
    with sql_faults.failing(at, "SQLITE_CORRUPT", "rolled back"):
        assert "malformed" in duel.refused("hurt orc 1")


@pytest.mark.parametrize(
    ("index", "hidden", "action"),
    [
        ("events_corrected", "action = 10", 4),
        ("events_corrected", "action = 7", 6),
        ("events_declared", "action = 4 AND version = 1", 4),
        ("events_declared", "action = 4 AND version = 2", 4),
    ],
)
def test_an_entry_lost_from_an_index_is_not_explained_as_truth(gm, index, hidden, action):
    bit_flips.campaign(gm)
    ((sql,),) = query(gm.path, "SELECT sql FROM sqlite_master WHERE name = ?", index)
    with closing(sqlite3.connect(gm.path)) as db, db:
        db.executescript(f"DROP INDEX {index}; {sql} AND NOT ({hidden}); PRAGMA writable_schema = ON")
        db.execute("UPDATE sqlite_master SET sql = ? WHERE name = ?", (sql, index))
    assert "damaged" in gm.refused(f"explain {action}")
    assert gm.call("verify").status == 1
