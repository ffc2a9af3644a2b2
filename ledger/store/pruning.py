"""Tidies a campaign's folder of backups. Only a backup whose every event is in a newer one is ever deleted."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from ledger.store import backup_folder, caches, privacy
from ledger.store.chain_reader import Unreadable, identity_of, read_chain
from ledger.store.copies import heads_of


def prune(newest: Path, most: Mapping[str, int]) -> None:
    """Delete the backups that `newest` wholly contains, except the longest `most[kind]` of each series."""
    with suppress(OSError, Unreadable), read_chain(newest) as whole:
        for kind, count in most.items():
            heads = heads_of(whole, backup_folder.series(newest.parent, kind))
            held = sorted((path for path in heads if whole.holds(heads[path])), key=lambda path: heads[path].seq)
            for old in held[::-1][count:]:
                with suppress(OSError):
                    old.unlink()
    caches.remove_orphans(newest.parent)


def make_as_private_as(campaign: Path) -> None:
    """Make the campaign's backups and caches as private as it now is."""
    identity = identity_of(campaign)
    own = [path for path in backup_folder.backups_of(campaign) if identity_of(path) == identity]
    for path in [*own, *map(caches.path_of, [campaign, *own])]:
        privacy.narrow(path, [campaign])
