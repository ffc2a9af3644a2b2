"""The part of a job that runs in its worker."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

from analytics.workers import Parent
from ledger.app.app import App
from ledger.app.result import Result
from ledger.grammar.parsing import parse_words
from ledger.kernel.progress import Progress

_SECONDS_BETWEEN_REPORTS = 0.1


class Order(NamedTuple):
    """A command line for a worker to run."""

    campaign: str
    seed: int | None
    words: list[str]


class Stage(NamedTuple):
    """How far a job has got."""

    title: str
    done: int = 0
    total: int = 0
    """It is 0 if the total is not known."""


def run_jobs(parent: Parent) -> None:
    """Carry out each order that the parent sends, until it ends this process."""
    while True:
        parent.send(_carry_out(parent.receive(), parent))


def _carry_out(order: Order, parent: Parent) -> Result:
    """Run one command line, and send the parent a Stage now and then."""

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

    parsed = parse_words(order.words)
    with closing(App(order.campaign, order.seed, watch)) as app:
        return app.seeded(parsed.seed).do(parsed.request)
