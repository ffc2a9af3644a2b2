"""Writes a file that the user has named. Whatever had that name is kept in a folder beside it."""

import filecmp
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from ledger.kernel.faults import StoreFault
from ledger.kernel.refusal import Refusal
from ledger.store import files

KEPT_IN = "affray-replaced"


@dataclass
class Output:
    """A file that is being written."""

    draft: Path
    """The file to write in."""
    kept: Path | None = None
    """Where the replaced file now is, if there was one. It is set once the output is in place."""


@contextmanager
def output_file(path: Path, like: Sequence[Path] = ()) -> Iterator[Output]:
    """Give a draft that replaces the file when it is complete. It is no more open than that file or those in `like`."""
    target = files.followed(path)
    with files.draft_for(target, [*like, target]) as draft:
        files.check_free(target, replace=True)
        output = Output(draft)
        yield output
        files.flush(draft)
        if target.exists() and not _same_bytes(target, draft):
            output.kept = _keep(target)
        files.publish(draft, target, replace=True)


def _keep(path: Path) -> Path:
    """Copy the file aside with its mode and date, unless the same bytes are kept already. Return the copy."""
    folder = path.parent / KEPT_IN
    try:
        folder.mkdir(exist_ok=True)
        earlier = _earlier_copies(folder, path)
        if same := next((copy for copy in earlier.values() if _same_bytes(copy, path)), None):
            return same
        copy = folder / f"{path.stem}-{max(earlier, default=0) + 1:04}{path.suffix}"
        with files.whole_file(copy, [path]) as draft:
            shutil.copyfile(path, draft)
    except (OSError, StoreFault) as problem:
        why = problem.cause if isinstance(problem, StoreFault) else f"{problem.strerror}."
        cause = f"{path} already exists, and a copy of it cannot be kept in {folder}: {why}"
        raise Refusal(cause, "It was left as it is. Choose another name or folder.") from None
    with suppress(OSError):
        shutil.copystat(path, copy)
    return copy


def _earlier_copies(folder: Path, path: Path) -> dict[int, Path]:
    """Return the kept copies of a file by their numbers. Case is ignored, as it is on Windows and macOS."""
    pattern = re.compile(rf"{re.escape(path.stem)}-([0-9]+){re.escape(path.suffix)}", re.IGNORECASE)
    return {int(found[1]): copy for copy in folder.iterdir() if (found := pattern.fullmatch(copy.name))}


def _same_bytes(one: Path, other: Path) -> bool:
    # filecmp remembers its answers by size and date, which two quick writes can share.
    filecmp.clear_cache()
    return filecmp.cmp(one, other, shallow=False)
