"""Keeps the raw tables as last loaded, in Parquet files. DuckDB sees only copies, so no query can reach the cache."""

from pathlib import Path
from zipfile import ZipFile

from ledger.game.domain import REDUCER_VERSION
from ledger.kernel.records import Head
from ledger.store.caches import Cache

LOADER_VERSION = 5
"""Raise it when loading would give other raw tables for the same log."""


def beside(campaign: Path) -> Cache:
    """Return the cache that belongs to this campaign file."""
    return Cache(campaign, f"{LOADER_VERSION}/{REDUCER_VERSION}")


def unpack(campaign: Path, folder: Path) -> Head | None:
    """Copy the cached tables into the folder. Return the head at which they were loaded, or None if there are none."""
    kept = beside(campaign).read(lambda packed: packed.extractall(folder))
    return kept[0] if kept else None


def pack(campaign: Path, folder: Path, head: Head) -> None:
    """Store the folder's tables as the campaign's cache."""

    def add_tables(packed: ZipFile) -> None:
        for table in folder.glob("*.parquet"):
            packed.write(table, table.name)

    beside(campaign).write(head, add_tables)
