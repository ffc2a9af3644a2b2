"""What the warehouse's views answer: `stats`, `sql` and the export of a table."""

from analytics.statistics import frequencies, frequency_tables
from analytics.statistics.groupings import GROUPINGS
from analytics.warehouse import exports
from analytics.warehouse.loading import Scope, warehouse
from analytics.warehouse.queries import ask
from ledger.app.context import Context
from ledger.app.result import Result, plain, tabled
from ledger.app.use_cases import outputs
from ledger.grammar.requests.backups import Export
from ledger.grammar.requests.statistics import Sql, Stats
from ledger.model.words import counted, singular
from ledger.readers.words.matching import pick_word
from ledger.store.outputs import output_file


def stats(context: Context, request: Stats) -> Result:
    words = (request.per or "").replace(",", " ").split()
    groups = list(dict.fromkeys(pick_word(singular(word), GROUPINGS, "grouping") for word in words))
    with context.viewing("Counting", request.players) as view, warehouse(view, dice=False) as db:
        (whole,) = frequencies.count(db, Scope(request.sessions))
        parts = frequencies.count(db, Scope(request.sessions), groups) if groups else []
        whole, *parts = (frequencies.for_audience(each, view) for each in (whole, *parts))
    return tabled(
        request.form,
        whole.document() | ({"groups": [part.document() for part in parts]} if groups else {}),
        frequency_tables.data(groups, parts if groups else [whole]),
        frequency_tables.pages(groups, parts, whole),
    )


def sql(context: Context, request: Sql) -> Result:
    with context.viewing("Loading") as view, warehouse(view) as db:
        answer = ask(db, request.query, request.limit)
    cut = f"Stopped after {counted(request.limit, 'row')}. Raise --limit, or `export` a whole view."
    data = {"columns": answer.values.columns, "rows": answer.values.records(), "truncated": answer.cut}
    return tabled(request.form, data, answer.flat(), notes=[cut] if answer.cut else [])


def export(context: Context, request: Export) -> Result:
    with context.viewing("Exporting") as view, warehouse(view) as db:
        named = exports.named_view(db, request.path, request.view)
        name = named or exports.DEFAULT_VIEW
        with output_file(request.path, [context.campaign.log.path]) as output:
            rows = exports.write(db, name, request.path.suffix, output.draft)
    result = Result(
        {"file": str(request.path), "view": name, "rows": rows},
        plain(f"Wrote {counted(rows, 'row')} of {name} to {request.path}."),
        [] if named else ['--view chooses another table; `sql "SHOW TABLES"` lists them.'],
    )
    return outputs.written(result, output.kept)
