"""The screen's jobs, done in this process. A process for each would take a second, and turn a crash into a message."""

import pickle
from contextlib import contextmanager
from unittest import mock

from ledger.app.serving import jobs
from ledger.grammar.parsing import parse_words


class _InlineJob(jobs.Job):
    def __init__(self, app, *others):
        with mock.patch.object(jobs, "Worker") as worker:
            super().__init__(app, *others)
        _campaign, _seed, words = worker.call_args.args[0].args
        parsed = parse_words(words)
        # A real job's result has to go through a pipe.
        self.result = pickle.loads(pickle.dumps(app.seeded(parsed.seed).do(parsed.request)))

    def _listen(self):
        """Do nothing, since there is no process to listen to."""


@contextmanager
def inline_jobs():
    """Make each job that is started in the block finish at once, or raise."""
    with mock.patch.object(jobs, "Job", _InlineJob):
        yield
