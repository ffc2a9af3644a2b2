"""The faults that a campaign's file can have, each with its message and hint."""

import errno
import os
import re
from pathlib import Path

from ledger.kernel.refusal import Refusal

RESCUE = "Run `affray verify` to see what is sound and how to `export` it, or `affray restore`."
UPGRADE = "Upgrade Affray to open it. The file has not been touched."

# SQLite has no code of its own for these. Since our statements fit our tables, they mean that the file has changed.
_MISSHAPEN = re.compile("no such (table|column)|has no column|unsupported file format|malformed|Could not decode")


class StoreFault(Refusal):
    """A refusal that is due to the file, and not to the command."""


class WriteFault(StoreFault):
    """A fault that stopped a write, so that nothing was recorded."""

    def __init__(self, what: str, hint: str) -> None:
        super().__init__(f"{what} Nothing was recorded.", hint)
        self.what = what


class Damage(StoreFault):
    """The file's contents are damaged. `seq` is the first bad event, if that is known."""

    def __init__(self, what: str, seq: int | None = None) -> None:
        super().__init__(f"The campaign is damaged: {what}.", RESCUE)
        self.what = what
        self.seq = seq


class Locked(WriteFault):
    """Another program holds the file's lock. It may be free in a moment."""


class Closed(StoreFault):
    """The campaign has been closed, perhaps by another thread in the middle of this one's work."""


class NotACampaign(StoreFault):
    """The file is something other than a campaign."""

    def __init__(self, path: Path) -> None:
        exported = " An exported log is opened with `affray import`." if path.suffix == ".jsonl" else ""
        lost = " If it was one, `affray restore` lists its backups." if path.suffix == ".affray" else ""
        super().__init__(f"{path} is not an Affray campaign.", f"Name the right file with -c.{exported}{lost}")


def moved(path: Path) -> StoreFault:
    hint = "Close it (in the shell, `quit`), and open it again where it is now."
    return WriteFault(f"{path} was moved, replaced or deleted while it was open.", hint)


def read_only(path: Path) -> StoreFault:
    hint = "Make it writable, close any other program that holds it, and try again."
    return WriteFault(f"{path} or its folder is read-only.", hint)


def disk_full(path: Path) -> StoreFault:
    return WriteFault(f"The disk that holds {path} is full.", "Free some space and try again.")


def of_sqlite(problem: BaseException, path: Path, written: Path) -> StoreFault:
    """Return the fault for an error from SQLite. Only what is known to be damage is called so.

    `written` is the file that was being written: the campaign itself, or a copy of it.
    """
    name = getattr(problem, "sqlite_errorname", "").removeprefix("SQLITE_")
    match name.partition("_")[0]:
        case "BUSY" | "LOCKED" | "PROTOCOL":
            hint = "Close any database viewer or sync tool that has it open, and try again."
            return Locked(f"{path} is locked by another program.", hint)
        case "READONLY" | "PERM":
            return moved(path) if name == "READONLY_DBMOVED" else read_only(written)
        case "FULL":
            return disk_full(written)
        case "NOTADB":
            return NotACampaign(path)
        case "CANTOPEN":
            hint = "Check that you may read and write it and its folder, and that no other program holds it."
            return StoreFault(f"{written} cannot be opened.", hint)
        case "IOERR":
            hint = "Check that the disk is connected and not full, and try again."
            return WriteFault(f"The disk failed while {written} was in use.", hint)
        case code if code == "CORRUPT" or isinstance(problem, UnicodeDecodeError) or _MISSHAPEN.search(str(problem)):
            return Damage("the file has been cut off" if _is_cut_off(path) else f'SQLite says "{problem}"')
    hint = "Try again. If it goes on, `affray verify` says whether the file is sound."
    return WriteFault(f'{path} cannot be used: SQLite says "{problem}".', hint)


def of_system(problem: OSError, path: Path) -> StoreFault:
    """Return the fault for an error from the system while a file was being made."""
    if problem.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return disk_full(path)
    if problem.errno in (errno.EACCES, errno.EBUSY) and _may_be_written(path):
        # This is all that Windows says of a file that is open elsewhere.
        hint = "Close it there (a spreadsheet, or another Affray), and try again."
        return StoreFault(f"{path} is open in another program.", hint)
    return StoreFault(f"{path} cannot be written: {problem.strerror or problem}.", "Choose another name or folder.")


def _may_be_written(path: Path) -> bool:
    return os.path.isfile(path) and os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)  # noqa: PTH113


def _is_cut_off(path: Path) -> bool:
    """Return True if the file is shorter than its header says.

    SQLite's header gives the page size at byte 16, and the number of pages at byte 28.
    """
    try:
        with path.open("rb") as file:
            header = file.read(100)
        return len(header) < 100 or path.stat().st_size < int.from_bytes(header[16:18]) * int.from_bytes(header[28:32])
    except OSError:
        return False


class NewerLog(StoreFault):
    """The campaign holds something that only a later release understands."""

    def __init__(self, what: str) -> None:
        super().__init__(f"This campaign was written by a newer Affray: {what}.", UPGRADE)
