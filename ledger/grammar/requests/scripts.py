"""Declares `run`, `shell`, `demo` and `serve`. The terminal carries out the last three itself."""

from pathlib import Path

from ledger.declaring.commands import Listed, command
from ledger.declaring.options import encoding_option
from ledger.declaring.parameters import Between, FileName, argument, option


@command(
    "run",
    "run evening.txt --dry-run",
    listed=Listed("Setup", "Play a file of commands", "run evening.txt"),
    position=50,
    use_case="scripts:run",
    in_scripts=False,
)
@argument("file", type=FileName(allow_dash=True), metavar="FILE|-")
@option("--dry-run", is_flag=True, help="Show what would happen, and record nothing.")
@option("--again", is_flag=True, help="Run a file that has been run before.")
@encoding_option
class Run:
    """Play a file of commands, one a line. It is recorded whole or not at all, and may begin with `init`."""

    file: str
    dry_run: bool
    again: bool
    encoding: str | None
    data: bytes | None = None
    """In place of the file, from a front end that has the script itself."""


@command(
    "shell",
    listed=Listed("Setup", "Type commands at a prompt", "shell"),
    position=40,
    in_scripts=False,
    stands_alone=True,
)
@encoding_option
class Shell:
    """Play at a prompt, with completion, history, and questions for the players' own dice.

    Type commands without `affray`. Tab completes, `help` lists, and `quit` or Ctrl-D leaves.
    """

    encoding: str | None


@command(
    "demo",
    "demo my-demo",
    listed=Listed("Setup", "See a made-up campaign", "demo"),
    position=20,
    in_scripts=False,
    stands_alone=True,
)
@argument("folder", type=FileName(path_type=Path), required=False)
class Demo:
    """Play a made-up campaign into a new folder, explain a disputed ruling, audit the log and count outcomes."""

    folder: Path | None


@command(
    "serve",
    "serve --share",
    listed=Listed("Setup", "Open the screen in a browser", "serve"),
    position=10,
    in_scripts=False,
    stands_alone=True,
)
@option("--port", type=Between(0, 65535), metavar="N", help="Otherwise the usual one, if it is free. 0 is any.")
@option("--share", is_flag=True, help="Let phones on the local network in too. The traffic is not encrypted.")
@option("--no-open", is_flag=True, help="Do not open the browser.")
class Serve:
    """Open the GM's screen in the browser, with a page for the players. It needs no internet. Ctrl-C stops it."""

    port: int | None
    share: bool
    no_open: bool
