"""The hash chain. Each row's hash covers the one before, so no row can change unnoticed."""

from collections.abc import Iterable, Iterator
from hashlib import sha256

from ledger.kernel.codec import Codec
from ledger.kernel.events import LogBegun
from ledger.kernel.faults import Damage, NewerLog
from ledger.kernel.records import FORMAT, Record

RECIPE = "sha256(previous hash in lower-case hex + body in UTF-8), the first with no previous hash"


def link(previous: bytes, body: bytes) -> bytes:
    """Return the hash of a row, from its body and the hash of the row before."""
    return sha256(previous + body).hexdigest().encode()


def checked(codec: Codec, rows: Iterable[tuple[int, bytes, bytes]], seq: int, previous: bytes) -> Iterator[Record]:
    """Yield the records in the rows that follow `seq`, and raise Damage at the first that breaks the chain."""
    for number, body, hash_ in rows:
        seq += 1
        if number != seq:
            raise Damage(f"event {seq} is missing", seq)
        if not body or hash_ != link(previous, body):
            raise Damage(f"event {seq} does not match its hash", seq)
        try:
            record = codec.decode(body)
        except (ValueError, RecursionError) as problem:
            record = codec.read_older_shape(seq, body, problem)
        if record.seq != seq:
            raise Damage(f"event {seq} says that it is event {record.seq}", seq)
        previous = hash_
        yield record


def check_opening(record: Record) -> LogBegun:
    """Return a log's first event, if it begins a log of the format that this release reads."""
    if not isinstance(record.event, LogBegun):
        raise Damage("it does not begin as a log does", 1)
    if record.event.format != FORMAT:
        raise NewerLog(f"its format is {record.event.format}, and this one reads {FORMAT}")
    return record.event
