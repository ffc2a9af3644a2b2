"""What is kept of seats and proposals. A new field needs a default, so that the released files can still be read."""

from hashlib import sha256
from typing import Literal, TypeAlias

import msgspec
from msgspec import Struct

from ledger.model.ids import Id

Asks: TypeAlias = Literal["own", "blows", "all"]
"""Which of an action's dice are asked for. Affray rolls the others."""


class Seat(Struct, kw_only=True):
    """A phone's right to act for a character and their hirelings."""

    id: str
    key_digest: str
    character: Id
    character_added_at: str
    """When the character was added. After a `restore`, their id could be someone else's."""
    code: int | None = None
    """Shown on the phone and to the GM, who can then tell who is asking. None if the seat was given unasked."""
    is_granted: bool = False
    at_once: bool = False
    """If True, what it proposes need not wait for the GM."""
    dropped: list[str] = []
    """The ids of its last few proposals that were dropped, so that sending one again does not bring it back."""
    was_declined: bool = False
    """True if the GM declined the last thing that it proposed."""


class Answer(Struct, frozen=True):
    """What was said to one of a proposal's questions."""

    subject: str
    """What the question was about."""
    said: str
    by: Id | None = None
    """The character whose seat answered, or None for the GM."""


class Proposal(Struct, kw_only=True):
    """An action that is not yet in the log, since it waits for the GM or for a die."""

    id: str
    """The log stores this with the action, which is how a proposal is known to have been recorded."""
    line: str
    names: dict[Id, str]
    """What those on stage were called when the line was written, as far as its writer knew."""
    seat: str | None = None
    """The seat that proposed it, or None if the GM began it."""
    by: Id | None = None
    """That seat's character."""
    doers: list[Id]
    moment: str
    """A digest of what the line meant, and when. The proposal has lapsed if that no longer matches."""
    seed: str
    begun_as: int
    """The number that the next action had when it was proposed. With the seed, it fixes Affray's dice."""
    asks: Asks = "own"
    is_taken: bool
    lets_affray_roll: bool = False
    is_forced: bool = False
    answers: list[Answer] = []
    command_digest: str | None = None
    """Recognises a seat's command if the GM enters it too."""
    was_entered_by_hand: bool = False


class Loss(Struct):
    """An earlier file of seats that could not be read. The GM is shown this until they dismiss it."""

    why: str
    kept_as: str | None = None
    """The name of its copy, or None while the file itself is still in place."""


class Seating(Struct):
    """A campaign's seats and proposals."""

    campaign: str
    """The hash of the log's first event. Another campaign under the same name has no seats."""
    seats: list[Seat] = []
    proposals: list[Proposal] = []
    loss: Loss | None = None


def digest_of(value: object) -> str:
    return sha256(msgspec.json.encode(value)).hexdigest()
