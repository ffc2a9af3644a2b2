"""Compares a campaign with its other copies: its backups, and any beside it, such as a sync folder leaves."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ledger.kernel.records import Head
from ledger.store import backup_folder, choices
from ledger.store.chain_reader import ChainReader, Stretch, Unreadable, identity_of, read_chain


class DivergedCopy(NamedTuple):
    """A copy that holds play which the campaign lacks."""

    copy: Path
    head: Head
    """The copy's head."""
    shared: Head
    only_in_copy: Stretch
    only_in_campaign: Stretch | None


def unsettled(campaign: Path) -> list[DivergedCopy]:
    """Return the copies with extra play that the GM has not yet decided on."""
    ahead = heads_lacked(campaign)
    declined = choices.read(campaign).declined if ahead else {}
    return _differences(campaign, {path: head for path, head in ahead.items() if not _is_declined(path, declined)})


def settle(campaign: Path) -> list[DivergedCopy]:
    """Record that the GM goes on with the campaign as it is. Return the copies whose extra play is left out."""
    ahead, identity = heads_lacked(campaign), identity_of(campaign)
    declined = {choices.name_of(path): head for path, head in ahead.items()}
    spares = {choices.name_of(path) for path in _beside(campaign) if identity_of(path) == identity}
    choices.write(campaign, choices.Choices(declined, spares))
    return _differences(campaign, ahead)


def add_spare(campaign: Path, copy: Path) -> None:
    """Record that a new copy beside the campaign is only a backup."""
    chosen = choices.read(campaign)
    chosen.spares.add(choices.name_of(copy))
    choices.write(campaign, chosen)


def without_spares(found: Sequence[Path]) -> list[Path]:
    """Return those of a folder's campaign files that are not known to be a spare copy of another."""
    if len(found) < 2:
        return list(found)
    spares = {(name, identity_of(path)) for path in found for name in choices.read(path).spares}
    return [path for path in found if (choices.name_of(path), identity_of(path)) not in spares] or list(found)


def heads_lacked(campaign: Path) -> dict[Path, Head]:
    """Return the head of every readable copy that holds something which the campaign does not."""
    lacked: dict[Path, Head] = {}
    with suppress(OSError, Unreadable):
        if campaign.is_file() and (others := [*backup_folder.backups_of(campaign), *_beside(campaign)]):
            with read_chain(campaign) as ours:
                lacked = {path: head for path, head in heads_of(ours, others).items() if not ours.holds(head)}
    return lacked


def heads_of(campaign: ChainReader, paths: Sequence[Path]) -> dict[Path, Head]:
    """Return the heads of those files that are readable copies of this campaign."""
    heads, identity = {}, campaign.identity()
    for path in paths:
        with suppress(OSError, Unreadable):
            found = path.stat()
            theirs, head = _ends(path.absolute(), (found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns))
            if theirs == identity:
                heads[path] = head
    return heads


@lru_cache(maxsize=1024)
def _ends(path: Path, stamp: tuple[int, ...]) -> tuple[str, Head]:
    """Return a copy's identity and head. The screen asks at every tap, so it is cached until `stamp` changes."""
    with read_chain(path) as copy:
        return copy.identity(), copy.head()


def _beside(campaign: Path) -> list[Path]:
    """Return the other campaign files in the same folder."""
    # A backup that is opened to be looked at is meant to be older than its neighbours.
    if backup_folder.is_backup(campaign):
        return []
    return [path for path in backup_folder.held_in(campaign.parent) if path.name != campaign.name]


def _is_declined(path: Path, declined: dict[str, Head]) -> bool:
    """Return True if the GM has declined this copy, even if it has been played on since, as by a second group."""
    with suppress(KeyError, Unreadable), read_chain(path) as copy:
        return copy.holds(declined[choices.name_of(path)])
    return False


def _differences(campaign: Path, ahead: dict[Path, Head]) -> list[DivergedCopy]:
    """Describe each copy that is ahead, leaving out any that a longer copy wholly contains."""
    found, left = [], sorted(ahead, key=lambda path: ahead[path].seq)
    while left:
        path = left.pop()
        with suppress(Unreadable), read_chain(campaign) as ours, read_chain(path) as theirs:
            shared = theirs.last_shared(ours)
            if lacked := theirs.after(shared):
                found.append(DivergedCopy(path, ahead[path], shared, lacked, ours.after(shared)))
                left = [other for other in left if not theirs.holds(ahead[other])]
    return found
