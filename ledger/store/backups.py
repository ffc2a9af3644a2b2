"""Copies of the campaign that are whole even if play goes on meanwhile."""

import re
from contextlib import suppress
from pathlib import Path

from ledger.model.progress import Progress, quietly
from ledger.store import faults
from ledger.store.files import whole_file
from ledger.store.log import Log
from ledger.store.verify import verify

KEPT = 5


def folder_of(campaign: Path) -> Path:
    return campaign.with_name(f"{campaign.stem}-backups")


def copy(log: Log, path: Path, progress: Progress = quietly) -> Path:
    """A copy that does not verify is not kept, so that damage never pushes out a sound backup."""
    with whole_file(path) as draft:
        log.database.run("VACUUM INTO ?", (str(draft),))
        if problems := verify(draft, progress=progress).problems:
            raise faults.Damage(problems[0])
    return path


def in_folder(log: Log, kind: str, progress: Progress = quietly) -> Path:
    """The next in a numbered series, in the campaign's own folder of backups."""
    folder = folder_of(log.path)
    try:
        folder.mkdir(exist_ok=True)
    except OSError as problem:
        raise faults.of_system(problem, folder) from None
    number = max(_series(folder, kind), default=0) + 1
    return copy(log, folder / f"{kind}-{number:04}.affray", progress)


def automatic(log: Log, progress: Progress = quietly) -> Path:
    made = in_folder(log, "auto", progress)
    for _, old in sorted(_series(made.parent, "auto").items())[:-KEPT]:
        with suppress(OSError):
            old.unlink()
    return made


def _series(folder: Path, kind: str) -> dict[int, Path]:
    named = ((re.fullmatch(rf"{kind}-([0-9]+)\.affray", path.name), path) for path in folder.iterdir())
    return {int(found[1]): path for found, path in named if found}
