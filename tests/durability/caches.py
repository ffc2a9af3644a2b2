"""Damages the statistics' cache while play goes on, and compares each answer with one from no cache at all."""

import shutil
import subprocess
import sys
import time
from collections import Counter
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest import mock

from analytics.warehouse import cache
from tests.durability.bit_flips import flipped
from tests.durability.plays import ANY_TIME, CAST, snapshots_every
from tests.support.forgery import query
from tests.support.gm import ENVIRONMENT, GM

HARMS = ("flipped", "cut_short", "out_of_date", "killed")
_LINES = (*ANY_TIME, "hurt orc 1d6")
_ROWS = " UNION ALL ".join(f"SELECT row::VARCHAR FROM {view} AS row" for view in ("damage", "dice", "items", "spells"))
_ASK = ["sql", f"{_ROWS} ORDER BY 1", "--format", "csv"]
_KEEPING = "analytics.warehouse.loading.WORTH_KEEPING"
_SAYS_WHEN_IT_PACKS = """
import sys
from analytics.warehouse import cache, loading
from ledger.cli.main import run
pack, loading.WORTH_KEEPING = cache.pack, 1
cache.pack = lambda *given: (print(flush=True), pack(*given))
run(sys.argv[1:])
"""
_SECONDS = 0.01


def _kill_as_it_is_written(gm, delay, folder):
    command = [sys.executable, "-c", _SAYS_WHEN_IT_PACKS, "-c", gm.path, *_ASK]
    with subprocess.Popen(command, env=ENVIRONMENT | {"TMPDIR": folder}, stdout=subprocess.PIPE) as child:
        assert child.stdout.readline().isspace()
        time.sleep(delay)
        child.kill()


def _cold(gm, folder):
    cold = GM(Path(folder, "cold.affray"))
    shutil.copy(gm.path, cold.path)
    query(cold.path, "DELETE FROM snapshots")
    with mock.patch(_KEEPING, sys.maxsize):
        return cold(_ASK)


def prove(harms, seed):
    random, figures, failures = Random(seed), Counter(), []
    with TemporaryDirectory() as folder, snapshots_every(8), mock.patch(_KEEPING, 1):
        gm = GM(Path(folder, "played.affray"))
        gm.play(CAST + "\n".join(ANY_TIME))
        gm(_ASK)
        file, earlier = cache.beside(gm.path).path, []
        for number, harm in enumerate(islice(cycle(HARMS), harms)):
            earlier.append(sound := file.read_bytes())
            for line in [*random.sample(_LINES, 3), *[f"amend 4 --yes -- hurt orc {number + 2}"] * (number % 3 == 2)]:
                gm(f"--seed {number} {line}")
            match harm:
                case "flipped":
                    file.write_bytes(flipped(sound, random.randrange(8 * len(sound))))
                case "cut_short":
                    file.write_bytes(sound[: random.randrange(len(sound))])
                case "out_of_date":
                    file.write_bytes(random.choice(earlier))
                case "killed":
                    _kill_as_it_is_written(gm, random.uniform(0, _SECONDS), folder)
                    figures["killed_before_it_was_replaced"] += file.read_bytes() == sound
            figures[harm] += 1
            if (found := gm.call(_ASK)).out != _cold(gm, folder):
                failures.append(f"{number}, {harm}: another answer. {found.err}")
        figures["drafts_left"] = len([*Path(folder).glob(".*-draft")])
    return {**figures, "failures": failures}
