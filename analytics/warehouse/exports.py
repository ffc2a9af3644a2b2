"""Writes one SQL view to a file, for other tools."""

import csv
import re
import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from analytics.warehouse.loading import literal
from analytics.warehouse.queries import views
from ledger.kernel.faults import of_system
from ledger.readers.words.matching import pick_word
from ledger.text.tables import spreadsheet_safe

DEFAULT_VIEW = "attacks"


def named_view(db: duckdb.DuckDBPyConnection, path: Path, asked: str | None) -> str | None:
    """Return the view that was asked for, or else the first word of the file's name that is a view, or None."""
    known = views(db)
    if asked is not None:
        return pick_word(asked, known, "view")
    return next((word for word in re.findall("[a-z]+", path.stem.lower()) if word in known), None)


def write(db: duckdb.DuckDBPyConnection, view: str, suffix: str, draft: Path) -> int:
    """Write the view in the format that the suffix names, and return the number of rows."""
    return _WRITERS[suffix.lower()](db, view, draft)


def _csv(db: duckdb.DuckDBPyConnection, view: str, draft: Path) -> int:
    result, count = db.execute(f"FROM {view}"), 0
    # Without the byte-order mark, Excel reads the file in the local code page.
    with draft.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(column[0] for column in result.description or ())
        while rows := result.fetchmany(10_000):
            writer.writerows(map(spreadsheet_safe, row) for row in rows)
            count += len(rows)
    return count


def _parquet(db: duckdb.DuckDBPyConnection, view: str, draft: Path) -> int:
    # DuckDB reads meanings into a path, and takes none that is not UTF-8, so it never sees the user's.
    with TemporaryDirectory(prefix="affray-") as folder:
        made = Path(folder, "view.parquet")
        try:
            ((count,),) = db.execute(f"COPY (FROM {view}) TO {literal(str(made))} (FORMAT parquet)").fetchall()
        except duckdb.IOException as problem:
            raise of_system(OSError(str(problem).rpartition(": ")[2]), made) from None
        shutil.copyfile(made, draft)
    return int(count)


_WRITERS: dict[str, Callable[[duckdb.DuckDBPyConnection, str, Path], int]] = {".csv": _csv, ".parquet": _parquet}
