"""Opens a campaign's file, or makes a new one."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from ledger.core.transition import GameTransition
from ledger.game.domain import GAME
from ledger.kernel import chain
from ledger.kernel.log import Log
from ledger.kernel.sqlite.database import Database
from ledger.kernel.sqlite.schema import REVISIONS
from ledger.model.state import State
from ledger.store import backups
from ledger.store.connecting import connect, revision
from ledger.store.files import whole_file


def open_log(path: Path) -> Log[State, GameTransition]:
    """Open a campaign's log. If its schema is old, back it up and then upgrade it."""
    database = connect(path)
    try:
        log, found = Log(database, GAME), revision(database)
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
def new_log(path: Path, like: Sequence[Path] = ()) -> Iterator[Log[State, GameTransition]]:
    """Yield an empty log to write in.

    The file appears only if the block succeeds, and is at least as private as the files in `like`.
    """
    from ledger.store import migrate

    with whole_file(path, like) as draft, closing(Database(draft, known_as=path)) as database:
        migrate.upgrade(database)
        log = Log(database, GAME)
        with log.writing():
            yield log
