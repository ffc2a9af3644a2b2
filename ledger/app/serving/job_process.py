"""The part of a job that runs in its worker."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

from analytics.workers import Parent
from ledger.app.app import App
from ledger.grammar.parsing import parse_words
from ledger.kernel.progress import Progress

_SECONDS_BETWEEN_REPORTS = 0.1


class Stage(NamedTuple):
    """How far a job has got."""

    title: str
    done: int = 0
    total: int = 0
    """It is 0 if the total is not known."""


def run_job(campaign: str, seed: int | None, words: list[str], parent: Parent) -> None:
    """Run one command line. Send the parent a Stage now and then, and the Result at the end."""

    @contextmanager
    def watch(title: str, total: int) -> Iterator[Progress]:
        reported = time.monotonic()

        def progress(done: int) -> None:
            nonlocal reported
            if time.monotonic() - reported >= _SECONDS_BETWEEN_REPORTS:
                reported = time.monotonic()
                parent.send(Stage(title, done, total))

        parent.send(Stage(title, 0, total))
        yield progress

    parsed = parse_words(words)
    with closing(App(campaign, seed, watch)) as app:
        result = app.seeded(parsed.seed).do(parsed.request)
    parent.send(result)
