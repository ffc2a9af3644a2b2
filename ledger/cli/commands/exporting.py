"""`export`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from ledger.cli.reply import Reply, plain
from ledger.cli.verbs import verb
from ledger.model.refusal import Refusal
from ledger.model.words import counted

if TYPE_CHECKING:
    from ledger.cli.desk import Desk


@verb("export", "export -o rolls.parquet --view dice", in_scripts=False)
@click.option("-o", "--output", required=True, metavar="FILE", help="Its suffix says which format.")
@click.option("--view", metavar="NAME", help="One of `sql`'s views. By default the one in the file's name, or attacks.")
def export(desk: "Desk", output: str, view: str | None) -> Reply:
    """Write a table as .csv or .parquet, for a spreadsheet or another tool. Secrets are in it."""
    path = Path(output).expanduser()
    if path.suffix.lower() in (".csv", ".parquet"):
        return _table(desk, path, view)
    raise Refusal(
        f'The name "{output}" does not say which format to write.',
        "End it in .jsonl for the whole log, or in .csv or .parquet for one table.",
    )


def _table(desk: "Desk", path: Path, asked: str | None) -> Reply:
    from analytics import exports
    from analytics.warehouse import warehouse

    with desk.reading("Exporting") as history, warehouse(history) as db:
        named = exports.named_view(db, path, asked)
        view = named or exports.DEFAULT_VIEW
        rows = exports.write(db, view, path)
    return Reply(
        lambda: {"file": str(path), "view": view, "rows": rows},
        lambda: plain(f"Wrote {counted(rows, 'row')} of {view} to {path}."),
        [] if named else ['--view chooses another table; `sql "SHOW TABLES"` lists them.'],
    )
