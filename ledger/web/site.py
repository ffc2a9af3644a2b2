"""What every route is given."""

from asyncio import Lock
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from starlette.requests import Request

from ledger.app.app import App
from ledger.app.screen.overview import Overview
from ledger.app.seats.proposals import Proposals
from ledger.app.seats.seats import Seats
from ledger.app.serving.campaign_manager import CampaignManager
from ledger.app.serving.jobs import Jobs
from ledger.kernel.refusal import Refusal
from ledger.web.changes import Changes
from ledger.web.keys import Keys
from ledger.web.network import LOOPBACK


async def _nothing_to_share(shared: bool) -> None:
    raise Refusal("This screen has no port to share.", "Start it with `affray serve`.")


@dataclass
class Site:
    """The state that all the routes of one server share."""

    manager: CampaignManager
    keys: Keys
    changes: Changes
    origin: str
    """The address at which this computer reaches the server."""
    shared: bool
    """Whether other devices can connect."""
    share: Callable[[bool], Awaitable[None]] = _nothing_to_share
    """Turns sharing on or off."""
    players_page: tuple[Overview, str] | None = None
    """The overview from which the players' page was last rendered, and that page."""
    quit: Callable[[], None] | None = None
    """Stops the server, if there is no terminal to do it from."""
    jobs: Jobs = field(default_factory=Jobs)
    chronicle: tuple[Overview, str] | None = None
    """The overview for which the players' chronicle was last made, and that chronicle."""
    making_chronicle: Lock = field(default_factory=Lock)

    @property
    def app(self) -> App:
        return self.manager.app

    @property
    def seats(self) -> Seats:
        return self.manager.remote.seats

    @property
    def proposals(self) -> Proposals:
        return self.manager.remote.proposals

    def origin_at(self, host: str) -> str:
        return self.origin.replace(LOOPBACK, host)

    def players_address(self, host: str = LOOPBACK) -> str:
        return f"{self.origin_at(host)}/players?key={self.keys.of['players']}"


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site
