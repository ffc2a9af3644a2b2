"""Runs the web server, and stops it without waiting for open pages."""

import asyncio
import mimetypes
import socket
import webbrowser
from collections.abc import Callable
from contextlib import ExitStack, suppress
from ipaddress import ip_address
from threading import Thread
from typing import NamedTuple

import ifaddr
import uvicorn

from ledger.app.serving.campaign_manager import CampaignManager
from ledger.app.serving.working_ahead import working_ahead
from ledger.kernel.refusal import Refusal
from ledger.web.changes import Changes
from ledger.web.keys import Keys
from ledger.web.routes import application
from ledger.web.site import Site

USUAL_PORT = 8020
_LOOPBACK = "127.0.0.1"


class Addresses(NamedTuple):
    """The addresses of the GM's screen and the players' page, each with its key."""

    gm: str
    players: str


class Server(uvicorn.Server):
    """The screen's server. It listens from the moment that it is made, so that its port is known."""

    def __init__(self, manager: CampaignManager, port: int | None, share: bool) -> None:
        # Windows' registry may call a script plain text, which a browser would then refuse to run.
        mimetypes.add_type("text/javascript", ".js")
        self.listener = _listen("0.0.0.0" if share else _LOOPBACK, port)
        # asyncio sets this only on sockets of its own making. Without it, an answer's body may wait 40 ms.
        self.listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        port = self.listener.getsockname()[1]
        origin = f"http://{_on_the_network() if share else _LOOPBACK}:{port}"
        self.site = Site(manager, Keys(manager.folder), Changes(manager), origin, share)
        self.addresses = Addresses(
            f"http://{_LOOPBACK}:{port}/?key={self.site.keys.of['gm']}", self.site.players_address
        )
        self.when_ready: Callable[[], object] = lambda: None
        super().__init__(
            uvicorn.Config(
                application(self.site),
                lifespan="off",
                ws="none",
                timeout_graceful_shutdown=1,
                log_config=None,
                log_level="critical",
                access_log=False,
            )
        )

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup([self.listener])
        await asyncio.to_thread(self.site.manager.warm_up)
        self.when_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.site.changes.stop()
        self.site.manager.remote.stop()
        try:
            await super().shutdown([self.listener])
        finally:
            self.site.jobs.close()
            self.site.app.back_up_before_closing()

    def stop(self) -> None:
        self.should_exit = True


def run(
    manager: CampaignManager,
    port: int | None,
    share: bool,
    browser: bool,
    ready: Callable[[Addresses], None],
    can_quit: bool = False,
) -> None:
    """Serve until stopped. `ready` is called with the addresses once pages can be asked for."""
    server = Server(manager, port, share)
    server.site.quit = server.stop if can_quit else None
    until_stopped = ExitStack()

    def when_ready() -> None:
        until_stopped.enter_context(working_ahead(manager, server.site.jobs))
        ready(server.addresses)
        if browser:
            # A browser that runs in the terminal would hold the server up.
            Thread(target=webbrowser.open, args=[server.addresses.gm], daemon=True).start()

    server.when_ready = when_ready
    with suppress(KeyboardInterrupt), until_stopped:
        server.run()


def _listen(host: str, port: int | None) -> socket.socket:
    """Listen on the port. With none, use the usual port if it is free, and otherwise any."""
    with suppress(OSError):
        return socket.create_server((host, USUAL_PORT if port is None else port))
    try:
        return socket.create_server((host, port or 0))
    except OSError as problem:
        raise Refusal(
            f"Port {port} cannot be used: {problem.strerror}.", "Choose another, or leave out --port."
        ) from None


def _on_the_network() -> str:
    """Return this machine's address, preferring a home network's to a VPN's or a container's."""
    found = [
        ip_address(each.ip) for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str)
    ]
    usable = [str(each) for each in found if not (each.is_loopback or each.is_link_local)]
    return min(
        usable, key=lambda each: (not each.startswith("192.168."), not each.startswith("10.")), default=_LOOPBACK
    )
