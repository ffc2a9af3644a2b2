"""Makes the chronicle that phones read. A worker does it, so that play never waits."""

from ledger.app.app import App
from ledger.app.serving.jobs import Jobs
from ledger.kernel.refusal import Refusal

_KEY = "players"
"""Keeps the job apart from those of the GM's Report page."""


def players_chronicle(jobs: Jobs, app: App, receipt: str) -> str:
    """Return the players' chronicle as a page, with a phone's receipt in place of the one that counts every event."""
    job = jobs.start(app, "report --all", _KEY)
    try:
        if job.running:
            job.ended.wait()
        if not (job.result and job.file):
            raise Refusal("The chronicle could not be made just now.", "Try again, or ask the GM for it.")
        return job.file.read_text(encoding="utf-8").replace(job.result.data["receipt"], receipt)
    finally:
        jobs.drop(job)
