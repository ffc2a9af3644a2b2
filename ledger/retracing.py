"""The log gone through as it was written, so that each version is met in the history that was live at the time."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress

from ledger.history import BEGINNING, History, Moment, step, switches
from ledger.model.events import Place
from ledger.store.faults import Damage
from ledger.store.snapshots import Snapshot

_LANDMARK_EVERY = 50
_UNDO_MEMORY = 100


class Retracing:
    def __init__(self, history: History, start: Snapshot = BEGINNING) -> None:
        self.history = history
        self.state = start.state
        self.landmarks = [start]
        """Snapshots made on the way that no correction has reached behind, so that the next replays no further back."""

    def moments(self) -> Iterator[Moment]:
        """A version comes each time that it is played or restored."""
        log, recent = self.history.log, deque[Moment](maxlen=_UNDO_MEMORY)
        for seq, version in self.history.written(self.landmarks[0].head.seq):
            if version.is_play:
                recent.append(Moment(version, self.state, step(self.state, version)))
                self.state = recent[-1].after
                if version.action % _LANDMARK_EVERY == 0:
                    self.landmarks.append(Snapshot(log.head_at(seq), self.state))
                yield recent[-1]
            elif not (correction := version.correction):
                continue
            elif recent and not correction.restore and correction.strike == (recent[-1].version.key,):
                self._forget_from(recent[-1].version.place)
                self.state = recent.pop().before
            else:
                recent.clear()
                for key in (*correction.strike, *correction.restore):
                    self._forget_from(log.version(key).place)
                start, rest = History(log, log.head_at(seq)).resume(reversed(self.landmarks))
                self.state = start.state
                for each in rest:
                    before, self.state = self.state, step(self.state, each)
                    if each.key in correction.restore:
                        yield Moment(each, before, self.state)

    def _forget_from(self, place: Place) -> None:
        while self.landmarks and (self.landmarks[-1].head.action,) >= place:
            self.landmarks.pop()


def struck_moments(history: History, start: Snapshot = BEGINNING) -> Iterator[Moment]:
    """Each version that has been struck out since a snapshot that still holds, as it stood when it was written."""
    struck = {key for key, live in switches(history.corrections(start.head.seq).values()).items() if not live}
    moments = Retracing(history, start).moments()
    while struck and (moment := next(moments, None)):
        if moment.version.key in struck:
            struck.remove(moment.version.key)
            yield moment


def landmarks(history: History) -> list[Snapshot]:
    """Snapshots from all along the log, to fill an empty cache with."""
    retracing = Retracing(history)
    # A cache is no reason to refuse a command.
    with suppress(Damage):
        deque(retracing.moments(), maxlen=0)
    return [each for each in retracing.landmarks if 0 < each.head.seq < history.head.seq]
