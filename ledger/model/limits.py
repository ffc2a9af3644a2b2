"""Bounds on input, all far above real use, so that a slip of the finger cannot hang the table."""

from ledger.kernel.refusal import Refusal

LINE = 10_000
NAME = 80
NOTE = 5_000
DISPUTE = 300
DISPUTES_BY_ONE = 3
DISPUTES_OF_A_RULING = 10
COUNT = 500
CAST = 2_000
DICE = 1_000
SIDES = 10_000
NESTING = 20
FORMULA = 500
NUMBER = 1_000_000_000
ROUTINE = 50
WAIT = 100_000
TICKING_ROUNDS = 1_000
EXPLORING = 1_000
DAYS_OF_REST = 1_000
AMENDMENT_LINES = 200
HARMS = 5_000
RULES = 100
ABILITIES = 20
RULE_PARTS = 12
RULE_LENGTH = 3_000
RULE_CLAUSE = 400
RULE_NESTING = 6
RULE_USES = 20
RULE_NUMBER = 100_000
RULE_CHAIN = 45
RULES_SET_OFF = 2_000
SCRIPT_BYTES = 10_000_000
ROSTER_BYTES = 500_000
RULES_BYTES = 200_000
BOOK_BYTES = 500_000
BOOK_ENTRIES = 1_000
CASTER_LEVEL = 100
PREPARED = 100
TABLE_ROWS = 1_000
BOOK_LINES = 20_000
WORKBOOK_BYTES = 5_000_000
WORKBOOK_CELLS = 500_000
SHEETS = 50
REQUEST_BYTES = 100_000
UPLOAD_BYTES = 500_000
STREAMS = 64
SEAT_LINE = 400
SEAT_SENDS = 30
SEAT_REQUESTS = 10
SEAT_PROPOSALS = 4
PROPOSALS = 60
TABLETS = 10
TABLET_NAME = 40
EVENT_BYTES = 10_000_000


def at_most(limit: int, amount: int, what: str, hint: str = "Split it up, or check for a slip of the finger.") -> None:
    """Refuse if the amount is over the limit."""
    if amount > limit:
        raise Refusal(f"Too many {what}: the limit is {limit:,}.", hint)
