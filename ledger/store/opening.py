"""Opening a campaign file, and making one."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from ledger.store import backups, chain
from ledger.store.connecting import connect, revision
from ledger.store.database import Database
from ledger.store.files import whole_file
from ledger.store.log import Log
from ledger.store.schema import REVISIONS


def open_log(path: Path) -> Log:
    database = connect(path)
    try:
        log, found = Log(database), revision(database)
        chain.check_opening(next(log.records(0, 1)))
        if found != REVISIONS[-1]:
            from ledger.store import migrate

            backups.automatic(log)
            migrate.upgrade(database)
    except BaseException:
        database.close()
        raise
    return log


@contextmanager
def new_log(path: Path, like: Sequence[Path] = ()) -> Iterator[Log]:
    """An empty log to write in. The file appears only if all goes well, no more open than those in `like`."""
    from ledger.store import migrate

    with whole_file(path, like) as draft, closing(Database(draft, known_as=path)) as database:
        migrate.upgrade(database)
        log = Log(database)
        with log.writing():
            yield log
