"""Follows the log as it grows, whoever writes to it."""

from collections.abc import Iterator
from contextlib import suppress
from time import monotonic

from ledger.kernel.faults import Locked
from ledger.kernel.history import History
from ledger.kernel.log import Log
from ledger.kernel.transition import S, T

_POLL_SECONDS = 0.05
"""SQLite tells no other process of a write, so the head has to be polled."""


def follow(log: Log[S, T], after: int, timeout: float | None = None) -> Iterator[tuple[int, History[S, T]]]:
    """Wait for new actions. Each time, yield the number of the last one seen before, and the history that has them.

    It ends when nothing has come for `timeout` seconds, and raises Closed if the log is closed.
    """
    waiting_since = monotonic()
    while True:
        # A long script in another process is no reason to give up.
        with suppress(Locked):
            if (head := log.head()).action > after:
                yield after, History(log, head)
                after, waiting_since = head.action, monotonic()
                continue
        if timeout is not None and monotonic() - waiting_since >= timeout:
            return
        log.database.closed.wait(_POLL_SECONDS)
