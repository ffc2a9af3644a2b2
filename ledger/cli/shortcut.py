"""`affray-screen`: `serve` for a desktop shortcut, which has no console and starts in no particular folder."""

import os
import sys
import webbrowser
from html import escape
from pathlib import Path
from tempfile import NamedTemporaryFile

from filelock import FileLock, Timeout

from ledger.app.context import campaigns_here
from ledger.app.private_files import write_private
from ledger.app.serving.campaign_manager import CampaignManager
from ledger.cli.streams import prepare_streams
from ledger.grammar.helping import HelpAsked
from ledger.grammar.parsing import Parsed, parse_arguments
from ledger.grammar.paths import with_home
from ledger.kernel.refusal import Refusal
from ledger.web.server import Addresses, run

_USUAL_FOLDER = "~/Affray"
_ADDRESS, _LOCK = Path(".affray-screen"), ".affray-screen.lock"


def main() -> None:
    """Start the screen. The arguments are an optional campaign or folder, and then the options of `serve`."""
    prepare_streams()
    arguments = sys.argv[1:]
    place = arguments.pop(0) if arguments and not arguments[0].startswith("-") else None
    try:
        parsed = parse_arguments(["serve", *arguments])
        assert parsed, "`serve` has no --version"
        _open(_go_to(place or parsed.campaign or os.environ.get("AFFRAY_CAMPAIGN")), parsed)
    except HelpAsked as asked:
        _show(asked.page)
    except (Refusal, OSError) as problem:
        _show(f"Affray cannot start.\n\n{problem}")
        sys.exit(1)


def _go_to(place: str | None) -> str | None:
    """Change to the folder of a campaign, or to a folder. Return the campaign's name, if it was a campaign."""
    path = Path(with_home(place or ("." if campaigns_here() else _USUAL_FOLDER)))
    if not place:
        path.mkdir(exist_ok=True)
    if not path.exists():
        raise Refusal(f"There is nothing at {path}.", "If the campaign has moved, change the shortcut to match.")
    name = None if path.is_dir() else path.name
    os.chdir(path.parent if name else path)
    return name


def _open(named: str | None, parsed: Parsed) -> None:
    """Start the screen, or open the browser on the one that is already running in this folder.

    The system releases the lock however the program ends, so no stale address is opened.
    """

    def ready(addresses: Addresses) -> None:
        write_private(_ADDRESS, addresses.gm)

    request = parsed.request
    try:
        with FileLock(_LOCK, timeout=0):
            _ADDRESS.unlink(missing_ok=True)
            run(
                CampaignManager(named, parsed.seed),
                request.port,
                request.share,
                not request.no_open,
                ready,
                can_quit=True,
            )
            _ADDRESS.unlink(missing_ok=True)
    except Timeout:
        # With no address it is still starting, and is about to open the browser itself.
        if _ADDRESS.exists() and (address := _ADDRESS.read_text(encoding="ascii")):
            webbrowser.open(address)


def _show(text: str) -> None:
    """Show a message in the browser, since a shortcut has no console."""
    with NamedTemporaryFile("w", encoding="utf-8", errors="replace", suffix=".html", delete=False) as file:
        file.write(f'<!doctype html><meta charset="utf-8"><title>Affray</title><pre>{escape(text)}</pre>')
    webbrowser.open(Path(file.name).as_uri())


if __name__ == "__main__":
    main()
