"""One SQLAlchemy engine for all the campaigns that a process opens, so that each statement is compiled only once."""

import threading
from functools import cache

from sqlalchemy import create_engine

_opening = threading.local()


def shared_engine(url, creator, **options):
    """Stand in for `create_engine`. The thread's next connection is made by `creator`."""
    _opening.connect = creator
    return _engine(url, **options)


@cache
def _engine(url, **options):
    return create_engine(url, creator=lambda: _opening.connect(), **options)
