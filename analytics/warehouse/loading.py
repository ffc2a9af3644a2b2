"""Loads a view of the history into an in-memory DuckDB, behind the views in sql/."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import Any, Literal, NamedTuple

import duckdb

from analytics.warehouse import cache, rows
from ledger.kernel.faults import of_system
from ledger.kernel.records import Head
from ledger.kernel.snapshots import Snapshot
from ledger.model.state import State
from ledger.queries.audience.view import View
from ledger.text.tables import Table

WORTH_KEEPING = 5_000
"""The cache is written only when this many events had to be read from the log, so a small campaign has none."""

# DuckDB would otherwise go to the network for extensions, and game tables are often offline.
_OFFLINE: dict[str, Any] = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}
_LOOKED_BACK_AT = {"sheets", "effects", "magic"}


class Scope(NamedTuple):
    """The part of the history that a figure is about."""

    sessions: range | None = None

    def parameters(self) -> dict[str, Any]:
        sessions = self.sessions or range(2**30)
        return {"first": sessions.start, "last": sessions.stop - 1}


def sql(module: str, name: str) -> str:
    """Read a query from the folder sql/ beside a module's file."""
    return (Path(module).with_name("sql") / f"{name}.sql").read_text(encoding="utf-8")


def literal(text: str) -> str:
    """Quote the text as an SQL string."""
    return "'" + text.replace("'", "''") + "'"


def fetch(db: duckdb.DuckDBPyConnection, query: str, parameters: dict[str, Any] | None = None) -> Table:
    result = db.execute(query, parameters)
    return Table([column[0] for column in result.description or ()], result.fetchall())


def connect(view: View) -> duckdb.DuckDBPyConnection:
    """Return a connection that holds every row in memory, so that it can outlive the files that it was loaded from."""
    with _folder() as folder:
        return _load(view, folder, dice=True, kept_as="TABLE")


@contextmanager
def warehouse(view: View, dice: bool = True) -> Iterator[duckdb.DuckDBPyConnection]:
    """Open a short-lived connection, which reads only the cached columns that a query needs.

    With `dice` False it loads sooner, but the `dice` view may lack rows.
    """
    try:
        with _folder() as folder, closing(_load(view, folder, dice, kept_as="VIEW")) as db:
            yield db
    except RuntimeError as problem:
        # DuckDB swallows a Ctrl-C, and leaves no other trace of it.
        if str(problem) == "Query interrupted":
            raise KeyboardInterrupt from None
        raise


@contextmanager
def _folder() -> Iterator[Path]:
    try:
        with TemporaryDirectory(prefix="affray-") as folder:
            yield Path(folder)
    except OSError as problem:
        raise of_system(problem, Path(problem.filename or gettempdir())) from None


def _load(view: View, folder: Path, dice: bool, kept_as: Literal["TABLE", "VIEW"]) -> duckdb.DuckDBPyConnection:
    """Load the tables from the cache as far as it is still valid, and the rest from the log."""
    db = duckdb.connect(config=_OFFLINE | {"temp_directory": ""})
    campaign, head = view.source() or (None, Head())
    kept = cache.unpack(campaign, folder) if campaign else None
    start = view.unchanged_since(kept) if kept else None
    renewing = head.seq - (start.head.seq if start else 0) >= WORTH_KEEPING
    files = {file.stem: literal(file.as_posix()) for file in folder.glob("*.parquet")} if start else {}
    last = _last_position(db, files["actions"], start) if start else 0

    def put_kept_in_front(tables: Iterable[str]) -> None:
        for table in tables:
            earlier = f"FROM read_parquet({files[table]}) WHERE position <= {last}"
            db.execute(f"ALTER TABLE raw.{table} RENAME TO new_{table}")
            db.execute(f"CREATE {kept_as} raw.{table} AS {earlier} UNION ALL FROM raw.new_{table}")

    rows.write(view, folder, dice or renewing, start, last + 1)
    db.execute(f"SET VARIABLE folder = {literal(folder.as_posix())}")
    db.execute(sql(__file__, "load"))
    put_kept_in_front(files.keys() & _LOOKED_BACK_AT)
    db.execute(sql(__file__, "placing"))
    put_kept_in_front(files.keys() - _LOOKED_BACK_AT)
    if campaign and renewing:
        _keep(db, campaign, head, folder / "renewed")
    # A user's query may open no file, but the views stand on these copies.
    db.execute(f"RESET VARIABLE folder; SET allowed_paths = [{', '.join(files.values())}]")
    db.execute(f"CREATE MACRO present.for_players() AS {view.for_players}")
    db.execute(sql(__file__, "views"))
    return db


def _last_position(db: duckdb.DuckDBPyConnection, actions: str, start: Snapshot[State]) -> int:
    """Return the position of the last cached action that comes before the snapshot."""
    query = f"SELECT count(*) FROM read_parquet({actions}) WHERE done_by <= {start.head.action}"
    return int(fetch(db, query).rows[0][0])


def _keep(db: duckdb.DuckDBPyConnection, campaign: Path, head: Head, folder: Path) -> None:
    """Write the raw tables to the cache. A failure is ignored, since it only costs time."""
    names = "SELECT table_name FROM information_schema.tables WHERE table_schema = 'raw' AND table_name NOT LIKE 'new%'"
    with suppress(OSError, duckdb.IOException):
        folder.mkdir()
        for (table,) in fetch(db, names).rows:
            db.execute(f"COPY (FROM raw.{table}) TO {literal(str(folder / f'{table}.parquet'))}")
        cache.pack(campaign, folder, head)
