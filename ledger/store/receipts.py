"""Receipts: short forms of the log's hash at some moment, for the players to keep."""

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


class ActionReceipt(NamedTuple):
    """An action's number, and the first digits of the hash at the end of the command that first recorded it.

    Phones are given this kind, since a `Receipt` counts events, and so would tell of secret ones.
    """

    action: int
    digits: str

    def __str__(self) -> str:
        return "-".join([f"A{self.action}", *re.findall(".{1,5}", self.digits)])

    @classmethod
    def find(cls, text: str) -> "ActionReceipt | None":
        """Find a phone's receipt in some text, or return None."""
        found = re.search(r"(?<!\w)a([1-9][0-9]{0,11})((?:[-–— :][0-9a-f]{5}){4})(?!\w)", text.lower())
        return cls(int(found[1]), re.sub("[^0-9a-f]", "", found[2])) if found else None
