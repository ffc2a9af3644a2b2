"""Declares `export`, `import`, `backup` and `restore`."""

from pathlib import Path

from ledger.declaring.commands import Listed, command
from ledger.declaring.parameters import FileName, argument, option


@command(
    "export",
    "export -o saved.jsonl",
    "export -o rolls.parquet --view dice",
    listed=Listed("Files", "Write the log or its tables", "export -o attacks.csv"),
    position=40,
    use_case="files:export",
    in_scripts=False,
)
@option("-o", "--output", type=FileName(), required=True, metavar="FILE", help="Its suffix says which format.")
@option("--view", metavar="NAME", help="One of `sql`'s views. By default the one in the file's name, or attacks.")
class Export:
    """Write the whole log as .jsonl, which imports back, or one table as .csv or .parquet. Secrets are in it.

    From a damaged campaign, .jsonl saves every action before the damage.
    """

    output: str
    view: str | None

    @property
    def path(self) -> Path:
        return Path(self.output)


@command(
    "import",
    "import saved.jsonl -c rescued.affray",
    listed=Listed("Files", "Rebuild an exported log", "import saved.jsonl"),
    position=50,
    use_case="files:import_",
    in_scripts=False,
    stands_alone=True,
)
@argument("file", type=FileName(path_type=Path))
class Import:
    """Make a new campaign from an exported log. The whole file is checked first, and nothing is overwritten."""

    file: Path


@command(
    "backup",
    "backup /media/stick/caves.affray",
    listed=Listed("Files", "Copy the campaign", "backup"),
    position=10,
    use_case="files:backup",
    in_scripts=False,
)
@argument("file", type=FileName(path_type=Path), required=False)
class Backup:
    """Make a checked copy of the campaign, which is safe to do during play. A copy is a campaign: open it with -c."""

    file: Path | None


@command(
    "restore",
    "restore campaign-backups/auto-0003.affray",
    "restore --keep",
    listed=Listed("Files", "Go back to a backup", "restore"),
    position=20,
    use_case="restore:restore",
    in_scripts=False,
    stands_alone=True,
)
@argument("file", type=FileName(path_type=Path), required=False)
@option("--keep", is_flag=True, help="Go on with the campaign as it is, though another copy has more.")
class Restore:
    """Put a backup in the campaign's place, or with no file list the backups.

    The backup is checked first. The file that it replaces is kept among the backups, and never deleted.
    """

    file: Path | None
    keep: bool
