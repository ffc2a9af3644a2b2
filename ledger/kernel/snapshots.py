"""Stores and loads snapshots. They are only a cache, so any that is in doubt is passed over."""

import zlib
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from itertools import pairwise
from typing import Generic, NamedTuple

import msgspec
from sqlalchemy import LargeBinary, bindparam, cast, delete, insert, select

from ledger.kernel.faults import Damage
from ledger.kernel.log import Log
from ledger.kernel.records import Head
from ledger.kernel.sqlite.schema import snapshots
from ledger.kernel.transition import S, T

_THINNING = 4
_WIDEST_GAP = 4_000
"""In events. A gap may be a quarter of its distance from the head, up to this, which bounds what any query replays."""
_AS_OF_BYTES = 7

_AT = select(cast(snapshots.c.state, LargeBinary), cast(snapshots.c.seal, LargeBinary)).where(
    snapshots.c.seq == bindparam("seq")
)
_SEQS = select(snapshots.c.seq).order_by(snapshots.c.seq)
_VOID = delete(snapshots).where(snapshots.c.seq > bindparam("after"))
_DROP = delete(snapshots).where(snapshots.c.seq == bindparam("spare"))


class Snapshot(NamedTuple, Generic[S]):
    """The state at some head, from which a replay can start."""

    head: Head
    state: S
    as_of: int = 0
    """If it was made later than its head: the `seq` up to which corrections are already in it."""


def seqs(log: Log) -> list[int]:
    """Return the `seq` of each stored snapshot, oldest first."""
    with suppress(Damage):
        return [seq for (seq,) in log.database.run(_SEQS)]
    return []


def load(log: Log[S, T], seq: int) -> Snapshot[S] | None:
    """Return a stored snapshot, or None if it is missing, damaged, or made by other reducers."""
    with suppress(Damage, ValueError, OverflowError, zlib.error):
        for packed, seal in log.database.run(_AT, {"seq": seq}):
            head, as_of = log.head_at(seq), int.from_bytes((packed or b"")[:_AS_OF_BYTES])
            if packed and seal == _seal(log, head, as_of, packed):
                text = zlib.decompress(packed[_AS_OF_BYTES:])
                return Snapshot(head, msgspec.json.decode(text, type=type(log.domain.initial_state)), as_of)
    return None


def save(log: Log[S, T], new: Sequence[Snapshot[S]], void_after: int) -> None:
    """Store snapshots, given oldest first, in place of any after `void_after`, and thin out the old ones."""
    with suppress(Damage):
        log.database.run(_VOID, {"after": void_after})
        old = seqs(log)
        kept = worth_keeping([*old, *(each.head.seq for each in new)])
        if spare := [{"spare": seq} for seq in old if seq not in kept]:
            log.database.run(_DROP, spare)
        log.database.run(insert(snapshots), [_row(log, each) for each in new if each.head.seq in kept])


def worth_keeping(taken: Sequence[int]) -> set[int]:
    """Return the snapshots to keep: close together near the head, and further apart long ago."""
    kept = [0]
    for seq, following in pairwise(taken):
        if following - kept[-1] > min(_WIDEST_GAP, (taken[-1] - following) / _THINNING):
            kept.append(seq)
    return {*kept[1:], taken[-1]}


def _row(log: Log[S, T], snapshot: Snapshot[S]) -> dict[str, object]:
    head, state, as_of = snapshot
    # A large state repeats itself so much that compressing it is quicker than writing it out.
    packed = as_of.to_bytes(_AS_OF_BYTES) + zlib.compress(msgspec.json.encode(state), level=1)
    return {"seq": head.seq, "state": packed, "seal": _seal(log, head, as_of, packed).decode()}


def _seal(log: Log, head: Head, as_of: int, packed: bytes) -> bytes:
    """Return a hash that ties the state to the reducers that made it, and to the chain that it came from."""
    hash_ = log.head_at(as_of).hash if as_of else ""
    # No hash covers the index of corrections. If it loses one, the log is read again, and that finds the damage.
    corrections = log.count_corrections(max(head.seq, as_of))
    sealed = f"{log.domain.reducer_version}/{head.hash}/{hash_}/{corrections}/".encode() + packed
    return sha256(sealed).hexdigest().encode()
