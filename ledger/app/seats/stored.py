"""What is kept of seats and proposals, in a file beside the campaign.

It is changed only under the campaign's write lock, so every program that has the campaign open sees the same.
"""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Literal, TypeAlias

import msgspec
from msgspec import Struct

from ledger.app.campaign import Campaign
from ledger.app.private_files import write_private
from ledger.model.ids import Id

Asks: TypeAlias = Literal["own", "blows", "all"]
"""Which of an action's dice are asked for. Affray rolls the others."""


class Seat(Struct):
    """A phone's right to act for a character and their hirelings."""

    id: str
    key_digest: str
    character: Id
    added: str
    """When the character was added. After a `restore`, their id could be someone else's."""
    code: int
    """Shown on the phone and to the GM, who can then tell who is asking."""
    is_granted: bool = False
    at_once: bool = False
    """If True, what it proposes need not wait for the GM."""
    declined: list[str] = []
    """The ids of its last few proposals that were dropped, so that sending one again does not bring it back."""
    was_declined: bool = False
    """True if the GM declined the last thing that it proposed."""


class Answer(Struct, frozen=True):
    subject: str
    said: str
    by: Id | None = None


class Proposal(Struct):
    """An action that is not yet in the log, since it waits for the GM or for a die."""

    id: str
    """The log stores this with the action, which is how a proposal is known to have been recorded."""
    line: str
    seat: str | None
    """The seat that proposed it, or None if the GM began it."""
    by: Id | None
    doers: list[Id]
    moment: str
    seed: str
    begun_as: int
    asks: Asks
    is_taken: bool
    lets_affray_roll: bool = False
    is_forced: bool = False
    answers: list[Answer] = []
    command: str = ""
    """A digest of its command, by which the same one is recognised if the GM enters it."""
    was_entered_by_hand: bool = False


class Seating(Struct):
    campaign: str
    """The hash of the log's first event. Another campaign under the same name has no seats."""
    seats: list[Seat] = []
    proposals: list[Proposal] = []


def digest_of(value: object) -> str:
    return sha256(msgspec.json.encode(value)).hexdigest()


def file_of(campaign: Path) -> Path:
    return campaign.with_name(f".{campaign.name}-seats")


def read(campaign: Campaign) -> Seating:
    """Return what is kept. If nothing is, or it cannot be read, the players have only to ask again."""
    identity = campaign.log.head_at(1).hash
    with suppress(OSError, msgspec.DecodeError, UnicodeDecodeError):
        kept = msgspec.json.decode(file_of(campaign.log.path).read_bytes(), type=Seating)
        if kept.campaign == identity:
            return kept
    return Seating(identity)


def write(campaign: Campaign, seating: Seating) -> None:
    write_private(file_of(campaign.log.path), msgspec.json.encode(seating).decode())
