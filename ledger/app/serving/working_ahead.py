"""Works out what Numbers and Report open on whenever play pauses, so that it is ready before it is asked for."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

from ledger.app.serving.campaign_manager import CampaignManager
from ledger.app.serving.jobs import Jobs
from ledger.kernel.records import Head
from ledger.kernel.refusal import Refusal

PAUSE_SECONDS = 1.0
MOST_EVENTS = 50_000
"""A longer campaign is read only when the GM asks, since its first count takes a core for seconds."""
_LINES = ("stats", "report")


@contextmanager
def working_ahead(manager: CampaignManager, jobs: Jobs) -> Iterator[None]:
    """Work ahead until the block ends."""
    leaving = Event()
    Thread(target=_watch, args=[manager, jobs, leaving], daemon=True).start()
    try:
        yield
    finally:
        leaving.set()


def _watch(manager: CampaignManager, jobs: Jobs, leaving: Event) -> None:
    seen: Head | None = None
    done: Head | None = None
    while not leaving.is_set():
        # The pages report any fault in the campaign's file.
        with suppress(Refusal):
            app = manager.app
            head = app.head() if app.campaign_if_open else Head()
            is_paused, seen = seen in (None, head), head
            if is_paused and head != done and 0 < head.seq <= MOST_EVENTS and app.state().session.number:
                done = head
                for line in _LINES:
                    jobs.start(app, line).ended.wait()
        leaving.wait(PAUSE_SECONDS)
