"""Checks a campaign's hash chain and tables, trusting nothing in the file."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sqlalchemy import LargeBinary, bindparam, cast, select

from ledger.game.domain import GAME
from ledger.kernel import chain
from ledger.kernel.events import Corrected
from ledger.kernel.faults import Damage
from ledger.kernel.log import ROW, derived
from ledger.kernel.progress import Progress, quietly
from ledger.kernel.records import Head, Record
from ledger.kernel.sqlite.database import Database
from ledger.kernel.sqlite.schema import TRIGGERS, events
from ledger.store.connecting import connect, revision
from ledger.store.receipts import ActionReceipt, Receipt

_PAGE = (
    select(*ROW, events.c.action, events.c.version, cast(events.c.type, LargeBinary))
    .where(events.c.seq > bindparam("after"))
    .order_by(events.c.seq)
    .limit(bindparam("size"))
)
_PAGE_SIZE = 4096


@dataclass
class Verdict:
    """The findings of `verify`."""

    sound: Head = field(default_factory=Head)
    """The end of the last whole action before any break in the chain."""
    first_bad: int | None = None
    problems: list[str] = field(default_factory=list)
    receipt_holds: bool | None = None
    corrected_since: list[tuple[int, Corrected]] = field(default_factory=list)
    """Corrections made after the receipt to actions that it covers, by their own numbers."""


def missing_triggers(database: Database) -> list[str]:
    """Return the names of the append-only triggers that are missing or changed."""
    found = {tuple(row) for row in database.run("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'")}
    return [name for name, sql in TRIGGERS.items() if (name, f"CREATE TRIGGER {name} {sql}") not in found]


def sound_rows(database: Database) -> Iterator[tuple[Record, Sequence[Any]]]:
    """Yield each record with its row, and raise Damage at the first that is not sound."""
    seq, previous, size, record = 0, b"", _PAGE_SIZE, None
    while True:
        try:
            rows = database.run(_PAGE, {"after": seq or -(2**63), "size": size})
        except Damage as damage:
            if size == 1:
                raise Damage(damage.what, seq + 1) from None
            # Creep up on the bad page, to save all that comes before it.
            size //= 8
            continue
        if not rows:
            break
        for record, row in zip(chain.checked(GAME.codec, [row[:3] for row in rows], seq, previous), rows, strict=True):
            if record.seq == 1:
                chain.check_opening(record)
            yield record, row
        seq, previous = rows[-1][0], rows[-1][2]
    if record is None:
        raise Damage("it holds no events", 1)
    if not record.ends:
        raise Damage(f"the log stops in the middle of action #{record.action}", seq + 1)


def verify(path: Path, receipt: Receipt | ActionReceipt | None = None, progress: Progress = quietly) -> Verdict:
    """Check the whole file, and the receipt if one is given. Damage is reported in the verdict, and not raised."""
    verdict = Verdict(receipt_holds=None if receipt is None else False)
    try:
        with closing(connect(path, salvage=True)) as database:
            _check_chain(database, verdict, receipt, progress)
        with closing(connect(path)) as database:
            _check_store(database, verdict)
    except Damage as damage:
        verdict.problems.append(damage.what)
    if receipt and not verdict.receipt_holds:
        verdict.problems.append(_why_not_held(receipt, verdict.sound))
    verdict.problems = list(dict.fromkeys(verdict.problems))
    return verdict


def _why_not_held(receipt: Receipt | ActionReceipt, sound: Head) -> str:
    if isinstance(receipt, Receipt):
        unit, number, last = "event ", receipt.seq, sound.seq
    else:
        unit, number, last = "action #", receipt.action, sound.action
    if last < number:
        return f"the receipt is for {unit}{number}, but the sound log ends at {unit}{last}"
    return f"the receipt does not match {unit}{number}: the log was rewritten, or it is another campaign's"


def _reaches(record: Record, receipt: Receipt | ActionReceipt) -> bool:
    """Return True if the record may be the one whose hash the receipt gives. The first such record is."""
    if isinstance(receipt, Receipt):
        return record.seq == receipt.seq
    return record.ends and record.action >= receipt.action


def _check_chain(
    database: Database, verdict: Verdict, receipt: Receipt | ActionReceipt | None, progress: Progress
) -> None:
    covered, misfiled, last = 0, [], None
    try:
        for record, row in sound_rows(database):
            action, version, type_ = derived(record)
            if row[3] != action or row[4] != version or row[5] != type_.encode():
                misfiled.append(record.seq)
            if record.ends:
                last = row[2], record
                progress(record.seq)
            if receipt is None:
                continue
            if not covered and _reaches(record, receipt):
                verdict.receipt_holds, covered = row[2].decode().startswith(receipt.digits), record.action
            elif (
                isinstance(event := record.event, Corrected)
                and min([event.of, *(key[0] for key in event.strike + event.restore)]) <= covered
            ):
                verdict.corrected_since.append((record.action, event))
    except Damage as damage:
        verdict.first_bad = damage.seq
        verdict.problems.append(damage.what)
    if last:
        verdict.sound = Head(last[1].seq, last[0].decode(), last[1].action)
    if misfiled:
        verdict.first_bad = misfiled[0]
        more = f" (and {len(misfiled) - 1} more)" if len(misfiled) > 1 else ""
        verdict.problems.append(
            f"a derived column of event {misfiled[0]}{more} disagrees with its body, which is sound"
        )


def _check_store(database: Database, verdict: Verdict) -> None:
    revision(database)
    verdict.problems += [f"the trigger {name} is missing or changed" for name in missing_triggers(database)]
    findings = [row[0] for row in database.run("PRAGMA integrity_check(3)") if row[0] != "ok"]
    verdict.problems += [f'SQLite says "{" ".join(str(finding).split())}"' for finding in findings]
