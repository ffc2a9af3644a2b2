"""Writes a small file of Affray's own, such as the screen's keys, that only its owner may read."""

from pathlib import Path

from ledger.store.files import whole_file
from ledger.store.privacy import OWNER_ONLY


def write_private(path: Path, text: str) -> None:
    """Write the file whole, in place of any that is there."""
    with whole_file(path, replace=True, mode=OWNER_ONLY) as draft:
        draft.write_text(text, encoding="utf-8")
