"""Bringing a file's schema up to date, in one transaction."""

from alembic import command
from alembic.config import Config

from ledger.kernel.faults import Damage
from ledger.kernel.sqlite.database import Database
from ledger.store.packaged import folder_named
from ledger.store.verify import missing_triggers

FOLDER = folder_named("migrations")


def upgrade(database: Database, to: str = "head") -> None:
    config = Config(attributes={"connection": database.connection})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    with database.transaction(), database.explained():
        command.upgrade(config, to)
        if lost := missing_triggers(database):
            raise Damage(f"the trigger {lost[0]} is missing, so the file was not upgraded")
