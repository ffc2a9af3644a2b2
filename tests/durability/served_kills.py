"""Kills a server in mid-request, while two senders repeat each id until it is answered, as a page does."""

import json
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from threading import Event

import httpx

from tests.durability.plays import ANY_TIME, CAST
from tests.support.forgery import rows
from tests.support.gm import AFFRAY, GM
from tests.support.running import Running

_SENDERS, _SECONDS = 2, 0.1
_LINES = ("hurt orc 1d6", "heal orc 1d6", *ANY_TIME)


def _send(server, number):
    """Send a line under an id of its own, and return its action."""
    line = f"{_LINES[number % len(_LINES)]} --seed {number}"
    return server.gm.post("/api/do", json={"line": line, "id": number}).raise_for_status().json()["action"]


def _send_until_cut_off(server, numbers, acknowledged, begun):
    while True:
        number = next(numbers)
        try:
            acknowledged[number] = _send(server, number)
        except httpx.TransportError:
            return number
        finally:
            begun.set()


def _recorded(path):
    """Return each request's number, once for every time that it is in the log."""
    lines = (json.loads(body)["event"].get("line", "") for _, body, _ in rows(path))
    return Counter(int(line.split()[-1]) for line in lines if " --seed " in line)


def prove(kills, seed):
    random, figures, failures = Random(seed), Counter(), []
    numbers, acknowledged, cut_off = count(), {}, []
    with TemporaryDirectory() as folder, ThreadPoolExecutor(_SENDERS) as pool:
        gm = GM(Path(folder, "played.affray"))
        gm.play(CAST.replace("900", "900000") + "hurt orc 400000\n")
        for kill in range(kills + 1):
            with Running([*AFFRAY, "-c", gm.path]) as server:
                found = _recorded(gm.path)
                failures += [f"kill {kill}: {number} was lost" for number in acknowledged.keys() - found]
                figures["whole_but_unacknowledged"] += sum(number in found for number in cut_off)
                for number in [*list(acknowledged)[-_SENDERS:], *cut_off]:
                    if acknowledged.setdefault(number, action := _send(server, number)) != action:
                        failures.append(f"kill {kill}: {number} was answered with another action")
                if _recorded(gm.path) != Counter(acknowledged.keys()):
                    failures.append(f"kill {kill}: the log does not hold each request once")
                if failures or kill == kills:
                    break
                begun = Event()
                sending = [
                    pool.submit(_send_until_cut_off, server, numbers, acknowledged, begun) for _ in range(_SENDERS)
                ]
                begun.wait(30)
                time.sleep(random.uniform(0, _SECONDS))
                server.process.kill()
                server.process.communicate()
                cut_off = [each.result() for each in sending]
                figures.update(kills=1, cut_off=len(cut_off), left_a_journal=int(Path(f"{gm.path}-journal").exists()))
        failures += [f"{line}: {done.out}{done.err}" for line in ("verify", "audit") if (done := gm.call(line)).status]
    return {**figures, "acknowledged": len(acknowledged), "failures": failures}
