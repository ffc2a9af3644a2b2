"""One long command of the screen's, which records nothing. It runs in a worker, so that play never waits for it."""

import logging
import secrets
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Lock, Thread

from analytics.workers import Worker
from ledger.app.app import App
from ledger.app.result import Result
from ledger.app.serving.job_process import Order, Stage, run_jobs
from ledger.kernel.refusal import Refusal
from ledger.readers.words import splitting

FOLLOWING = ("stats", "luck", "report")
"""Commands that are cheap enough to be done again whenever the log grows."""
_OF_THE_RULES_ALONE = ("balance",)

_WRITES = {"report": ("--output", "report.html"), "backup": ("backup.affray",)}
"""Commands whose result is a file: the words to add to the line, ending in the file's name."""


class SpareWorker:
    """Keeps one worker between jobs, since starting it and importing DuckDB take longer than small work does."""

    def __init__(self) -> None:
        self._worker: Worker | None = None
        self._lock = Lock()

    def take(self) -> Worker:
        with self._lock:
            worker, self._worker = self._worker, None
        if worker and worker.process.poll() is not None:
            worker.stop()
            worker = None
        return worker or Worker(run_jobs)

    def keep(self, worker: Worker | None) -> None:
        """Keep this worker, or none, and end any that was kept before."""
        with self._lock:
            worker, self._worker = self._worker, worker
        if worker:
            worker.stop()


class Job:
    """One command line that is running in a worker, or has finished there."""

    def __init__(self, app: App, line: str, command: str, key: str, spare: SpareWorker) -> None:
        self.id = secrets.token_hex(8)
        self.line, self.command, self.follows = line, command, command in FOLLOWING
        self.key = key
        """The asker's digest of all that the answer depends on. Without one, it depends on the log."""
        self.campaign, self.head, self._basis = app.campaign.log.path.absolute(), app.head(), self._basis_in(app)
        self.stage = Stage("Starting")
        self.result: Result | None = None
        self.refusal: Refusal | None = None
        self.stopped = False
        self.file: Path | None = None
        self.ended = Event()
        self._folder: TemporaryDirectory[str] | None = None
        self._spare, self._ending = spare, Lock()
        words = splitting.words(line)
        if command in _WRITES:
            *option, name = _WRITES[command]
            self._folder = TemporaryDirectory(prefix="affray-", ignore_cleanup_errors=True)
            self.file = Path(self._folder.name, name)
            words += [*option, str(self.file)]
        self._begin(Order(str(self.campaign), app.seed, words))

    @property
    def running(self) -> bool:
        return not (self.result or self.refusal or self.stopped)

    def is_current(self, app: App) -> bool:
        """Return True if nothing that the answer depends on has changed since it was asked for."""
        return (self.campaign, self._basis) == (app.campaign.log.path.absolute(), self._basis_in(app))

    def stop(self) -> None:
        """Stop the job if it is running, and return once its process has gone."""
        with self._ending:
            if self.running:
                self.stopped = True
                self.worker.stop()

    def discard(self) -> None:
        """Stop the job, and delete any file that it made."""
        self.stop()
        if self._folder:
            self._folder.cleanup()

    def _basis_in(self, app: App) -> object:
        return self.key or (app.state().rules if self.command in _OF_THE_RULES_ALONE else app.head())

    def _begin(self, order: Order) -> None:
        self.worker = self._spare.take() if self.follows else Worker(run_jobs)
        Thread(target=self._listen, args=[order], daemon=True).start()

    def _listen(self, order: Order) -> None:
        result, refusal = None, None
        try:
            self.worker.send(order)
            while isinstance(message := self.worker.receive(), Stage):
                self.stage = message
            result = message
        except Refusal as refused:
            refusal = refused
        except BaseException:
            logging.getLogger(__name__).exception("The job `%s` failed.", self.line)
            refusal = Refusal("The work ended with no answer.", "Nothing was recorded. Try it again.")
        with self._ending:
            if not self.stopped:
                if result and self.follows:
                    self._spare.keep(self.worker)
                else:
                    self.worker.stop()
                self.result, self.refusal = result, refusal
        self.ended.set()
