"""Replayed states, kept to save replaying again. They are only a cache: any that is in doubt is passed over."""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from itertools import pairwise
from typing import NamedTuple

import msgspec
from sqlalchemy import LargeBinary, bindparam, cast, delete, insert, select

from ledger.model.record import Head
from ledger.model.state import State
from ledger.store.faults import Damage
from ledger.store.log import Log
from ledger.store.schema import snapshots

_THINNING = 4
"""A gap may be a quarter of its distance from the end. So few are kept, and looking back costs only as it is far."""

_decode = msgspec.json.Decoder(State).decode
_NEWEST = (
    select(snapshots.c.seq, cast(snapshots.c.state, LargeBinary), cast(snapshots.c.seal, LargeBinary))
    .where(snapshots.c.seq <= bindparam("last"))
    .order_by(snapshots.c.seq.desc())
    .limit(1)
)
_SEQS = select(snapshots.c.seq).order_by(snapshots.c.seq)
_VOID = delete(snapshots).where(snapshots.c.seq > bindparam("after"))
_DROP = delete(snapshots).where(snapshots.c.seq == bindparam("spare"))


class Snapshot(NamedTuple):
    head: Head
    state: State


def _seal(reducers: int, head: Head, state: bytes) -> bytes:
    """Ties the state to the reducers that made it and the chain that it came from, and shows any damage."""
    return sha256(f"{reducers}/{head.hash}/".encode() + state).hexdigest().encode()


def newest_first(log: Log, reducers: int, last: int) -> Iterator[Snapshot]:
    with suppress(Damage):
        while rows := log.database.run(_NEWEST, {"last": last}):
            seq, state, seal = rows[0]
            last = min(last, seq) - 1
            with suppress(Damage, ValueError, zlib.error):
                head = log.head_at(seq)
                if state and seal == _seal(reducers, head, state):
                    yield Snapshot(head, _decode(zlib.decompress(state)))


def save(log: Log, reducers: int, new: Sequence[Snapshot], void_after: int) -> None:
    """Adds snapshots, given oldest first, in place of any after `void_after`."""
    with suppress(Damage):
        log.database.run(_VOID, {"after": void_after})
        old = [seq for (seq,) in log.database.run(_SEQS)]
        kept = worth_keeping([*old, *(each.head.seq for each in new)])
        if spare := [{"spare": seq} for seq in old if seq not in kept]:
            log.database.run(_DROP, spare)
        log.database.run(insert(snapshots), [_row(reducers, each) for each in new if each.head.seq in kept])


def _row(reducers: int, snapshot: Snapshot) -> dict[str, object]:
    # Foes who got away are kept for years, and are so alike that packing them is quicker than writing them out.
    state = zlib.compress(msgspec.json.encode(snapshot.state), level=1)
    return {"seq": snapshot.head.seq, "state": state, "seal": _seal(reducers, snapshot.head, state).decode()}


def worth_keeping(seqs: Sequence[int]) -> set[int]:
    kept = [0]
    for seq, following in pairwise(seqs):
        if (following - kept[-1]) * _THINNING > seqs[-1] - following:
            kept.append(seq)
    return {*kept[1:], seqs[-1]}
