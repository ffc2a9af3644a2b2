"""Replayed states, kept to save replaying again. They are only a cache: any that is in doubt is passed over."""

from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple

import msgspec
from sqlalchemy import LargeBinary, bindparam, cast, delete, insert, select

from ledger.model.record import Head
from ledger.model.state import State
from ledger.store.faults import Damage
from ledger.store.log import Log
from ledger.store.schema import snapshots

KEPT = 32

_decode = msgspec.json.Decoder(State).decode
_NEWEST = (
    select(snapshots.c.seq, cast(snapshots.c.state, LargeBinary), cast(snapshots.c.seal, LargeBinary))
    .where(snapshots.c.seq <= bindparam("last"))
    .order_by(snapshots.c.seq.desc())
    .limit(1)
)
_RECENT = select(snapshots.c.seq).order_by(snapshots.c.seq.desc()).limit(KEPT).scalar_subquery()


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
            with suppress(Damage, ValueError):
                head = log.head_at(seq)
                if state and seal == _seal(reducers, head, state):
                    yield Snapshot(head, _decode(state))


def save(log: Log, reducers: int, snapshot: Snapshot, void_after: int) -> None:
    state = msgspec.json.encode(snapshot.state)
    row = {"seq": snapshot.head.seq, "state": state, "seal": _seal(reducers, snapshot.head, state).decode()}
    with suppress(Damage):
        log.database.run(delete(snapshots).where(snapshots.c.seq > void_after))
        log.database.run(insert(snapshots), row)
        log.database.run(delete(snapshots).where(snapshots.c.seq.not_in(_RECENT)))
