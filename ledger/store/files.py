"""Writes a file whole or not at all. Every file that Affray leaves on the disk is written through here."""

import os
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from ledger.kernel.faults import StoreFault, of_system
from ledger.kernel.refusal import Refusal
from ledger.store import privacy

if sys.platform != "win32":
    import fcntl

_SQLITE = b"SQLite format 3\0"
_ABANDONED_SECONDS = 24 * 3600
"""The age at which a draft is deleted. A newer one may be another program's, and still being written."""


@contextmanager
def whole_file(
    path: Path, like: Sequence[Path] = (), replace: bool = False, mode: int = privacy.ANYONE
) -> Iterator[Path]:
    """Give a draft beside the file, which takes the file's name only once it is complete and on disk.

    `replace` destroys what was there, so it is only for Affray's own files. One that the user names needs `outputs`.
    """
    with draft_for(path, like, mode) as draft:
        check_free(path, replace)
        yield draft
        flush(draft)
        publish(draft, path, replace)


@contextmanager
def draft_for(path: Path, like: Sequence[Path] = (), mode: int = privacy.ANYONE) -> Iterator[Path]:
    """Give an empty file beside the path, and delete it afterwards. It is no more open than the files in `like`."""
    draft = path.parent / f".{os.urandom(6).hex()}.affray-draft"
    try:
        if not path.parent.is_dir():
            raise StoreFault(f"The folder {path.parent} does not exist.", "Make it first, or choose another.")
        if path.is_dir():
            raise StoreFault(f"{path} is a folder.", "Give the name of a file.")
        if path.exists() and not path.is_file():
            raise StoreFault(f"{path} is a device or a pipe.", "Give the name of a file.")
        _clear_old_drafts(path.parent)
        privacy.create(draft, like, mode)
        yield draft
    except OSError as problem:
        raise of_system(problem, path) from None
    finally:
        for leftover in (draft, journal_of(draft)):
            with suppress(OSError):
                leftover.unlink()


def _clear_old_drafts(folder: Path) -> None:
    """Delete the drafts that killed programs left behind. They are hidden, and may hold secrets."""
    for old in folder.glob(f".{'[0-9a-f]' * 12}.affray-draft*"):
        with suppress(OSError):
            if time.time() - old.stat().st_mtime > _ABANDONED_SECONDS:
                old.unlink()


def free_name(path: Path) -> Path:
    """Return the path if nothing has that name, and otherwise the first free one of NAME-2, NAME-3 and so on."""
    if not os.path.lexists(path):
        return path
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(each for each in numbered if not os.path.lexists(each))


def followed(path: Path) -> Path:
    """Return the file that a link leads to, or the path itself if it is not a link."""
    return Path(os.path.realpath(path)) if path.is_symlink() else path


def journal_of(path: Path) -> Path:
    return Path(f"{path}-journal")


def check_free(path: Path, replace: bool) -> None:
    """Raise Refusal if writing there would destroy a campaign, or any file at all without `replace`."""
    if path.exists() and not replace:
        raise Refusal(f"{path} already exists, and is never overwritten.", "Choose another name.")
    if replace and (path.suffix == ".affray" or path.name.endswith("-journal") or _is_database(path)):
        raise Refusal(f"{path} is a campaign's file, and no output may overwrite one.", "Choose another name.")
    if journal_of(path).exists():
        # SQLite would play another database's journal into the new file.
        hint = "Choose another name, or bring that campaign back with `affray restore`."
        raise Refusal(f"{journal_of(path)} is left from an earlier campaign.", hint)


def _is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_SQLITE)) == _SQLITE


def publish(draft: Path, path: Path, replace: bool = False) -> None:
    """Give a finished draft the file's name."""
    if replace:
        draft.replace(path)
    else:
        try:
            os.link(draft, path)
        except OSError:
            # Either someone got there first, or this is a memory stick with no hard links.
            check_free(path, replace)
            draft.rename(path)
    flush_folder(path.parent)


def flush(path: Path) -> None:
    """Wait until the file is on the disk."""
    with path.open("rb+") as file:
        _flush(file.fileno())


def flush_folder(path: Path) -> None:
    """Wait until the folder's list of names is on the disk."""
    # Windows cannot open a folder to flush it.
    with suppress(OSError):
        folder = os.open(path, os.O_RDONLY)
        try:
            _flush(folder)
        finally:
            os.close(folder)


def _flush(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform != "win32" and hasattr(fcntl, "F_FULLFSYNC"):
        # On macOS that only reached the drive's own cache. A network disk may be unable to do more.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
