"""`export`, `import`, `backup` and `restore`."""

from pathlib import Path

import click

from ledger.language.grammar.declaring import command
from ledger.language.grammar.paths import TypedPath


@command("export -o saved.jsonl", "export -o rolls.parquet --view dice", in_scripts=False)
@click.option("-o", "--output", type=TypedPath(), required=True, metavar="FILE", help="Its suffix says which format.")
@click.option("--view", metavar="NAME", help="One of `sql`'s views. By default the one in the file's name, or attacks.")
class Export:
    """Write the whole log as .jsonl, which imports back, or one table as .csv or .parquet. Secrets are in it.

    From a damaged campaign, .jsonl saves every action before the damage.
    """

    output: str
    view: str | None

    @property
    def path(self) -> Path:
        return Path(self.output)


@command("import saved.jsonl -c rescued.affray", in_scripts=False, stands_alone=True)
@click.argument("file", type=TypedPath(path_type=Path))
class Import:
    """Make a new campaign from an exported log. The whole file is checked first, and nothing is overwritten."""

    file: Path


@command("backup /media/stick/caves.affray", in_scripts=False)
@click.argument("file", type=TypedPath(path_type=Path), required=False)
class Backup:
    """Make a checked copy of the campaign, which is safe to do during play. A copy is a campaign: open it with -c."""

    file: Path | None


@command("restore campaign-backups/auto-0003.affray", "restore --keep", in_scripts=False, stands_alone=True)
@click.argument("file", type=TypedPath(path_type=Path), required=False)
@click.option("--keep", is_flag=True, help="Go on with the campaign as it is, though another copy has more.")
class Restore:
    """Put a backup in the campaign's place, or with no FILE list the backups.

    The backup is checked first. The file that it replaces is kept among the backups, and never deleted.
    """

    file: Path | None
    keep: bool
