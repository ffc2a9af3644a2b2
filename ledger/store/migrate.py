"""Bringing a file's schema up to date, in one transaction."""

from pathlib import Path

from alembic import command
from alembic.config import Config

from ledger.store.database import Database
from ledger.store.faults import Damage
from ledger.store.verify import missing_triggers

_PACKAGE = Path(__file__).parent.parent
# A wheel has them inside the package, and a checkout beside it.
FOLDER = next(path for path in (_PACKAGE / "migrations", _PACKAGE.parent / "migrations") if (path / "env.py").exists())


def upgrade(database: Database, to: str = "head") -> None:
    config = Config(attributes={"connection": database.connection})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    with database.transaction(), database.explained():
        command.upgrade(config, to)
        if lost := missing_triggers(database):
            raise Damage(f"the trigger {lost[0]} is missing, so the file was not upgraded")
