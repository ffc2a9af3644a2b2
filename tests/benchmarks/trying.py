"""Times `try` on 40 fights, as a job of the screen's runs it."""

import os
import time
from contextlib import closing
from pathlib import Path

from ledger.app.app import App
from ledger.app.serving.jobs import Jobs
from tests.benchmarks.figures import at_most, untargeted
from tests.benchmarks.measuring import affray
from tests.support.players import PARTY

_FOES = ("orc --count 6", "wolf --count 4", "skeleton --count 7", "ogre --count 2", "ghoul --count 3")


def measure():
    fights = [f"meet {_FOES[number % len(_FOES)]}\nround\nfight end" for number in range(40)]
    Path("trying.affray").unlink(missing_ok=True)
    Path("trying.txt").write_text("\n".join(["init", *PARTY, *fights]))
    affray("-c", "trying.affray", "--seed", 1, "run", "trying.txt")()
    with closing(App("trying.affray")) as app, closing(Jobs()) as jobs:
        start, first, reports = time.perf_counter(), None, set()
        job = jobs.start(app, "try cleave --seed 1")
        while not job.ended.wait(0.02):
            reports.add(job.stage)
            if first is None and job.stage.title.startswith("So far"):
                first = time.perf_counter() - start
        whole = time.perf_counter() - start
    assert job.result.data["fights"] == 40
    detail = f"{job.result.data['runs']} runs on {os.cpu_count()} cores, {len(reports)} reports of progress"
    yield untargeted("`try` on 40 fights", whole, " s", detail)
    yield at_most("Its first figures, as a share of that", 100 * first / whole, 10, "%", f"{first:.1f} s")
