"""Shares a list of items between this process and a worker for each other core."""

import os
import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from threading import Event, Lock, Thread
from typing import Generic, TypeVar

from analytics.workers import Parent, Worker

WorkItem = TypeVar("WorkItem")
Answer = TypeVar("Answer")

_SMALL_SECONDS = 0.05
"""Work that is over by then starts no worker."""
_CORES_TAKEN = Lock()
"""It is held while work is spread, so that a nested call starts no further workers."""


def map_on_cores(
    work: Callable[[WorkItem], Answer], items: Iterable[WorkItem], cores: int | None = None
) -> Generator[Answer, None, None]:
    """Yield the answer for each item in order, as `map` does, using every core.

    `work` is a module's function, or a `partial` of one, which is sent once to each worker. It has no side effects,
    and its items and answers can be pickled. An item should take 20 ms or more.

    A worker's error or death is raised here. Leaving the loop, in any way, ends the workers.
    """
    queue = _WorkQueue(work, list(items))
    has_cores = _CORES_TAKEN.acquire(blocking=False)
    try:
        if has_cores:
            queue.start_workers(min(cores or _cores(), len(queue.items)) - 1)
        # A caller that stops early still hears of a failure.
        with suppress(GeneratorExit):
            yield from map(queue.answer, range(len(queue.items)))
    finally:
        if has_cores:
            _CORES_TAKEN.release()
        queue.stop_workers()
    queue.raise_any_failure()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _WorkQueue(Generic[WorkItem, Answer]):
    """Hands items to whichever process is free. Each worker is fed by a thread of its own."""

    def __init__(self, work: Callable[[WorkItem], Answer], items: list[WorkItem]) -> None:
        self.work, self.items = work, items
        self._waiting = deque(range(len(items)))
        self._answers: dict[int, Answer] = {}
        self._failures: list[BaseException] = []
        self._wakeups = SimpleQueue[None]()
        self._stopped, self._starting = Event(), Lock()
        self._workers: list[Worker] = []

    def start_workers(self, count: int) -> None:
        # It is copied now, before this process's own work can change it.
        pickled = pickle.dumps(self.work)
        for _ in range(count):
            Thread(target=self._feed_a_worker, args=[pickled], daemon=True).start()

    def stop_workers(self) -> None:
        with self._starting:
            self._stopped.set()
        for worker in self._workers:
            worker.stop()

    def raise_any_failure(self) -> None:
        if self._failures:
            raise self._failures[0]

    def answer(self, wanted: int) -> Answer:
        """Return the answer for the item at that index, and work on waiting items until it has come."""
        while wanted not in self._answers:
            self.raise_any_failure()
            if (index := self._take()) is not None:
                self._answers[index] = self.work(self.items[index])
            else:
                # Windows notices Ctrl-C only between waits.
                with suppress(Empty):
                    self._wakeups.get(timeout=_SMALL_SECONDS)
        return self._answers.pop(wanted)

    def _take(self) -> int | None:
        with suppress(IndexError):
            return self._waiting.popleft()
        return None

    def _feed_a_worker(self, pickled: bytes) -> None:
        held = deque[int]()
        try:
            if self._stopped.wait(_SMALL_SECONDS) or not (worker := self._start(pickled)):
                return
            # It is given nothing until it is ready, so that nobody waits for its imports.
            worker.receive()
            while self._hand_out(held, worker):
                answer = worker.receive()
                self._answers[held.popleft()] = answer
                self._wakeups.put(None)
        except BaseException as error:
            # Once the workers have been stopped, their deaths are no failure.
            if not self._stopped.is_set():
                self._failures.append(error)
                self._wakeups.put(None)

    def _hand_out(self, held: deque[int], worker: Worker) -> bool:
        """Send the worker more items, and return True if it then holds any."""
        # While there is plenty, it has its next item in hand, since this thread is slow to get its turn.
        most = 2 if len(self._waiting) > 2 * len(self._workers) else 1
        while len(held) < most and (index := self._take()) is not None:
            held.append(index)
            worker.send(self.items[index])
        return bool(held)

    def _start(self, pickled: bytes) -> Worker | None:
        with self._starting:
            if self._stopped.is_set() or not self._waiting:
                return None
            self._workers.append(Worker(partial(_answer_items, pickled)))
            return self._workers[-1]


def _answer_items(pickled: bytes, parent: Parent) -> None:
    """Answer each item that the parent sends. This runs in a worker."""
    _CORES_TAKEN.acquire()
    work = pickle.loads(pickled)
    parent.send("ready")
    while True:
        parent.send(work(parent.receive()))
