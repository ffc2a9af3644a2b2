"""Makes verified copies of a campaign, which are whole even if play goes on meanwhile."""

from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from ledger.game.domain import GAME
from ledger.game.rulebooks import Init
from ledger.kernel import faults
from ledger.kernel.events import Declared
from ledger.kernel.log import Log
from ledger.kernel.progress import Progress, quietly
from ledger.kernel.records import Head
from ledger.store import backup_folder, copies, pruning
from ledger.store.chain_reader import Unreadable, read_chain
from ledger.store.connecting import connect
from ledger.store.files import whole_file
from ledger.store.verify import verify

KEPT = 5
_MOST = {"auto": {"auto": KEPT, "midplay": 0}, "midplay": {"midplay": 1}}
"""For each kind of new backup, how many of each series are kept after it is made."""


class Contents(NamedTuple):
    """A summary of what a campaign file holds."""

    name: str
    actions: int
    recorded: str
    """When the last action was recorded."""


def copy(log: Log, path: Path, progress: Progress = quietly) -> Path:
    """Back the log up to a new file at that path."""
    with whole_file(path, [log.path]) as draft:
        fill(draft, log, path, progress)
    return path


def fill(draft: Path, log: Log, known_as: Path, progress: Progress) -> None:
    """Copy the log into a draft.

    Raise Damage if the copy does not verify, so that it never pushes out a sound backup.
    """
    log.database.copy_into(draft, known_as)
    if problems := verify(draft, progress=progress).problems:
        raise faults.Damage(problems[0])


def in_folder(log: Log, kind: str, progress: Progress = quietly) -> Path:
    """Make the next backup of a numbered series in the campaign's own folder of backups, and prune older ones."""
    made = copy(log, backup_folder.next_in_series(log.path, kind), progress)
    pruning.make_as_private_as(log.path)
    pruning.prune(made, _MOST.get(kind, {}))
    return made


def automatic(log: Log, progress: Progress = quietly) -> Path:
    """Make the backup that ends a session or comes before an upgrade."""
    return in_folder(log, "auto", progress)


def midplay(log: Log, progress: Progress = quietly) -> Path:
    """Back up an evening that has not ended. This pushes out no session's backup."""
    return in_folder(log, "midplay", progress)


def backed_up_to(campaign: Path) -> Head:
    """Return the head of the longest backup that is part of the campaign's log."""
    with suppress(OSError, Unreadable), read_chain(campaign) as ours:
        heads = copies.heads_of(ours, backup_folder.backups_of(campaign))
        return max(filter(ours.holds, heads.values()), key=lambda head: head.seq, default=Head())
    return Head()


def without_backup_since(log: Log) -> str | None:
    """Return when the oldest event that no backup holds was recorded, or None if all are backed up."""
    seq = backed_up_to(log.path).seq
    return next((record.recorded for record in log.records(seq, min(seq + 1, log.head().seq))), None)


def contents_of(path: Path) -> Contents | None:
    """Summarise a campaign file from its first and last events. Return None if they cannot be read."""
    with suppress(faults.StoreFault), closing(connect(path)) as database:
        log = Log(database, GAME)
        head = log.head()
        match next(log.records(1, 2)).event:
            case Declared(command=Init(name=name)):
                return Contents(name, head.action, next(log.records(head.seq - 1, head.seq)).recorded)
    return None
