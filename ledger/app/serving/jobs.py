"""The server's jobs. They belong to no page, and the same work on the same log is done once."""

from threading import Lock

from ledger.app.app import App
from ledger.app.no_files import check_no_file
from ledger.app.serving.job import Job, SpareWorker
from ledger.declaring.requests import Recording
from ledger.grammar.parsing import parse_line
from ledger.kernel.refusal import Refusal

MOST_RUNNING = 3
"""Starting one more stops the oldest. Those that follow the log are counted apart, so that they stop no simulation."""
_MOST_KEPT = 60


class Jobs:
    """The server's running and recent jobs, in the order in which they were last asked for."""

    def __init__(self) -> None:
        self._kept: list[Job] = []
        self._spare = SpareWorker()
        self._lock = Lock()
        self._is_closed = False

    def start(self, app: App, line: str, key: str = "") -> Job:
        """Return the job that has the line's answer or is working on it, and start one if there is none."""
        parsed = parse_line(line)
        check_no_file(parsed)
        if isinstance(parsed.request, Recording):
            raise Refusal(f"`{parsed.name}` would record something.", "Type it in the command line.")
        with self._lock:
            if self._is_closed:
                raise Refusal("Affray is stopping.", "Start it again, and ask once more.")
            same = [job for job in self._of(app) if (job.line, job.key) == (line, key)]
            if job := next((job for job in same if _will_do(job, app)), None):
                self._kept.remove(job)
            else:
                # The last answer is kept, to be shown until the new one comes.
                last_answer = next((each for each in same if each.result), None)
                for outdated in (each for each in same if each is not last_answer):
                    self._forget(outdated)
                job = Job(app, line, parsed.name, key, self._spare)
                self._make_room_for(job)
            self._kept.append(job)
            return job

    def find(self, id_: str) -> Job:
        for job in [*self._kept]:
            if job.id == id_:
                return job
        raise Refusal("That result is no longer kept.", "Ask for it again.")

    def latest(self, app: App, command: str, line: str | None = None) -> Job | None:
        """Return the command's job that was last asked for, with that line if one is given. Prep's are left out."""
        with self._lock:
            jobs = (job for job in self._of(app) if job.command == command and not job.key)
            return next((job for job in jobs if line in (None, job.line)), None)

    def last_answer(self, app: App, line: str) -> Job | None:
        """Return the latest job that has finished this line, however far play has moved on."""
        with self._lock:
            return next((job for job in self._of(app) if job.line == line and job.result), None)

    def drop(self, job: Job) -> None:
        """Forget a job whose asker keeps its answer."""
        with self._lock:
            if job in self._kept:
                self._forget(job)

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            while self._kept:
                self._kept.pop().discard()
            self._spare.keep(None)

    def _of(self, app: App) -> list[Job]:
        """Return the campaign's jobs, with the latest first."""
        campaign = app.campaign.log.path.absolute()
        return [job for job in reversed(self._kept) if job.campaign == campaign]

    def _make_room_for(self, new: Job) -> None:
        rivals = [job for job in self._kept if job.running and job.follows == new.follows]
        while len(rivals) >= MOST_RUNNING:
            rivals.pop(0).stop()
        if len(self._kept) >= _MOST_KEPT:
            self._forget(next(job for job in self._kept if not job.running))

    def _forget(self, job: Job) -> None:
        self._kept.remove(job)
        job.discard()


def _will_do(job: Job, app: App) -> bool:
    """Return True if no new job is needed. One that follows the log may finish first, or brisk play would starve it."""
    if job.running:
        return job.follows or job.is_current(app)
    return bool(job.result) and job.is_current(app)
