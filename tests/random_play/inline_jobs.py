"""The screen's jobs, done in this process. A process for each would take a second, and turn a crash into a message."""

import pickle
from contextlib import contextmanager
from unittest import mock

from ledger.app.serving import jobs
from ledger.grammar.parsing import parse_words


class _InlineJob(jobs.Job):
    def __init__(self, app, *others):
        self._app = app
        super().__init__(app, *others)

    def _begin(self, order):
        parsed = parse_words(order.words)
        # A real job's result has to go through a pipe.
        self.result = pickle.loads(pickle.dumps(self._app.seeded(parsed.seed).do(parsed.request)))


@contextmanager
def inline_jobs():
    """Make each job that is started in the block finish at once, or raise."""
    with mock.patch.object(jobs, "Job", _InlineJob):
        yield
