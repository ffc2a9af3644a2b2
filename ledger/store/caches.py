"""Files kept beside a campaign to save reading its log again. One that is in any doubt is passed over.

Each is a zip file, so that it is replaced whole or not at all, and each of its parts has a checksum.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar
from zipfile import ZipFile

import msgspec

from ledger.model.record import Head
from ledger.model.refusal import Refusal
from ledger.store.files import whole_file

Kept = TypeVar("Kept")

_SEAL = "seal.json"
_KINDS = ("cache", "index")


class _Seal(msgspec.Struct):
    head: Head
    made_by: str


class Cache(NamedTuple):
    campaign: Path
    kind: Literal["cache", "index"]
    made_by: str
    """The versions of the code that it depends on."""

    @property
    def path(self) -> Path:
        return self.campaign.with_name(f"{self.campaign.name}-{self.kind}")

    def read(self, unpack: Callable[[ZipFile], Kept]) -> tuple[Head, Kept] | None:
        """With the head at which it was made. How much of it still holds is for the history to say."""
        # A damaged zip file raises errors of many kinds.
        with suppress(Exception), ZipFile(self.path) as packed:
            seal = msgspec.json.decode(packed.read(_SEAL), type=_Seal)
            if seal.made_by == self.made_by:
                return seal.head, unpack(packed)
        return None

    def write(self, head: Head, pack: Callable[[ZipFile], object]) -> None:
        """In place of whatever was kept, if there is room and leave to write."""
        with (
            suppress(Refusal),
            whole_file(self.path, [self.campaign], replace=True) as draft,
            ZipFile(draft, "w") as packed,
        ):
            packed.writestr(_SEAL, msgspec.json.encode(_Seal(head, self.made_by)))
            pack(packed)


def files_of(campaign: Path) -> list[Path]:
    """Where its caches are, if it has them."""
    return [campaign.with_name(f"{campaign.name}-{kind}") for kind in _KINDS]


def remove(campaign: Path) -> None:
    """They hold its secrets, so they go when it does."""
    for path in files_of(campaign):
        with suppress(OSError):
            path.unlink()


def remove_orphans(folder: Path) -> None:
    """Removes the caches of files that are no longer in the folder."""
    with suppress(OSError):
        for kind in _KINDS:
            for path in folder.glob(f"*.affray-{kind}"):
                if not (campaign := path.with_suffix(".affray")).exists():
                    remove(campaign)
