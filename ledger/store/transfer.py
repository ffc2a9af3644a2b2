"""The log as JSON Lines: an event a line, with its exact bytes and its hash."""

from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from sqlalchemy import func, select

from ledger.game.domain import GAME
from ledger.kernel import chain
from ledger.kernel.events import Declared
from ledger.kernel.faults import Damage
from ledger.kernel.log import Log
from ledger.kernel.progress import Progress, quietly
from ledger.kernel.records import Head, Record
from ledger.kernel.sqlite.schema import events
from ledger.store.connecting import connect
from ledger.store.outputs import output_file
from ledger.store.verify import sound_rows


class _ExportedEvent(msgspec.Struct, forbid_unknown_fields=True):
    hash: str
    body: msgspec.Raw
    last: bool = False
    """True on the last line. Without it, a file cut between two actions would pass for a shorter campaign."""


class Exported(NamedTuple):
    """What an export saved, and any damage that stopped it."""

    head: Head
    damage: Damage | None
    lost: int | None
    """How many events were lost to the damage, if the file can still say."""
    kept: Path | None
    """Where the file that it replaced now is."""


def export(campaign: Path, path: Path, progress: Progress = quietly) -> Exported:
    """Write every whole action up to the first damage."""
    head, damage, lost, waiting = Head(), None, None, list[bytes]()
    with closing(connect(campaign, salvage=True)) as database, output_file(path, [campaign]) as output:
        with output.draft.open("wb") as file:
            try:
                for record, row in sound_rows(database):
                    waiting.append(b'%b{"hash":"%b","body":%b' % (b"}\n" if record.seq > 1 else b"", row[2], row[1]))
                    if record.ends:
                        file.writelines(waiting)
                        head, waiting = Head(record.seq, row[2].decode(), record.action), []
                        progress(record.seq)
            except Damage as found:
                damage = found
            file.write(b',"last":true}\n')
        if damage:
            if not head.action:
                raise Damage(f"{damage.what}, and no action before that is sound")
            with suppress(Damage):
                lost = max(0, database.run(select(func.max(events.c.seq)))[0][0] - head.seq) or None
    return Exported(head, damage, lost, output.kept)


def fill(log: Log, lines: Iterable[bytes], progress: Progress = quietly) -> None:
    """Append exported lines to an empty log. Raise Damage at the first event that is wrong."""
    decode, record, done = msgspec.json.Decoder(_ExportedEvent).decode, None, False
    order = _OrderChecker()
    for text in filter(bytes.strip, lines):
        head = log.head()
        if done:
            raise Damage(f"it goes on after its last event, {head.seq}", head.seq + 1)
        try:
            line = decode(text)
        except (ValueError, RecursionError):
            raise Damage(f"event {head.seq + 1} is not as `export` writes it", head.seq + 1) from None
        body, done = bytes(line.body), line.last
        (record,) = chain.checked(GAME.codec, [(head.seq + 1, body, line.hash.encode())], head.seq, head.hash.encode())
        order.check(record)
        log.append_body(record, body)
        progress(record.seq)
    if record is None or not (done and record.ends and record.action):
        raise Damage(f"it is cut off after event {record.seq}" if record else "it holds no events", log.head().seq + 1)


class _OrderChecker:
    """Checks that actions and versions are numbered as a log numbers them, since anyone can compute valid hashes."""

    def __init__(self) -> None:
        self.latest: list[int] = [1]
        self.open: tuple[int, int] | None = None

    def check(self, record: Record) -> None:
        key = (record.action, record.version)
        if record.seq == 1:
            chain.check_opening(record)
            in_order = key == (0, 1) and record.ends
        elif isinstance(record.event, Declared):
            in_order = self._opens(*key)
            self.open = key
        else:
            in_order = key == self.open
        if not in_order or (record.ends and record.action != len(self.latest) - 1):
            raise Damage(f"event {record.seq} is out of its place", record.seq)
        self.open = None if record.ends else self.open

    def _opens(self, action: int, version: int) -> bool:
        """Return True if this is the next action, or the next version of an earlier one, and note it."""
        if action == len(self.latest):
            self.latest.append(0)
        if not 0 < action < len(self.latest) or version != self.latest[action] + 1:
            return False
        self.latest[action] = version
        return True
