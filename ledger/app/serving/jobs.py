"""Runs the screen's long commands, which record nothing. Each has a worker, so that play never waits for it."""

import logging
import secrets
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock, Thread

from analytics.workers import Worker
from ledger.app.app import App
from ledger.app.no_files import check_no_file
from ledger.app.result import Result
from ledger.app.serving.job_process import Stage, run_job
from ledger.declaring.requests import Recording
from ledger.grammar.parsing import parse_line
from ledger.kernel.refusal import Refusal
from ledger.readers.words import splitting

MOST_RUNNING = 3
"""Starting one more stops the oldest, whose page has most likely been left."""
_MOST_KEPT = 12

_WRITES = {"report": ("--output", "report.html"), "backup": ("backup.affray",)}
"""Commands whose result is a file: the words to add to the line, ending in the file's name."""


class Job:
    """One command line that is running in a worker, or has finished there."""

    def __init__(self, app: App, line: str, command: str) -> None:
        self.id = secrets.token_hex(8)
        self.line, self.command = line, command
        self.campaign, self.head = app.path.absolute(), app.head()
        self.stage = Stage("Starting")
        self.result: Result | None = None
        self.refusal: Refusal | None = None
        self.stopped = False
        self.file: Path | None = None
        self._folder: TemporaryDirectory[str] | None = None
        words = splitting.words(line)
        if command in _WRITES:
            *option, name = _WRITES[command]
            self._folder = TemporaryDirectory(prefix="affray-", ignore_cleanup_errors=True)
            self.file = Path(self._folder.name, name)
            words += [*option, str(self.file)]
        self.worker = Worker(partial(run_job, str(self.campaign), app.seed, words))
        Thread(target=self._listen, daemon=True).start()

    @property
    def running(self) -> bool:
        return not (self.result or self.refusal or self.stopped)

    def stop(self) -> None:
        """Stop the job, and return once its process has gone."""
        self.stopped = self.stopped or self.running
        self.worker.stop()

    def discard(self) -> None:
        """Stop the job, and delete any file that it made."""
        self.stop()
        if self._folder:
            self._folder.cleanup()

    def _listen(self) -> None:
        try:
            while isinstance(message := self.worker.receive(), Stage):
                self.stage = message
            self.result = message
        except Refusal as refusal:
            if not self.stopped:
                self.refusal = refusal
        except BaseException:
            logging.getLogger(__name__).exception("The job `%s` failed.", self.line)
            self.refusal = Refusal("The work ended with no answer.", "Nothing was recorded. Try it again.")
        self.worker.stop()


class Jobs:
    """The server's running and recent jobs."""

    def __init__(self) -> None:
        self._kept: list[Job] = []
        self._lock = Lock()

    def start(self, app: App, line: str) -> Job:
        """Start a job for the line. If nothing was recorded since the same line last ran, return that job instead."""
        parsed = parse_line(line)
        check_no_file(parsed)
        if isinstance(parsed.request, Recording):
            raise Refusal(f"`{parsed.name}` would record something.", "Type it in the command line.")
        asked = (line, app.path.absolute(), app.head())
        with self._lock:
            for job in self._kept:
                if (job.line, job.campaign, job.head) == asked and (job.running or job.result):
                    return job
            for job in [job for job in self._kept if job.running][: 1 - MOST_RUNNING]:
                job.stop()
            if len(self._kept) >= _MOST_KEPT:
                oldest = next(job for job in self._kept if not job.running)
                self._kept.remove(oldest)
                oldest.discard()
            self._kept.append(Job(app, line, parsed.name))
            return self._kept[-1]

    def find(self, id_: str) -> Job:
        for job in [*self._kept]:
            if job.id == id_:
                return job
        raise Refusal("That result is no longer kept.", "Ask for it again.")

    def close(self) -> None:
        with self._lock:
            while self._kept:
                self._kept.pop().discard()
