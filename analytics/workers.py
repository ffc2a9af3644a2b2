"""Runs a function in another process. Simulations and the screen's long jobs both use it.

A worker holds nothing but two pipes, and exits when they close, so it cannot outlive its parent. The usual pools do not
fit: multiprocessing and pebble run a user's script again in every worker, and loky and pebble leave a busy worker
running when the parent is killed.

This module imports little, so that a new worker can be stopped from its first moment.
"""

import gc
import os
import pickle
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Lock, Thread
from typing import IO, Any, NamedTuple

from ledger.kernel.refusal import Refusal

# Ctrl-C reaches all of a terminal's processes, so workers keep away from the terminal.
if sys.platform == "win32":
    _DETACHED: dict[str, Any] = {"creationflags": subprocess.CREATE_NO_WINDOW}
else:
    _DETACHED: dict[str, Any] = {"start_new_session": True}


class WorkerDied(Refusal):
    """A worker's process ended before it had answered."""


class WorkerError(Exception):
    """Holds the traceback of an error in a worker. It is raised itself only if that error cannot be pickled."""


class _Failure(NamedTuple):
    pickled: bytes
    """The error. It is empty if the error cannot be pickled."""
    traceback: str


class Worker:
    """A process that calls one function, and exchanges messages with it.

    The function is given a `Parent`. It must be a module's own, or a `partial` of one, and messages must be picklable.
    """

    def __init__(self, function: Callable[["Parent"], None]) -> None:
        # The first `receive` sends it. A large one fills the pipe, and starting a worker should not have to wait.
        self._unsent = [pickle.dumps(function)]
        self._stopping = Lock()
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"import {__name__} as workers; workers._main()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            **_DETACHED,
        )
        assert self.process.stdin and self.process.stdout
        self._to_worker, self._from_worker = self.process.stdin, self.process.stdout

    def send(self, message: object) -> None:
        """Send a message. If the worker has ended, the next `receive` says why."""
        self._unsent.append(pickle.dumps(message))
        self._flush()

    def receive(self) -> Any:
        """Wait for the next message. Raise the function's error if it failed, or WorkerDied if its process has gone."""
        self._flush()
        if (pickled := _read(self._from_worker)) is None:
            self.stop()
            raise WorkerDied("The work ended with no answer.", "Nothing was recorded. Try it again.")
        message = pickle.loads(pickled)
        if not isinstance(message, _Failure):
            return message
        if not message.pickled:
            raise WorkerError(message.traceback)
        raise pickle.loads(message.pickled) from WorkerError(message.traceback)

    def stop(self) -> None:
        """End the process, and return once it has gone. Any thread may call this, any number of times."""
        with self._stopping:
            self.process.kill()
            self.process.wait()
            # Closing flushes, which fails if the worker had not read everything.
            with suppress(OSError):
                self._to_worker.close()
            self._from_worker.close()

    def _flush(self) -> None:
        while self._unsent:
            _write(self._to_worker, self._unsent.pop(0))


class Parent:
    """The worker's end of the pipes."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._outgoing, self._received = outgoing, SimpleQueue[bytes]()
        Thread(target=self._listen, args=[incoming], daemon=True).start()

    def send(self, message: object) -> None:
        _write(self._outgoing, pickle.dumps(message))

    def receive(self) -> Any:
        return pickle.loads(self._received.get())

    def _listen(self, incoming: IO[bytes]) -> None:
        """Queue what arrives, and exit at once when the pipe closes, as it does however the parent ends."""
        while (pickled := _read(incoming)) is not None:
            self._received.put(pickled)
        os._exit(0)


def _write(pipe: IO[bytes], pickled: bytes) -> None:
    """Write one message. A closed pipe is left for the reading side to notice."""
    with suppress(OSError, ValueError):
        pickle.dump(pickled, pipe)
        pipe.flush()


def _read(pipe: IO[bytes]) -> bytes | None:
    """Read one message without unpickling it. Return None if the pipe has closed."""
    try:
        return bytes(pickle.load(pipe))
    except (EOFError, OSError, ValueError, pickle.UnpicklingError):
        return None


def _failure(error: BaseException) -> _Failure:
    text = "".join(traceback.format_exception(error))
    # A subclass may take other arguments, and then it cannot be unpickled.
    portable = Refusal(error.cause, error.hint) if isinstance(error, Refusal) else error
    try:
        pickled = pickle.dumps(portable)
        pickle.loads(pickled)
    except Exception:
        pickled = b""
    return _Failure(pickled, text)


def _main() -> None:
    """Receive the function and call it. This is what a worker's process runs."""
    # As in the command line: imports make many objects and little garbage, so sweeping them often only costs time.
    gc.set_threshold(200_000)
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # A stray print must not reach the pipe, and on Windows a read from standard input can hold up an import.
    for standard in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), standard)
    parent = Parent(incoming, outgoing)
    try:
        parent.receive()(parent)
    except BaseException as error:
        parent.send(_failure(error))
    # An orderly exit would wait for the lock on the pipe that is still being read.
    os._exit(0)
