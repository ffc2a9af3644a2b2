"""`balance`: judges the rules over a fixed field of duels."""

from contextlib import nullcontext

from analytics.balance.field import wording
from analytics.balance.field.study import study
from ledger.app.context import Context
from ledger.app.result import Result, tabled
from ledger.app.use_cases import outputs
from ledger.grammar.requests.balance import Balance
from ledger.store.outputs import output_file


def balance(context: Context, request: Balance) -> Result:
    output, rules = request.output, context.campaign.state().rules
    outputs.check_is_a_page(output, "End it in .html. For a table, use --format.")
    # The file comes first, so that a wrong folder is not found out after a minute's work.
    with output_file(output, [context.campaign.log.path]) if output else nullcontext() as page:
        found = study(rules, request.changes, request.sweep, context.watch)
        if page:
            from analytics.balance.field.page import html

            page.draft.write_text(html(found), encoding="utf-8")
    notes = [*(found.warnings if request.form == "csv" else ()), *([f"Wrote {output}."] if output else ())]
    data = found.document() | {"file": output and str(output)}
    result = tabled(request.form, data, wording.data(found), wording.pages(found), notes)
    return outputs.written(result, page.kept, as_note=True) if page else result
