"""Tests the screen's long jobs, in real processes."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import ledger
from ledger.app.serving import job as one_job
from ledger.app.serving import jobs, working_ahead
from ledger.app.serving.remote import SentLine
from tests.support.screen import client
from tests.support.sizes import sized

LONG = "simulate --runs 100000"


@pytest.fixture
def one_spare_worker():
    """Here each server starts and ends its own."""


def started(served, line, key=""):
    response = served.gm.post("/jobs", json={"line": line, "key": key})
    assert response.is_success, response.text
    return served.site.jobs.find(re.search(r'id="job-(\w+)"', response.text)[1])


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_play_goes_on_beside_a_job_until_it_is_stopped(duel, served):
    job = started(served, LONG)
    until(lambda: job.stage.title == "Fighting" and job.stage.done)
    assert served.do("attack brom orc 17 4").is_success
    assert 'max="300000"' in served.gm.get(f"/jobs/{job.id}").text
    assert "Stopped" in served.gm.post(f"/jobs/{job.id}/stop").text
    assert job.worker.process.returncode is not None and job.refusal is None


def test_any_reading_line_is_worked_out_once_until_something_is_recorded(duel, served):
    job = started(served, "odds brom orc")
    until(lambda: not job.running)
    assert job.result.blocks == served.site.manager.remote.do(SentLine("odds brom orc")).blocks
    assert started(served, "odds brom orc") is job
    served.do("tell later")
    assert started(served, "odds brom orc") is not job


def test_a_job_lasts_for_as_long_as_what_it_depends_on(duel, served):
    plain, keyed, balance = started(served, LONG), started(served, LONG, "room"), started(served, "balance")
    served.do("tell later")
    assert (started(served, LONG, "room"), started(served, "balance")) == (keyed, balance)
    assert started(served, LONG) is not plain and plain.stopped and keyed.running
    assert served.do("rules set weight=heavier").is_success
    assert not balance.is_current(served.site.app)


def test_a_pause_in_play_is_used_to_work_ahead_in_one_process(duel, served, monkeypatch):
    monkeypatch.setattr(working_ahead, "PAUSE_SECONDS", 0.02)
    site, workers = served.site, set()

    def ready(line):
        job = site.jobs.last_answer(site.app, line)
        return job and job.is_current(site.app)

    with working_ahead.working_ahead(site.manager, site.jobs):
        for attacks in (1, 2):
            served.do("attack brom orc 2")
            until(lambda: ready("stats") and ready("report"))
            assert started(served, "stats").result.data["attacks"] == attacks
            workers |= {started(served, line).worker for line in ("stats", "report")}
    assert "In 2 attack rolls" in served.gm.get("/numbers").text
    served.stop()
    assert [worker.process.returncode is None for worker in workers] == [False]


@pytest.mark.parametrize(
    "line", ["attack brom orc", "undo", "backup here.affray", "report -o x.html", "serve", "", "?"]
)
def test_a_job_records_nothing_and_names_no_file(duel, served, line):
    response = served.gm.post("/jobs", json={"line": line})
    assert (response.status_code, served.site.app.head().action) == (422, 3)


def test_jobs_are_for_the_gm(duel, served):
    assert served.players.post("/jobs", json={"line": "stats"}).status_code == 403
    assert "no longer kept" in served.gm.get("/jobs/gone").json()["cause"]


def test_a_refusal_and_a_crash_are_both_told(duel, served):
    refused, crashed = started(served, "simulate --fight 9"), started(served, LONG)
    crashed.worker.process.kill()
    until(lambda: not (refused.running or crashed.running))
    assert "no fight yet" in served.gm.get(f"/jobs/{refused.id}").text
    assert "ended with no answer" in served.gm.get(f"/jobs/{crashed.id}").text
    assert served.gm.get(f"/jobs/{crashed.id}/download").status_code == 404


def test_an_error_in_a_job_is_logged_with_its_traceback(duel, served, monkeypatch, caplog):
    monkeypatch.setattr(one_job, "run_jobs", divmod)
    job = started(served, "stats")
    until(lambda: not job.running)
    assert "ended with no answer" in served.gm.get(f"/jobs/{job.id}").text
    assert "TypeError: divmod" in caplog.text and "in _main" in caplog.text


def test_one_too_many_stops_the_oldest_and_the_server_stops_the_rest(duel, served, monkeypatch):
    monkeypatch.setattr(jobs, "MOST_RUNNING", 2)
    three = [started(served, f"{LONG} --seed {seed}") for seed in range(3)]
    assert [job.running for job in three] == [False, True, True]
    served.stop()
    assert None not in [job.worker.process.returncode for job in three]


@pytest.mark.skipif(sys.platform == "win32", reason="it signals a process group")
@pytest.mark.parametrize("how", sized(["killed"], ["ctrl-c", "killed"]))
def test_a_job_does_not_outlive_the_server(duel, how):
    command = [sys.executable, "-m", "ledger.cli.main", "-c", duel.path, "serve", "--port", "0", "--no-open", "--json"]
    env = os.environ | {"PYTHONPATH": str(Path(ledger.__file__).parents[1])}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=env, text=True, start_new_session=True, **pipes) as server:
        try:
            origin, key = re.search(r'"gm": "(.*?)/\?key=(.*?)"', server.stdout.readline()).groups()
            with client(origin, key) as gm:
                address = re.search(r'data-address="(.*?)"', gm.post("/jobs", json={"line": LONG}).text)[1]
                until(lambda: "Fighting" in gm.get(address).text)
            os.killpg(server.pid, signal.SIGINT) if how == "ctrl-c" else server.kill()
            # The job holds the server's output open for as long as it lives.
            assert server.communicate(timeout=10) == ("", "")
        except BaseException:
            os.killpg(server.pid, signal.SIGKILL)
            raise
