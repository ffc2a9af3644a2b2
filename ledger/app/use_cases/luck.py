"""`luck`: who rolled well. It is kept apart from the other statistics, since it alone needs SciPy."""

from analytics.statistics import luck_tables
from analytics.statistics.luck import EVERYONE, find, measure
from analytics.warehouse.loading import Scope, warehouse
from ledger.app.context import Context
from ledger.app.result import Result, tabled
from ledger.grammar.requests.statistics import Luck


def luck(context: Context, request: Luck) -> Result:
    with context.viewing("Counting", request.players) as view, warehouse(view) as db:
        found = measure(db, Scope(request.sessions), EVERYONE if request.who is None else find(db, request.who))
    return tabled(
        request.form, found.document() | {"unknown": found.unknown}, luck_tables.data(found), luck_tables.pages(found)
    )
