"""Holds Ctrl-C back while a library is being imported.

A library that is cut off half loaded raises some other error or crashes, and the shell could not load it again.
"""

import signal
from _thread import interrupt_main
from threading import Timer
from traceback import walk_stack
from types import FrameType

_RETRY_SECONDS = 0.01


def hold_back_during_imports() -> None:
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _interrupt)


def ignore() -> None:
    """Ignore Ctrl-C from now on. Call it once the work is done, so that the exit status still tells how it went."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _interrupt(number: int, frame: FrameType | None) -> None:
    """Raise KeyboardInterrupt or, during an import, try again in a moment."""
    if not any(each.f_code.co_filename.startswith("<frozen importlib") for each, _ in walk_stack(frame)):
        raise KeyboardInterrupt
    again = Timer(_RETRY_SECONDS, interrupt_main)
    again.daemon = True
    again.start()
