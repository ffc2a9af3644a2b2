"""Limits how often someone may send, so that one phone cannot flood the GM's screen."""

import time
from collections import defaultdict, deque

from ledger.kernel.refusal import Refusal

_MINUTE = 60


class Pace:
    """Counts what each sender has sent in the last minute."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._sent: defaultdict[str, deque[float]] = defaultdict(lambda: deque(maxlen=most))

    def count(self, sender: str) -> None:
        """Count one more, or refuse it."""
        sent, now = self._sent[sender], time.monotonic()
        if len(sent) == self._most and now - sent[0] < _MINUTE:
            raise Refusal(f"That is too many at once: the limit is {self._most} a minute.", "Wait a little.")
        sent.append(now)
