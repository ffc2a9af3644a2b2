import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from analytics.balance.cores import map_on_cores

ROOT = Path(__file__).parents[3]

CHORES = """
import os, socket, time
from pathlib import Path

def meet(number):
    '''Nobody finishes until two processes have begun.'''
    Path(f"{os.getpid()}.pid").touch()
    while len(list(Path().glob("*.pid"))) < 2:
        time.sleep(0.01)
    print(end="" if os.environ["PARENT"] == str(os.getpid()) else "noise", flush=True)
    return number * number

def die_if_a_worker(number):
    meet(number)
    return number if os.environ["PARENT"] == str(os.getpid()) else os._exit(1)

class Awkward(Exception):
    def __init__(self, first, second):
        super().__init__(f"{first} and {second}")

def fail_if_a_worker(kind):
    meet(0)
    if os.environ["PARENT"] != str(os.getpid()):
        raise ValueError("only in the worker") if kind == "plain" else Awkward("this", "that")

def hold(port):
    with socket.create_connection(("127.0.0.1", port)):
        time.sleep(60)
"""


def script(folder, body):
    """Start a script such as a user might write, with no __main__ guard."""
    (folder / "chores.py").write_text(CHORES)
    (folder / "mine.py").write_text(
        "import os, chores\nfrom analytics.balance.cores import map_on_cores\nos.environ['PARENT'] = str(os.getpid())\n"
        + body
    )
    return subprocess.Popen(
        [sys.executable, "mine.py"],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    )


def test_answers_come_in_order_from_two_processes(tmp_path):
    run = script(tmp_path, "print(list(map_on_cores(chores.meet, range(6), cores=2)))")
    assert run.communicate(timeout=60)[0] == "[0, 1, 4, 9, 16, 25]\n"


@pytest.mark.parametrize(
    ("work", "item", "last_line", "place"),
    [
        ("die_if_a_worker", 1, "WorkerDied: The work ended with no answer.", "in receive"),
        ("fail_if_a_worker", "plain", "ValueError: only in the worker", "in fail_if_a_worker"),
        ("fail_if_a_worker", "awkward", "Awkward: this and that", "in fail_if_a_worker"),
    ],
)
def test_a_failure_in_a_worker_is_raised_in_the_parent(tmp_path, work, item, last_line, place):
    run = script(tmp_path, f"list(map_on_cores(chores.{work}, [{item!r}] * 4, cores=2))")
    output = run.communicate(timeout=60)[0].strip()
    assert run.returncode == 1 and last_line in output.splitlines()[-1] and place in output


def test_a_worker_that_cannot_load_its_work_says_why(tmp_path):
    body = "import time\ndef nap(seconds): time.sleep(seconds)\nlist(map_on_cores(nap, [0.05] * 600, cores=2))"
    assert "attribute 'nap'" in script(tmp_path, body).communicate(timeout=60)[0]


def test_an_error_is_raised_as_itself_and_no_items_give_no_answers():
    with pytest.raises(ValueError, match="seven"):
        list(map_on_cores(int, ["6", "seven"]))
    assert list(map_on_cores(int, [])) == []


@pytest.mark.skipif(sys.platform == "win32", reason="It signals a process group.")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_no_worker_outlives_its_parent(tmp_path, stop):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(30)
        work = f"list(map_on_cores(chores.hold, [{server.getsockname()[1]}] * 2, cores=2))"
        run = script(tmp_path, f"try: {work}\nexcept KeyboardInterrupt: pass")
        lines = [server.accept()[0] for _ in range(2)]
        os.killpg(run.pid, getattr(signal, stop))
        for line in lines:
            with line:
                line.settimeout(10)
                assert line.recv(1) == b""
    assert run.communicate(timeout=10)[0] == ""
