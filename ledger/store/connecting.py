"""Connects to a campaign's file without changing it."""

from collections.abc import Sequence
from pathlib import Path

from ledger.kernel import faults
from ledger.kernel.faults import Damage, NewerLog, StoreFault
from ledger.kernel.sqlite.database import Database
from ledger.kernel.sqlite.schema import APPLICATION_ID, REVISIONS
from ledger.model.words import listed
from ledger.store import backup_folder


def connect(path: Path, salvage: bool = False) -> Database:
    """Connect to a campaign's file, whether it is sound or not. With `salvage`, one that is cut off can be read too."""
    _check_exists(path)
    database = Database(path)
    try:
        if salvage:
            # This lets SQLite read as much as is left of a file that has been cut off.
            database.run("PRAGMA writable_schema = ON")
        if database.run("PRAGMA application_id")[0][0] != APPLICATION_ID:
            raise faults.NotACampaign(path)
    except BaseException:
        database.close()
        raise
    return database


def _check_exists(path: Path) -> None:
    try:
        if not path.parent.is_dir():
            raise StoreFault(f"The folder {path.parent} does not exist.", "Is its disk plugged in? Check the path.")
        if not path.exists():
            backups = [folder for folder in [backup_folder.folder_of(path)] if backup_folder.held_in(folder)]
            hint = "Check the path, or start one with `affray init`."
            raise no_campaign(f"There is no campaign at {path}.", hint, backups, f'affray restore -c "{path}"')
        if not path.is_file():
            raise faults.NotACampaign(path)
    except OSError as problem:
        raise StoreFault(f"{path} cannot be opened: {problem.strerror}.", "Check the path.") from None


def revision(database: Database) -> str:
    """Return the file's schema revision.

    It uses a plain select, since importing Alembic takes longer than a command.
    """
    rows = database.run("SELECT version_num FROM alembic_version")
    if len(rows) != 1:
        raise Damage("it does not say which schema it has")
    if rows[0][0] not in REVISIONS:
        raise NewerLog(f"its schema is {rows[0][0]}, and this one knows up to {REVISIONS[-1]}")
    return str(rows[0][0])


def no_campaign(cause: str, hint: str, backups: Sequence[Path], command: str = "affray restore") -> StoreFault:
    """Return the fault for a campaign that is not there, pointing to any folders of `backups`."""
    if backups:
        folders = listed(list(map(str, backups)))
        hint = f"There are backups in {folders}: `{command}` lists them. Or {hint[0].lower()}{hint[1:]}"
    return StoreFault(cause, hint)
