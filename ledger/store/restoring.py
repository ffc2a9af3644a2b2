"""Putting a backup in the campaign's place. Whatever was there is moved aside, and never deleted."""

import errno
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from ledger.game.domain import GAME
from ledger.kernel import faults
from ledger.kernel.log import Log
from ledger.kernel.progress import Progress, quietly
from ledger.kernel.refusal import Refusal
from ledger.kernel.sqlite.database import Database
from ledger.store import backup_folder, backups, caches, files
from ledger.store.connecting import connect


def restore(backup: Path, campaign: Path, progress: Progress = quietly) -> list[Path]:
    """Put a verified copy of the backup in the campaign's place. Return the new paths of the files moved aside."""
    if not backup.is_file():
        raise Refusal(f"There is no backup at {backup}.", "Name its file: `affray restore` by itself lists them.")
    if campaign.exists() and campaign.samefile(backup):
        raise Refusal(f"{backup} is the campaign itself.", "Name a backup: `affray restore` by itself lists them.")
    # SQLite keeps the journal beside the file that a link leads to.
    target = files.followed(campaign)
    with files.draft_for(target, [target, backup]) as draft:
        try:
            with closing(connect(backup)) as database:
                backups.fill(draft, Log(database, GAME), campaign, progress)
        except faults.Damage as damage:
            raise Refusal(f"{backup} is damaged: {damage.what}.", "Nothing was changed. Try another backup.") from None
        except faults.NotACampaign as fault:
            raise Refusal(fault.cause, "Name a backup. An exported log is opened with `affray import`.") from None
        files.flush(draft)
        with _no_writer(target):
            kept = _move_aside(target, campaign)
            files.publish(draft, target)
    caches.remove(campaign)
    return kept


@contextmanager
def _no_writer(path: Path) -> Iterator[None]:
    """Hold the file's lock, after waiting for any other writer. In taking it, SQLite plays back any journal."""
    with ExitStack() as held:
        try:
            # Beside an empty file it would only delete the journal.
            if path.exists() and path.stat().st_size:
                held.enter_context(closing(Database(path))).run("BEGIN EXCLUSIVE")
        except faults.Locked:
            raise
        except faults.StoreFault:
            # Nobody can be writing in a file that cannot be opened.
            pass
        if sys.platform == "win32":
            # Windows moves no file that is open, here or in another terminal.
            held.close()
        yield


def _move_aside(path: Path, campaign: Path) -> list[Path]:
    """Move the file among the backups, with any journal, which SQLite would otherwise play into the restored file."""
    if not (path.exists() or files.journal_of(path).exists()):
        return []
    aside = backup_folder.next_in_series(campaign, "replaced")
    moves = {
        old: new for old, new in [(path, aside), (files.journal_of(path), files.journal_of(aside))] if old.exists()
    }
    for old, new in moves.items():
        try:
            old.rename(new)
        except OSError as problem:
            if problem.errno != errno.EXDEV:
                raise
            # The backups are on another disk.
            files.flush(Path(shutil.move(old, new)))
    files.flush_folder(aside.parent)
    return list(moves.values())
