"""Tests that what is written is flushed right through to the disk."""

import os
import sys
from contextlib import closing
from pathlib import Path
from unittest import mock

import pytest

from ledger.store import files


def test_sqlite_is_told_to_flush_right_through_to_the_disk(duel):
    with closing(duel.open()) as campaign, campaign.writing():
        assert [campaign.log.database.run(f"PRAGMA {name}") for name in ("fullfsync", "synchronous")] == [
            [(1,)],
            [(3,)],
        ]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no fcntl")
def test_a_new_file_and_its_folder_are_flushed_in_full_where_the_system_can(monkeypatch):
    flushed = []
    macos = mock.Mock(F_FULLFSYNC=51, fcntl=lambda descriptor, how: flushed.append((os.fstat(descriptor).st_ino, how)))
    monkeypatch.setattr(files, "fcntl", macos)
    with files.whole_file(Path("new.txt")) as draft:
        draft.write_text("hi")
    assert flushed == [(Path("new.txt").stat().st_ino, 51), (Path().stat().st_ino, 51)]
