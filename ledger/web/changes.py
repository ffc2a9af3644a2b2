"""Noticing that the campaign has changed, whoever changed it, and telling every open stream."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path

from starlette.concurrency import run_in_threadpool

from ledger.app.screen.overview import Overview, current_overview
from ledger.app.serving.campaign_manager import CampaignManager
from ledger.kernel.refusal import Refusal

_HEAD_START_SECONDS = 0.02
"""How long other pages wait after a tap. The GM's browser paints sooner if nothing else is being drawn."""
_LONGEST_HOLD_SECONDS = 0.3
_LOOK_SECONDS = 0.1
_LOOKS_BETWEEN_READINGS = 20
"""The log is read after this many looks at its file's date, since some disks keep that only to two seconds."""


class Changes:
    """Wakes the open streams whenever the campaign may have changed."""

    def __init__(self, manager: CampaignManager) -> None:
        self.manager = manager
        self.streams = 0
        """How many are following. Each counts itself."""
        self.gm_streams = 0
        """How many of those are not the players'."""
        self.gm_is_behind = False
        """True from when a phone records an action until a page of the GM's is next drawn."""
        self._holding = 0
        self.stopping = False
        self._changed = {players: asyncio.Event() for players in (False, True)}
        self._looking: asyncio.Task[None] | None = None
        self._reading: dict[bool, asyncio.Future[Overview | None]] = {}

    def announce(self) -> None:
        """Wake every stream now. If the players' are being held back, they wake when that ends."""
        self._wake(players=False)
        if not self._holding:
            self._wake(players=True)

    async def announce_to_the_gm_first(self, is_recorded: bool) -> None:
        """Wake the GM's streams, and the players' once the GM's page has had its head start.

        If an action was recorded, the GM's browser has first to ask for its page, so the players wait for that too.
        """
        self.gm_is_behind = is_recorded and self.gm_streams > 0
        self._holding += 1
        self._wake(players=False)
        try:
            deadline = time.monotonic() + _LONGEST_HOLD_SECONDS
            while self.gm_is_behind and time.monotonic() < deadline:
                await asyncio.sleep(_HEAD_START_SECONDS / 4)
            await asyncio.sleep(_HEAD_START_SECONDS)
        finally:
            self._holding -= 1
            self._wake(players=True)

    def _wake(self, players: bool) -> None:
        self._reading.pop(players, None)
        changed, self._changed[players] = self._changed[players], asyncio.Event()
        changed.set()

    def announce_soon(self) -> None:
        asyncio.get_running_loop().call_later(_HEAD_START_SECONDS, self.announce)

    def stop(self) -> None:
        """End every stream. uvicorn would otherwise wait for them."""
        self.stopping = True
        self.announce()

    async def follow(self, players: bool) -> AsyncIterator[Overview | None]:
        """Yield the overview at once, and again whenever it may have changed.

        It is None while the file is unreadable.
        """
        if self._looking is None or self._looking.done():
            self._reading, self._looking = {}, asyncio.create_task(self._look())
        # What was read for the others may be a moment old.
        changed = self._changed[players]
        reading: asyncio.Future[Overview | None] = asyncio.ensure_future(run_in_threadpool(self._overview, players))
        while not self.stopping:
            yield await asyncio.shield(reading)
            await changed.wait()
            changed = self._changed[players]
            if players not in self._reading:
                self._reading[players] = asyncio.ensure_future(run_in_threadpool(self._overview, players))
            reading = self._reading[players]

    def _overview(self, players: bool) -> Overview | None:
        with suppress(Refusal):
            return current_overview(self.manager.app, players)
        return None

    async def _look(self) -> None:
        """Watch the file for other programs' writes, for as long as any stream is open."""
        while self.streams and not self.stopping:
            path = None
            with suppress(Refusal):
                path = self.manager.app.path
            was = _stamp(path)
            self.announce_soon()
            for _ in range(_LOOKS_BETWEEN_READINGS):
                await asyncio.sleep(_LOOK_SECONDS)
                if _stamp(path) != was:
                    break


def _stamp(path: Path | None) -> tuple[int, int] | None:
    """Return the file's date and size, or None if there is no file."""
    if path:
        with suppress(OSError):
            found = path.stat()
            return found.st_mtime_ns, found.st_size
    return None
