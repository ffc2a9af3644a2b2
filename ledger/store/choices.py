"""Remembers what the GM has decided about a campaign's other copies, in a small file among its backups."""

from contextlib import suppress
from pathlib import Path

import msgspec

from ledger.model.record import Head
from ledger.store import backup_folder
from ledger.store.files import whole_file

_FILE = ".choices.json"


class Choices(msgspec.Struct):
    declined: dict[str, Head] = {}
    """By file name: copies that hold play which the GM has chosen to go on without."""
    spares: set[str] = set()
    """The names of copies in the campaign's own folder that are not the one to play in."""


def read(campaign: Path) -> Choices:
    """If the file is lost or damaged, the GM is only asked again."""
    with suppress(OSError, ValueError):
        return msgspec.json.decode((backup_folder.folder_of(campaign) / _FILE).read_bytes(), type=Choices)
    return Choices()


def write(campaign: Path, choices: Choices) -> None:
    if choices != read(campaign):
        with whole_file(backup_folder.make(campaign) / _FILE, [campaign], replace=True) as draft:
            draft.write_bytes(msgspec.json.encode(choices))


def name_of(path: Path) -> str:
    """A file's name as it is remembered. JSON cannot hold a name that is not UTF-8."""
    return path.name.encode(errors="backslashreplace").decode()
