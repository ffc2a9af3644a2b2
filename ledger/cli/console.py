"""Detects a real terminal, and turns colour on in a Windows console."""

import sys
from typing import IO, Any

if sys.platform == "win32":
    import ctypes
    import msvcrt
    from ctypes import wintypes

    _VIRTUAL_TERMINAL = 0x1 | 0x4
    """ENABLE_PROCESSED_OUTPUT and ENABLE_VIRTUAL_TERMINAL_PROCESSING."""

    def _handle(stream: IO[Any]) -> wintypes.HANDLE:
        return wintypes.HANDLE(msvcrt.get_osfhandle(stream.fileno()))

    def console_mode(stream: IO[Any]) -> int | None:
        """Return the console's mode flags, or None if the stream is not a console."""
        mode = wintypes.DWORD()
        return mode.value if ctypes.windll.kernel32.GetConsoleMode(_handle(stream), ctypes.byref(mode)) else None

    def is_terminal(stream: IO[Any]) -> bool:
        """Return True for a real console. On Windows, `isatty` is true of the NUL device too."""
        return stream.isatty() and console_mode(stream) is not None

    def turn_on_colour(stream: IO[Any]) -> bool:
        """Ask the console to obey colour codes. Return False if it cannot, as before Windows 10."""
        mode = (console_mode(stream) or 0) | _VIRTUAL_TERMINAL
        return bool(ctypes.windll.kernel32.SetConsoleMode(_handle(stream), mode))

    def has_keyboard() -> bool:
        """Return True if lines can be edited at a prompt. On Windows that needs the output to be a console too."""
        return is_terminal(sys.stdin) and is_terminal(sys.stdout)

else:

    def is_terminal(stream: IO[Any]) -> bool:
        return stream.isatty()

    def turn_on_colour(stream: IO[Any]) -> bool:
        return True

    def has_keyboard() -> bool:
        return is_terminal(sys.stdin)
