"""`explain`, in the terminal or as a page to send to a player."""

from analytics.report.pages.rendering import render
from ledger.app.context import Context
from ledger.app.result import Result
from ledger.app.use_cases import outputs
from ledger.grammar.requests.queries import Explain
from ledger.kernel.refusal import Refusal
from ledger.queries.audience.view import View
from ledger.queries.explanation import page as explanation
from ledger.queries.explanation.page import Explanation


def explain(context: Context, request: Explain) -> Result:
    output = request.output
    if request.gm and request.players:
        raise Refusal("--gm and --players do not go together.", "Keep one.")
    outputs.check_is_a_page(output)
    with context.viewing("Replaying", not request.gm if output else request.players) as view:
        explained = explanation.explain(view, request.action)
        if not output:
            return Result(explained.document(), explained.lines())
        data = explained.document() | {"file": str(output), "receipt": str(view.receipt())}
        return outputs.page(_page(view, explained, request.gm), output, data, request.gm, context.campaign.log.path)


def players_page(context: Context, action: int) -> str:
    """Return the HTML page that explains an action to the players."""
    view = context.view(players=True)
    return _page(view, explanation.explain(view, action), for_gm=False)


def _page(view: View, explained: Explanation, for_gm: bool) -> str:
    """Render an explanation as HTML. Its receipt is of the whole log, and so covers any amendment."""
    return render("ruling.html", why=explained, campaign=view.now().name, receipt=str(view.receipt()), for_gm=for_gm)
