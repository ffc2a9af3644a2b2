"""The cache file that is kept beside a campaign, so that its log need not be read again.

It is a zip file, which is replaced whole and has a checksum for each part. A cache that is in doubt is ignored.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar
from zipfile import ZipFile

import msgspec

from ledger.kernel.records import Head
from ledger.kernel.refusal import Refusal
from ledger.store.files import whole_file

Kept = TypeVar("Kept")

_SEAL = "seal.json"


class _Seal(msgspec.Struct):
    head: Head
    made_by: str


class Cache(NamedTuple):
    """The cache of one campaign."""

    campaign: Path
    made_by: str
    """The versions of the code that it depends on."""

    @property
    def path(self) -> Path:
        return path_of(self.campaign)

    def read(self, unpack: Callable[[ZipFile], Kept]) -> tuple[Head, Kept] | None:
        """Return the head at which the cache was made and what `unpack` reads from it, or None if it is unusable.

        The caller must check how much of it the history still bears out.
        """
        # A damaged zip file raises errors of many kinds.
        with suppress(Exception), ZipFile(self.path) as packed:
            seal = msgspec.json.decode(packed.read(_SEAL), type=_Seal)
            if seal.made_by == self.made_by:
                return seal.head, unpack(packed)
        return None

    def write(self, head: Head, pack: Callable[[ZipFile], object]) -> None:
        """Replace the cache with what `pack` writes. Do nothing if the file cannot be written."""
        with (
            suppress(Refusal),
            whole_file(self.path, [self.campaign], replace=True) as draft,
            ZipFile(draft, "w") as packed,
        ):
            packed.writestr(_SEAL, msgspec.json.encode(_Seal(head, self.made_by)))
            pack(packed)


def path_of(campaign: Path) -> Path:
    """Return where the campaign's cache is, if it has one."""
    return campaign.with_name(f"{campaign.name}-cache")


def remove(campaign: Path) -> None:
    """Delete the campaign's cache. It holds secrets, so it goes when the campaign does."""
    _delete(path_of(campaign))
    remove_stale_index(campaign)


def remove_stale_index(campaign: Path) -> None:
    """Delete any search index that an earlier version left beside the campaign, since it holds secrets."""
    _delete(campaign.with_name(f"{campaign.name}-index"))


def remove_orphans(folder: Path) -> None:
    """Delete the caches of campaigns that are no longer in the folder, and every stale search index."""
    with suppress(OSError):
        for path in folder.glob("*.affray-cache"):
            if not path.with_suffix(".affray").exists():
                _delete(path)
        for path in folder.glob("*.affray-index"):
            _delete(path)


def _delete(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
