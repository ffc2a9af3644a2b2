"""Remembers what the GM has decided about a campaign's other copies, in a small file among its backups."""

from contextlib import suppress
from pathlib import Path

import msgspec

from ledger.kernel.records import Head
from ledger.store import backup_folder
from ledger.store.files import whole_file

_FILE = ".choices.json"


class Choices(msgspec.Struct):
    """The GM's decisions about one campaign's copies."""

    declined: dict[str, Head] = {}
    """The heads of the copies whose extra play the GM has chosen to go on without, by file name."""
    spares: set[str] = set()
    """The names of copies in the campaign's own folder that are not the one to play in."""


def read(campaign: Path) -> Choices:
    """Return the decisions, or none if the file is lost or damaged. The GM is then simply asked again."""
    with suppress(OSError, ValueError):
        return msgspec.json.decode((backup_folder.folder_of(campaign) / _FILE).read_bytes(), type=Choices)
    return Choices()


def write(campaign: Path, choices: Choices) -> None:
    if choices != read(campaign):
        with whole_file(backup_folder.make(campaign) / _FILE, [campaign], replace=True) as draft:
            draft.write_bytes(msgspec.json.encode(choices))


def name_of(path: Path) -> str:
    """Return a file's name with any bytes that are not UTF-8 escaped, since JSON cannot hold them."""
    return path.name.encode(errors="backslashreplace").decode()
