"""Declares `book show` and `book export`."""

from pathlib import Path

from ledger.declaring import completions
from ledger.declaring.commands import Listed, command
from ledger.declaring.parameters import FileName, argument, option


@command(
    "book show",
    "book ghoul",
    "book dragon",
    "book fireball",
    "book spells",
    listed=Listed("Setup", "Monsters, spells and items", "book ghoul", by_default=True),
    position=80,
    use_case="book:show",
)
@argument("words", nargs=-1, complete=completions.entry)
class ShowBook:
    """Show an entry, with what Affray rules and what it leaves to you, or list those that match.

    The word `show` may be left out. It needs no campaign.
    """

    words: tuple[str, ...]


@command("book export", "book export", "book export --all -o monsters.toml", position=82, use_case="book:export")
@option("-o", "--output", type=FileName(path_type=Path), help="Write a file instead of printing.")
@option("--all", "whole", is_flag=True, help="The built-in entries too.")
class ExportBook:
    """Give your own entries as a file that `book load` reads."""

    output: Path | None
    whole: bool
