"""The receipts that phones keep, and whether the log still holds one."""

from collections.abc import Iterable
from secrets import compare_digest
from typing import NamedTuple

from ledger.app.app import App
from ledger.kernel.refusal import Refusal
from ledger.queries.audience.view import View
from ledger.store.receipts import ActionReceipt

LONGEST_RECEIPT = 40


class Receipts(NamedTuple):
    """The receipts on the players' page."""

    first: str
    """That of the action which began the campaign. It tells one campaign from another, whatever their names."""
    latest: str


def receipts_for(view: View, news: Iterable[int]) -> Receipts:
    """Return the receipts that go with the actions in the players' news, so that no secret action changes them."""
    return Receipts(str(view.action_receipt(1)), str(view.action_receipt(max(news, default=1))))


def holds(app: App, text: str) -> bool:
    """Return True if the log holds a phone's receipt. A wrong one gets False whether or not its action exists."""
    receipt = ActionReceipt.find(text) if len(text) <= LONGEST_RECEIPT else None
    if receipt is None:
        raise Refusal("That is not a phone's receipt.", "One looks like A41-3fa91-07c2e-b5d10-9e44a.")
    view = app.view(players=True)
    return receipt.action <= view.last_action and compare_digest(str(view.action_receipt(receipt.action)), str(receipt))
