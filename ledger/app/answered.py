"""Remembers which ids have been used, and for which line. The log is the authority, so a restart forgets none."""

from collections import OrderedDict
from typing import NamedTuple, TypeVar

from ledger.app.result import Result
from ledger.kernel.events import Declared
from ledger.kernel.log import Log
from ledger.kernel.records import Head

K = TypeVar("K")
V = TypeVar("V")

_MOST_ANSWERS = 100
_MOST_IDS = 5_000
_EVENTS_BACK = 25_000
"""How far back the log is searched for ids. It is some thousands of actions, and a retry comes within minutes."""


class FirstUse(NamedTuple):
    """The line that an id was first sent with, and its answer."""

    line: str
    answer: Result | int
    """The result word for word if it is recent, and otherwise the number of the action that was recorded."""


class AnsweredIds:
    """The ids that have been used. Call its methods only while holding the database's lock."""

    def __init__(self) -> None:
        self._recent = OrderedDict[str, FirstUse]()
        self._recorded = OrderedDict[str, FirstUse]()
        self._read_to = Head()

    def use_of(self, id_: str, log: Log) -> FirstUse | None:
        """Return the first use of an id, or None if it is new."""
        self.catch_up(log)
        return self._recent.get(id_) or self._recorded.get(id_)

    def keep(self, id_: str, line: str, result: Result, log: Log) -> None:
        """Remember the answer to an id, to be given again if the line is repeated."""
        self.catch_up(log)
        _put(self._recent, id_, FirstUse(line, result._replace(backup_due=False)), _MOST_ANSWERS)

    def catch_up(self, log: Log) -> None:
        """Read the ids of the actions that have been recorded since the last call."""
        head = log.head()
        if head == self._read_to:
            return
        if not log.holds(self._read_to):
            # Another copy has been written over the file, and what was answered may not be in it.
            self._recent.clear()
            self._recorded.clear()
            self._read_to = Head()
        for record in log.records(max(self._read_to.seq, head.seq - _EVENTS_BACK), head.seq):
            # A later version of an action has the same id, but may have an amended line.
            if isinstance(event := record.event, Declared) and event.request and record.version == 1:
                _put(self._recorded, event.request, FirstUse(event.line, record.action), _MOST_IDS)
        self._read_to = head


def _put(kept: OrderedDict[K, V], key: K, value: V, most: int) -> None:
    kept[key] = value
    if len(kept) > most:
        kept.popitem(last=False)
