"""Folders that ship with the program."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]


def folder_named(name: str) -> Path:
    """Return a folder that ships with Affray. A wheel has it inside `ledger`, and a checkout beside it."""
    return next(folder for folder in (_PACKAGE / name, _PACKAGE.parent / name) if folder.is_dir())
