"""Decides when a backup is made without being asked for, and remembers one that failed."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path

from ledger.app.campaign import Campaign
from ledger.app.notices import Notice, of_failed_backup
from ledger.kernel.faults import WriteFault
from ledger.kernel.log import Log
from ledger.kernel.progress import Progress
from ledger.kernel.records import Head
from ledger.kernel.refusal import Refusal
from ledger.store import backups

LONGEST_WITHOUT = timedelta(minutes=10)
CHECK_EVERY = 10
"""The number of actions between checks, so that a backup that keeps failing is not tried after every one."""


class AutomaticBackups:
    """Makes the backups that are due. A failure does not stop play, and is kept as a notice."""

    def __init__(self) -> None:
        self._failure: Notice | None = None

    def after_session(self, campaign: Campaign) -> Path | None:
        return self._attempt(campaign, backups.automatic)

    def during_play(self, campaign: Campaign) -> None:
        """Make a backup if some play has gone too long without one."""
        if campaign.last_recorded and campaign.last_recorded % CHECK_EVERY == 0:
            self._attempt(campaign, _back_up_if_overdue)

    def before_closing(self, campaign: Campaign) -> None:
        """Make a backup if this program has recorded anything that no backup holds."""
        if campaign.last_recorded:
            self._attempt(campaign, _back_up_if_changed)

    def notices(self, path: Path) -> list[Notice]:
        """Return the last failure, unless some program has since backed up that much of the log."""
        if self._failure and backups.backed_up_to(path).seq >= self._failure.about.seq > 0:
            self._failure = None
        return [self._failure] if self._failure else []

    def _attempt(self, campaign: Campaign, back_up: Callable[[Log, Progress], Path | None]) -> Path | None:
        head = Head()
        try:
            head = campaign.log.head()
            with campaign.watch("Backing up", head.seq) as progress:
                made = back_up(campaign.log, progress)
        except Refusal as refusal:
            # A WriteFault's cause goes on to say that nothing was recorded, which is not so here.
            cause = refusal.what if isinstance(refusal, WriteFault) else refusal.cause
            self._failure = of_failed_backup(head, f"{cause} {refusal.hint}")
            return None
        if made:
            self._failure = None
        return made


def _back_up_if_overdue(log: Log, progress: Progress) -> Path | None:
    since, limit = backups.without_backup_since(log), datetime.now(UTC) - LONGEST_WITHOUT
    return backups.midplay(log, progress) if since and since <= f"{limit:%Y-%m-%dT%H:%M:%SZ}" else None


def _back_up_if_changed(log: Log, progress: Progress) -> Path | None:
    return backups.midplay(log, progress) if backups.without_backup_since(log) else None
