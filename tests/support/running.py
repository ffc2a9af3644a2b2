"""Runs `affray serve` as a process of its own, on a loopback port."""

import json
import subprocess
from urllib.parse import parse_qs, urlsplit

from tests.support.gm import ENVIRONMENT
from tests.support.screen import client


def client_at(address):
    parts = urlsplit(address)
    return client(f"http://{parts.netloc}", parse_qs(parts.query)["key"][0])


class Running:
    """A running server. `command` is the words that come before `serve`."""

    def __init__(self, command, environment=ENVIRONMENT):
        command = [*map(str, command), "serve", "--json", "--no-open", "--port", "0"]
        self.process = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        line = self.process.stdout.readline()
        assert line, self.process.communicate()[1].decode()
        self.addresses = json.loads(line)
        self.gm, self.players = client_at(self.addresses["gm"]), client_at(self.addresses["players"])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.returncode is None:
            self.process.kill()
            self.process.communicate()
        self.gm.close()
        self.players.close()
