"""Keeps a file made from a campaign as private as the campaign. Windows has no such modes, and uses the folder's."""

import os
import stat
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

OWNER_ONLY = 0o600
ANYONE = 0o666


def create(path: Path, like: Sequence[Path] = (), mode: int = ANYONE) -> None:
    """Make an empty file that lets in nobody whom `mode`, the umask or any file in `like` shuts out."""
    for source in _statuses(like):
        mode &= source.st_mode
    path.touch(mode | OWNER_ONLY, exist_ok=False)
    narrow(path, like)


def narrow(path: Path, like: Sequence[Path]) -> None:
    """Take away any access by other users that a file in `like` does not give them."""
    if sys.platform == "win32":
        return
    # A memory stick has no modes, and another user's file cannot be changed.
    with suppress(OSError):
        found = path.stat()
        mode = stat.S_IMODE(found.st_mode)
        for source in _statuses(like):
            mode &= source.st_mode | stat.S_IRWXU
            if source.st_gid != found.st_gid:
                # This file's group are outsiders to the source, and get only what outsiders get there.
                mode &= ~stat.S_IRWXG | (source.st_mode & stat.S_IRWXO) << 3
        if mode != stat.S_IMODE(found.st_mode):
            path.chmod(mode)


def _statuses(paths: Sequence[Path]) -> list[os.stat_result]:
    return [path.stat() for path in paths if path.is_file()]
