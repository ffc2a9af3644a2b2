"""Runs a user's own SQL, which may read the views and do nothing else."""

import json
import math
import re
from concurrent.futures import ThreadPoolExecutor, wait
from decimal import Decimal
from typing import Any, NamedTuple

import duckdb

from analytics.warehouse.loading import fetch, literal
from ledger.kernel.refusal import Refusal
from ledger.model.words import listed
from ledger.text.tables import Table

MEMORY = "1GB"
MOST_CHARACTERS = 20_000_000

# Python has no such values, or needs another package for them; DuckDB's own spelling is exact.
_AS_TEXT = re.compile(r"\b(?:TIME\w*|DATE|INTERVAL|BLOB|UUID|BIT|VARINT|BIGNUM)\b")


class QueryResult(NamedTuple):
    """The rows that a query gave, and whether they were cut short."""

    values: Table
    """Each cell is something that JSON can hold."""
    cut: bool

    def flat(self) -> Table:
        """Return the rows with lists and structs turned into JSON text."""
        rows = [
            [json.dumps(cell, ensure_ascii=False) if isinstance(cell, list | dict) else cell for cell in row]
            for row in self.values.rows
        ]
        return Table(self.values.columns, rows)


def views(db: duckdb.DuckDBPyConnection) -> dict[str, str]:
    """Return the name of each public view, with a description of what it holds."""
    found = fetch(
        db, "SELECT view_name, comment FROM duckdb_views() WHERE NOT internal AND schema_name = 'main' ORDER BY 1"
    )
    return {row[0]: row[1] for row in found.rows}


def ask(db: duckdb.DuckDBPyConnection, query: str, most_rows: int) -> QueryResult:
    """Run the query and return its rows. This locks the connection for good, so it can be called only once."""
    hint = f"The views are {listed(list(views(db)))}; `DESCRIBE attacks` lists one's columns."
    # Before the query is even parsed, since parsing a PRAGMA can open a file.
    db.execute(
        f"SET memory_limit = '{MEMORY}'; SET enable_progress_bar = false; SET python_enable_replacements = false"
    )
    db.execute("SET enable_external_access = false; SET lock_configuration = true")
    try:
        return _interruptibly(db, _one_select(db, query, hint), most_rows)
    except (duckdb.OutOfMemoryException, MemoryError):
        raise Refusal(f"The query needs more than {MEMORY} of memory.", "Narrow it with WHERE or LIMIT.") from None
    except duckdb.PermissionException:
        raise Refusal("A query cannot use files or extensions.", hint) from None
    except duckdb.Error as problem:
        # The rest quotes the query as it was wrapped, advises loading an extension, or suggests a system table.
        raise Refusal(
            re.split(r'\n\s*\n|\nLINE |\nDid you mean "(?:pg|duckdb|sqlite)_', str(problem).strip())[0], hint
        ) from None


def _interruptibly(db: duckdb.DuckDBPyConnection, query: str, most_rows: int) -> QueryResult:
    """Run the query on a thread of its own, since Ctrl-C does not always stop DuckDB on the main one."""
    with ThreadPoolExecutor(1) as pool:
        # The thread is started first, or a Ctrl-C meanwhile would leave the query running.
        pool.submit(int).result()
        work = pool.submit(_answer, db, query, most_rows)
        try:
            while not work.done():
                wait([work], 0.1)
        finally:
            # Again and again, since each new statement forgets an earlier interrupt.
            while not work.done():
                db.interrupt()
                wait([work], 0.05)
    return work.result()


def _one_select(db: duckdb.DuckDBPyConnection, query: str, hint: str) -> str:
    """Return the query's one statement, or refuse if it is not a single SELECT."""
    statements = db.extract_statements(query)
    if not statements:
        raise Refusal("The query is empty.", hint)
    if any(statement.type != duckdb.StatementType.SELECT for statement in statements):
        # DuckDB makes a type for a PIVOT that does not list its values.
        pivot = "A PIVOT must list its values with IN. " if "pivot" in query.lower() else ""
        raise Refusal("`sql` only reads: it takes SELECT, FROM, WITH, DESCRIBE, SHOW or SUMMARIZE.", pivot + hint)
    if len(statements) > 1:
        raise Refusal(f"That is {len(statements)} statements, and `sql` takes one.", "Ask them one at a time.")
    return statements[0].query or query


def _answer(db: duckdb.DuckDBPyConnection, query: str, most_rows: int) -> QueryResult:
    source = f"FROM query({literal(query)})"
    described = fetch(db, f"DESCRIBE {source}").rows
    cells = (f"#{at}{'::VARCHAR' if _AS_TEXT.search(row[1]) else ''}" for at, row in enumerate(described, 1))
    db.execute(f"SELECT {', '.join(cells)} {source} LIMIT {most_rows + 1}")
    table = Table([row[0] for row in described], rows := list[list[Any]]())
    size = 0
    while row := db.fetchone():
        size += len(str(row))
        if len(rows) == most_rows:
            return QueryResult(table, cut=True)
        if size > MOST_CHARACTERS:
            raise Refusal(f"The answer is over {MOST_CHARACTERS:,} characters.", "Narrow it, or use `export`.")
        rows.append([_plain(cell) for cell in row])
    return QueryResult(table, cut=False)


def _plain(value: object) -> Any:
    """Convert a cell to something that JSON can hold."""
    match value:
        case float() if not math.isfinite(value):
            return json.dumps(value)
        case None | bool() | int() | float() | str():
            return value
        case Decimal():
            return float(value) if Decimal(repr(float(value))) == value else str(value)
        case list() | tuple():
            return [_plain(each) for each in value]
        case dict():
            return {str(key): _plain(each) for key, each in value.items()}
    return str(value)
