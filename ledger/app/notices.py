"""What the GM must be told about the campaign's file: another copy holds more, or a backup has failed."""

from pathlib import Path
from typing import NamedTuple

from ledger.app.terminal_lines import affray_line
from ledger.kernel.records import Head
from ledger.model.words import counted
from ledger.store import copies
from ledger.store.chain_reader import Stretch, identity_of
from ledger.store.copies import DivergedCopy


class Notice(NamedTuple):
    """A warning about the campaign's file. It is never shown to players."""

    about: Head
    """The head of the copy, or the head that was not backed up. It tells one notice from another."""
    facts: tuple[str, ...]
    """What is wrong, in sentences. The first sums up."""
    commands: tuple[str, ...]
    """What to type in a terminal to put it right. The screen has buttons instead."""
    copy: Path | None = None
    """The copy that holds more, if that is what it is about."""

    def __str__(self) -> str:
        return "\n".join([*self.facts, *self.commands])


def of_failed_backup(head: Head, why: str) -> Notice:
    facts = (f"Play is saved, but NO BACKUP was made of it. {why}",)
    return Notice(head, facts, ("Once that is put right, `backup` makes one.",))


def of_copies(campaign: Path) -> list[Notice]:
    """Return a notice for each copy that holds play which the campaign lacks."""
    return [_of_difference(campaign, difference) for difference in copies.unsettled(campaign)]


def of_folder(found: list[Path]) -> list[Notice]:
    """Return the notices for a folder in which no campaign has been chosen.

    A sync tool gives the longer name to its copy, so the file with the shortest name is taken as the campaign.
    """
    longest_first = sorted(found, key=lambda path: len(path.name), reverse=True)
    campaigns = {identity_of(path): path for path in longest_first}
    return [notice for path in campaigns.values() for notice in of_copies(path)]


def _of_difference(campaign: Path, difference: DivergedCopy) -> Notice:
    copy, ours = difference.copy, difference.only_in_campaign
    facts = (
        "Two copies of this campaign have both been played on."
        if ours
        else "This campaign's file is older than another copy of it, and lacks some play.",
        f"They are the same through action #{difference.shared.action}.",
        f"Only {copy} has {in_words(difference.only_in_copy)}.",
        f"Only {campaign} has {in_words(ours)}." if ours else f"{campaign} has nothing after that.",
        "Whichever you choose, the other is kept.",
    )
    commands = (
        f"To go back to that copy: {affray_line('restore', copy, '-c', campaign)}",
        f"To go on without it: {affray_line('restore', '--keep', '-c', campaign)}",
    )
    return Notice(difference.head, facts, commands, copy)


def in_words(stretch: Stretch) -> str:
    """Describe some actions, as in "14 actions (#9 to #22) and 1 new session, recorded 2026-03-07 19:30"."""
    first, last = stretch.first_action, stretch.last_action
    numbers = f"#{first}" if first == last else f"#{first} to #{last}"
    sessions = f" and {counted(stretch.sessions, 'new session')}" if stretch.sessions else ""
    began, ended = (f"{time.astimezone():%Y-%m-%d %H:%M}" for time in (stretch.began, stretch.ended))
    when = began if began == ended else f"{began} to {ended}"
    return f"{counted(last - first + 1, 'action')} ({numbers}){sessions}, recorded {when}"
