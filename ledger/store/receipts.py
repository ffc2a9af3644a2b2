"""The receipt: a short form of the log's head, for the players to keep."""

import re
from typing import NamedTuple

from ledger.kernel.records import Head
from ledger.kernel.refusal import Refusal

_RECEIPT_DIGITS = 20


class Receipt(NamedTuple):
    """An event's `seq`, and the first digits of its hash."""

    seq: int
    digits: str

    def __str__(self) -> str:
        return "-".join([str(self.seq), *re.findall(".{1,5}", self.digits)])

    @classmethod
    def of(cls, head: Head) -> "Receipt":
        return cls(head.seq, head.hash[:_RECEIPT_DIGITS])

    @classmethod
    def read(cls, text: str) -> "Receipt":
        """Find a receipt in some text, such as a line of chat, or refuse."""
        found = re.search(r"(?<![\w])([0-9]{1,12})((?:[-–— :][0-9a-f]{5}){4}|[-:][0-9a-f]{20,64})(?!\w)", text.lower())
        if not found:
            raise Refusal(f'"{text}" holds no receipt.', "One looks like 412-3fa91-07c2e-b5d10-9e44a.")
        return cls(int(found[1]), re.sub("[^0-9a-f]", "", found[2]))
