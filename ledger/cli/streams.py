"""Sets up the standard streams so that printing cannot crash a command that has already been recorded."""

import codecs
import errno
import io
import os
import sys
from typing import Any, Literal, TextIO

from ledger.cli import console
from ledger.kernel.refusal import Refusal

_PLAIN = {
    "→": "->",
    "✓": "*",
    "−": "-",
    "—": "-",
    "–": "-",
    "×": "x",
    "÷": "/",
    "≤": "<=",
    "½": "1/2",
    "…": "~",
    "█": "#",
}


def with_plain_signs(text: str) -> str:
    """Replace the signs that Affray prints with ASCII ones."""
    return text.translate(str.maketrans(_PLAIN))


def _replace_unencodable(problem: UnicodeError) -> tuple[str, int]:
    """Replace what the console's encoding lacks with an ASCII sign, or a question mark."""
    assert isinstance(problem, UnicodeEncodeError)
    return "".join(_PLAIN.get(letter, "?") for letter in problem.object[problem.start : problem.end]), problem.end


class _GuardedOutput(io.FileIO):
    """An output file or pipe that keeps a failure for `check_written`, in place of raising it."""

    failure: OSError | None = None

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as problem:
            # A reader that has had enough, as in `affray log | head`, is no failure. Windows says EINVAL.
            if problem.errno not in (errno.EPIPE, errno.EINVAL):
                self.failure = problem
            return len(data)

    def isatty(self) -> bool:
        return False


def prepare_streams() -> None:
    codecs.register_error("affray", _replace_unencodable)
    sys.stdin = sys.stdin or _null_device("r")
    sys.stdout, sys.stderr = (_prepared(stream or _null_device("w")) for stream in (sys.stdout, sys.stderr))


def _null_device(mode: Literal["r", "w"]) -> TextIO:
    """Return the null device, to stand in for a stream that the program was started without."""
    return open(os.open(os.devnull, os.O_RDWR), mode, encoding="utf-8", closefd=False)


def _prepared(stream: TextIO) -> TextIO:
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    if console.is_terminal(stream):
        stream.reconfigure(errors="affray")
        if not console.turn_on_colour(stream):
            os.environ["NO_COLOR"] = "1"
        return stream
    # Windows would choose its local code page, which lacks most of the world's letters.
    encoding = "utf-8" if sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING") else stream.encoding
    outlet = _GuardedOutput(stream.fileno(), "w", closefd=False)
    return io.TextIOWrapper(io.BufferedWriter(outlet), encoding, "affray", line_buffering=True)


def check_written() -> None:
    """Raise Refusal if any output has been lost since the last call."""
    sys.stdout.flush()
    outlet = getattr(getattr(sys.stdout, "buffer", None), "raw", None)
    if isinstance(outlet, _GuardedOutput) and (failure := outlet.failure):
        outlet.failure = None
        raise Refusal(f"The output could not be written: {failure.strerror}.", "Free some space, or send it elsewhere.")
