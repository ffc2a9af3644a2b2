"""Shares a warehouse between commands that read the same log, since a load takes far longer than a query."""

from contextlib import ExitStack, contextmanager
from unittest import mock

from analytics.warehouse import loading


def _is_locked(db):
    """Return True if `sql` has used it, which leaves it unfit for another command."""
    return db.execute("SELECT current_setting('lock_configuration')").fetchone()[0]


@contextmanager
def loading_once():
    """Inside the block, load each audience's warehouse again only when the log has changed."""
    loaded, load = {}, loading._load

    def remembered(view, folder, dice, kept_as):
        key = (type(view), dice, view._history.head)
        if key not in loaded or _is_locked(loaded[key]):
            loaded[key] = stack.enter_context(load(view, folder, dice, "TABLE"))
        return loaded[key].cursor()

    with ExitStack() as stack, mock.patch.object(loading, "_load", remembered):
        yield
