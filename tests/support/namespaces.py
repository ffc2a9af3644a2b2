"""Network namespaces of a test's own, which reach nothing but each other. They need Linux, root and `ip`."""

import ctypes
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

import pytest

_CLONE_NEWNET = 0x40000000


class Namespace:
    def __init__(self, name):
        self.name = name
        self.command = ["ip", "netns", "exec", name]
        """The words that run a program in it."""

    def ip(self, *lines):
        subprocess.run(["ip", "-n", self.name, "-batch", "-"], input="\n".join(lines), text=True, check=True)

    def add_adapter(self, name, address, to=None):
        """Add an adapter that is wired to the one called `wire` in another namespace, or else to nothing."""
        far, far_end = (to, "wire") if to else (self, f"far-{name}")
        self.ip(
            f"link add {name} type veth peer name {far_end} netns {far.name}",
            f"address add {address} dev {name}",
            f"link set {name} up",
        )
        far.ip(f"link set {far_end} up")

    @contextmanager
    def entered(self):
        """Make this thread's new sockets in the namespace."""
        with Path("/proc/thread-self/ns/net").open() as home, Path("/var/run/netns", self.name).open() as there:
            _enter(there)
            try:
                yield
            finally:
                _enter(home)


def _enter(namespace):
    if ctypes.CDLL(None, use_errno=True).setns(namespace.fileno(), _CLONE_NEWNET):
        raise OSError(ctypes.get_errno(), "The namespace cannot be entered")


@contextmanager
def namespace():
    """Give a namespace with only a loopback, and remove it afterwards. Skip the test if none can be made."""
    if not shutil.which("ip") or os.name != "posix" or os.geteuid():
        pytest.skip("network namespaces need Linux, root and the `ip` of iproute2")
    made = Namespace(f"affray-test-{uuid4().hex[:12]}")
    try:
        for trial in (
            ["ip", "netns", "add", made.name],
            [*made.command, "ip", "link", "add", "trial", "type", "veth", "peer", "name", "far-trial"],
        ):
            if (tried := subprocess.run(trial, capture_output=True, text=True, check=False)).returncode:
                pytest.skip(f"network namespaces cannot be made here: {tried.stderr.strip()}")
        made.ip("link delete trial", "link set lo up")
        yield made
    finally:
        subprocess.run(["ip", "netns", "delete", made.name], capture_output=True, check=False)
