"""Runs the web server, and stops it without waiting for open pages."""

import asyncio
import mimetypes
import socket
import webbrowser
from collections.abc import Callable
from contextlib import ExitStack, suppress
from threading import Thread
from typing import NamedTuple

import uvicorn

from ledger.app.serving.campaign_manager import CampaignManager
from ledger.app.serving.working_ahead import working_ahead
from ledger.kernel.refusal import Refusal
from ledger.web import network
from ledger.web.changes import Changes
from ledger.web.keys import Keys
from ledger.web.routes import application
from ledger.web.site import Site

USUAL_PORT = 8020
_EVERY_ADDRESS = "0.0.0.0"


class Addresses(NamedTuple):
    """The addresses of the GM's screen and the players' page, each with its key."""

    gm: str
    players: str


class Server(uvicorn.Server):
    """The screen's server. It listens from the moment that it is made, so that its port is known."""

    def __init__(self, manager: CampaignManager, port: int | None, share: bool) -> None:
        # Windows' registry may call a script plain text, which a browser would then refuse to run.
        mimetypes.add_type("text/javascript", ".js")
        self.listener = _listen(_host(share), port)
        self.port: int = self.listener.getsockname()[1]
        origin = f"http://{network.LOOPBACK}:{self.port}"
        self.site = Site(manager, Keys(manager.folder), Changes(manager), origin, share, self.share)
        for_phones = network.likeliest(network.addresses()) if share else None
        self.addresses = Addresses(
            f"{origin}/?key={self.site.keys.of['gm']}", self.site.players_address(for_phones or network.LOOPBACK)
        )
        self._switching = asyncio.Lock()
        self.when_ready: Callable[[], object] = lambda: None
        super().__init__(
            uvicorn.Config(
                application(self.site),
                lifespan="off",
                ws="none",
                # Only a proxy on this computer is believed about who is asking, whatever the environment says.
                forwarded_allow_ips=network.LOOPBACK,
                timeout_graceful_shutdown=1,
                log_config=None,
                log_level="critical",
                access_log=False,
            )
        )

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await self._accept()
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

    async def share(self, shared: bool) -> None:
        """Open the port to the network, or close it and cut off other devices. This computer's pages stay connected."""
        async with self._switching:
            if shared == self.site.shared:
                return
            # Two listeners cannot have one port, so the old one goes first.
            for each in self.servers:
                each.close()
            try:
                self.listener = _listen(_host(shared), self.port)
                self.site.shared = shared
            except Refusal as refusal:
                self.listener = _listen(_host(self.site.shared), self.port)
                raise Refusal(refusal.cause, "Close the program that is using it, or start Affray again.") from None
            finally:
                await self._accept()
            if not shared:
                self._cut_off_other_devices()

    async def _accept(self) -> None:
        # asyncio sets this only on sockets of its own making. Without it, an answer's body may wait 40 ms.
        self.listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        await super().startup([self.listener])

    def _cut_off_other_devices(self) -> None:
        for connection in list(self.server_state.connections):
            peer = connection.transport.get_extra_info("peername")
            if not (peer and network.is_loopback(peer[0])):
                connection.transport.abort()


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


def _host(shared: bool) -> str:
    return _EVERY_ADDRESS if shared else network.LOOPBACK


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
