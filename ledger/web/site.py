"""What every route is given."""

from asyncio import Lock
from collections.abc import Callable
from dataclasses import dataclass, field

from starlette.requests import Request

from ledger.app.app import App
from ledger.app.screen.overview import Overview
from ledger.app.serving.campaign_manager import CampaignManager
from ledger.app.serving.jobs import Jobs
from ledger.web.changes import Changes
from ledger.web.keys import Keys


@dataclass
class Site:
    """The state that all the routes of one server share."""

    manager: CampaignManager
    keys: Keys
    changes: Changes
    origin: str
    """The address at which players' devices can reach the server."""
    shared: bool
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
    def players_address(self) -> str:
        return f"{self.origin}/players?key={self.keys.of['players']}"


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site
