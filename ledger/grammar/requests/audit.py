"""Declares `audit` and `verify`."""

from ledger.declaring.commands import Listed, command
from ledger.declaring.options import action_number, session_option, what_if_option
from ledger.declaring.parameters import argument, option


@command(
    "audit",
    "audit 7",
    "audit --set weight=heavier",
    listed=Listed("Disputes", "Decide it all again", "audit"),
    position=40,
    use_case="audit:audit",
    in_scripts=False,
)
@argument("action", type=action_number, required=False)
@session_option
@what_if_option
class Audit:
    """Decide each action again from its recorded dice, under the rules of its day, and list all differences.

    With --set, list the rulings that other rules would have changed, each in its own situation. It never rolls.
    """

    action: int | None
    sessions: range | None
    changes: tuple[str, ...]


@command(
    "verify",
    "verify --receipt 412-3fa91-07c2e-b5d10-9e44a",
    listed=Listed("Files", "Check the file", "verify"),
    position=30,
    use_case="audit:verify",
    in_scripts=False,
)
@option("--receipt", metavar="TEXT", help="From `session end` or a phone. It also shows a cut or rewritten log.")
class Verify:
    """Check the hash chain and the store. It names the first bad event, and what can still be trusted."""

    receipt: str | None
