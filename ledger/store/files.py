"""Writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ledger.model.refusal import Refusal
from ledger.store.faults import StoreFault, of_system

_SQLITE = b"SQLite format 3\0"


@contextmanager
def whole_file(path: Path, replace: bool = False) -> Iterator[Path]:
    """Yields a draft beside the file, which takes the file's name only once it is complete and on disk."""
    draft = path.parent / f".{os.urandom(6).hex()}.affray-draft"
    try:
        _check(path, replace)
        draft.touch(exist_ok=False)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        _publish(draft, path, replace)
    except OSError as problem:
        raise of_system(problem, path) from None
    finally:
        for leftover in (draft, Path(f"{draft}-journal")):
            with suppress(OSError):
                leftover.unlink()


def _check(path: Path, replace: bool) -> None:
    if not path.parent.is_dir():
        raise StoreFault(f"The folder {path.parent} does not exist.", "Make it first, or choose another.")
    if path.is_dir():
        raise StoreFault(f"{path} is a folder.", "Give the name of a file.")
    if path.exists() and not replace:
        raise Refusal(f"{path} already exists, and is never overwritten.", "Choose another name.")
    if replace and (path.suffix == ".affray" or path.name.endswith("-journal") or _is_database(path)):
        raise Refusal(f"{path} is a campaign's file, and no output may overwrite one.", "Choose another name.")
    if Path(f"{path}-journal").exists():
        # SQLite would play another database's journal into the new file.
        raise Refusal(f"{path}-journal is left from an earlier campaign.", "Choose another name.")


def _is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_SQLITE)) == _SQLITE


def _publish(draft: Path, path: Path, replace: bool) -> None:
    if replace:
        draft.replace(path)
    else:
        try:
            os.link(draft, path)
        except OSError:
            # Either someone got there first, or this is a memory stick with no hard links.
            _check(path, replace)
            draft.rename(path)
    # Windows cannot open a folder to flush it.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
