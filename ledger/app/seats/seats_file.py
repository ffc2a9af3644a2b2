"""Reads and writes the file of seats and proposals, which lies beside the campaign.

It is changed only under the campaign's write lock, so every program that has the campaign open sees the same.
"""

from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from ledger.app.campaign import Campaign
from ledger.app.private_files import write_private
from ledger.app.seats.stored import Loss, Seating
from ledger.kernel.faults import StoreFault
from ledger.store.files import free_name, whole_file
from ledger.store.privacy import OWNER_ONLY

FORMAT = 1
"""Raise it if an older Affray would misread the file."""


class _Contents(Struct):
    """The whole file, as JSON."""

    format: int
    checksum: str = ""
    """Of the seating's bytes, since damage can leave valid JSON with another die in it."""
    seating: Raw = Raw()


def path_for(campaign: Path) -> Path:
    return campaign.with_name(f".{campaign.name}-seats")


def read(campaign: Campaign) -> Seating:
    """Return what is kept. If the file cannot be read, there are no seats, and `loss` says why."""
    empty = Seating(campaign.log.head_at(1).hash)
    try:
        kept = _decoded(path_for(campaign.log.path).read_bytes())
    except FileNotFoundError:
        return empty
    except OSError as problem:
        kept = Loss(f"could not be opened ({problem.strerror})")
    if isinstance(kept, Loss):
        return replace(empty, loss=kept)
    return kept if kept.campaign == empty.campaign else empty


def _decoded(data: bytes) -> Seating | Loss:
    try:
        contents = msgspec.json.decode(data, type=_Contents)
        if contents.format > FORMAT:
            return Loss("was written by a newer Affray")
        if contents.checksum == sha256(contents.seating).hexdigest():
            return msgspec.json.decode(contents.seating, type=Seating)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        pass
    return Loss("was damaged")


def write(campaign: Campaign, seating: Seating) -> None:
    """Replace the file. One that could not be read is copied first."""
    keep_what_was_lost(campaign, seating)
    data = msgspec.json.encode(seating)
    contents = _Contents(FORMAT, sha256(data).hexdigest(), Raw(data))
    write_private(path_for(campaign.log.path), msgspec.json.encode(contents).decode())


def keep_what_was_lost(campaign: Campaign, seating: Seating) -> None:
    """Copy the file if it could not be read and has no copy yet, and note the copy's name in the seating."""
    if seating.loss is None or seating.loss.kept_as:
        return
    path = path_for(campaign.log.path)
    try:
        data = path.read_bytes()
    except OSError as problem:
        raise StoreFault(f"{path} cannot be read: {problem.strerror}.", "Make it readable, or delete it.") from None
    copy = free_name(path.with_name(f"{path.name}.damaged"))
    with whole_file(copy, mode=OWNER_ONLY) as draft:
        draft.write_bytes(data)
    seating.loss.kept_as = copy.name
