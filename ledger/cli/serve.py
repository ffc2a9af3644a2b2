"""`serve`: starts the screen, and prints its addresses."""

from urllib.parse import urlsplit

from ledger.app.result import json_line
from ledger.app.serving.campaign_manager import CampaignManager
from ledger.cli import terminal
from ledger.cli.results import show_notices
from ledger.grammar.parsing import Parsed
from ledger.text.lines import Line
from ledger.web.network import LOOPBACK
from ledger.web.server import Addresses, run


def serve(named: str | None, parsed: Parsed) -> None:
    request, manager = parsed.request, CampaignManager(named, parsed.seed)

    def ready(addresses: Addresses) -> None:
        if parsed.json:
            terminal.write(f"{json_line(addresses._asdict())}\n")
        else:
            terminal.write(f"Your screen:    {addresses.gm}\nPlayers' page:  {addresses.players}\n")
            sharing = "" if request.share else " For phones, tap Players on your screen."
            terminal.say([Line(f"Ctrl-C stops it.{sharing}", "quiet")])
        if request.share:
            terminal.noted(["It is open to the local network, and the traffic is not encrypted."])
            if urlsplit(addresses.players).hostname == LOOPBACK:
                terminal.noted(["This computer seems to be on no network. Join one, and tap Players for the address."])
        show_notices(manager.app)

    run(manager, request.port, request.share, not request.no_open, ready)
    show_notices(manager.app)
