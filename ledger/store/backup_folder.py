"""Where a campaign's backups are kept, and what they are called."""

import re
from pathlib import Path

from ledger.kernel import faults

_ENDING = "-backups"


def folder_of(campaign: Path) -> Path:
    """Return the campaign's folder of backups, which may not exist."""
    return campaign.with_name(campaign.stem + _ENDING)


def make(campaign: Path) -> Path:
    """Return the campaign's folder of backups, making it if need be."""
    folder = folder_of(campaign)
    try:
        folder.mkdir(exist_ok=True)
    except FileExistsError:
        raise faults.StoreFault(f"{folder} is a file, where the folder of backups should be.", "Rename it.") from None
    except OSError as problem:
        raise _unusable(folder, problem) from None
    return folder


def _unusable(folder: Path, problem: OSError) -> faults.StoreFault:
    hint = "Check that its disk is connected and has room, and that you may write there."
    return faults.StoreFault(f"The folder {folder} cannot be used: {problem.strerror}.", hint)


def is_backup(path: Path) -> bool:
    """Return True if the file is one of a numbered series in a folder of backups."""
    return bool(campaign_of(path.absolute().parent) and re.fullmatch(r"[a-z]+-[0-9]+\.affray", path.name))


def campaign_of(folder: Path) -> Path | None:
    """Return the campaign that a folder of backups is named after, or None for any other folder."""
    stem = folder.name.removesuffix(_ENDING)
    return folder.with_name(f"{stem}.affray") if stem not in ("", folder.name) else None


def folders_in(place: Path) -> list[Path]:
    """Return the folders of backups there that hold any backup."""
    return sorted(folder for folder in place.glob(f"?*{_ENDING}") if held_in(folder))


def held_in(folder: Path) -> list[Path]:
    """Return the campaign files in a folder."""
    return sorted(path for path in folder.glob("[!.]*.affray") if path.is_file())


def backups_of(campaign: Path) -> list[Path]:
    """Return all the files in its folder of backups. An earlier campaign of the same name may have left some."""
    return held_in(folder_of(campaign))


def series(folder: Path, kind: str) -> list[Path]:
    """Return the backups of one kind, oldest first."""
    return [path for _, path in _numbered(folder, kind) if path.suffix == ".affray"]


def next_in_series(campaign: Path, kind: str) -> Path:
    """Return the path for the next backup of that kind, making the folder if need be."""
    folder = make(campaign)
    try:
        last = max((number for number, _ in _numbered(folder, kind)), default=0)
    except OSError as problem:
        raise _unusable(folder, problem) from None
    return folder / f"{kind}-{last + 1:04}.affray"


def _numbered(folder: Path, kind: str) -> list[tuple[int, Path]]:
    """Return the files of a series with their numbers, in order.

    A leftover journal keeps its number in use, since SQLite would play it into a new file of that name.
    """
    named = ((re.fullmatch(rf"{kind}-([0-9]+)\.affray(-journal)?", path.name), path) for path in folder.iterdir())
    return sorted((int(found[1]), path) for found, path in named if found)
