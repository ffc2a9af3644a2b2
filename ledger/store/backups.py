"""Copies of the campaign that are whole even if play goes on meanwhile."""

from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from ledger.model.commands import Init
from ledger.model.events import Declared
from ledger.model.progress import Progress, quietly
from ledger.model.record import Head
from ledger.store import backup_folder, copies, faults, pruning
from ledger.store.chain_reader import Unreadable, read_chain
from ledger.store.connecting import connect
from ledger.store.files import whole_file
from ledger.store.log import Log
from ledger.store.verify import verify

KEPT = 5
_MOST = {"auto": {"auto": KEPT, "midplay": 0}, "midplay": {"midplay": 1}}
"""By the kind of a new backup: how many of each series are kept after it."""


class Contents(NamedTuple):
    name: str
    actions: int
    recorded: str
    """When the last of them was."""


def copy(log: Log, path: Path, progress: Progress = quietly) -> Path:
    with whole_file(path, [log.path]) as draft:
        fill(draft, log, path, progress)
    return path


def fill(draft: Path, log: Log, known_as: Path, progress: Progress) -> None:
    """A copy that does not verify is not kept, so that damage never pushes out a sound backup."""
    log.database.copy_into(draft, known_as)
    if problems := verify(draft, progress=progress).problems:
        raise faults.Damage(problems[0])


def in_folder(log: Log, kind: str, progress: Progress = quietly) -> Path:
    """The next in a numbered series, in the campaign's own folder of backups."""
    made = copy(log, backup_folder.next_in_series(log.path, kind), progress)
    pruning.make_as_private_as(log.path)
    pruning.prune(made, _MOST.get(kind, {}))
    return made


def automatic(log: Log, progress: Progress = quietly) -> Path:
    """The backup at the end of a session, or before an upgrade."""
    return in_folder(log, "auto", progress)


def midplay(log: Log, progress: Progress = quietly) -> Path:
    """The backup of an evening that has not ended. It pushes out no session's backup."""
    return in_folder(log, "midplay", progress)


def backed_up_to(campaign: Path) -> Head:
    """How much of the campaign's log is in its folder of backups."""
    with suppress(OSError, Unreadable), read_chain(campaign) as ours:
        heads = copies.heads_of(ours, backup_folder.backups_of(campaign))
        return max(filter(ours.holds, heads.values()), key=lambda head: head.seq, default=Head())
    return Head()


def without_backup_since(log: Log) -> str | None:
    """When the oldest event that no backup holds was recorded, if there is one."""
    seq = backed_up_to(log.path).seq
    return next((record.recorded for record in log.records(seq, min(seq + 1, log.head().seq))), None)


def contents_of(path: Path) -> Contents | None:
    """Only its two ends are read, if they can be."""
    with suppress(faults.StoreFault), closing(connect(path)) as database:
        log = Log(database)
        head = log.head()
        match next(log.records(1, 2)).event:
            case Declared(command=Init(name=name)):
                return Contents(name, head.action, next(log.records(head.seq - 1, head.seq)).recorded)
    return None
