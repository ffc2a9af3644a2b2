"""Reads text from files and pipes, within limits of size."""

import io
from collections.abc import Generator, Iterator
from pathlib import Path

from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.readers.files.decoding import UNICODE, decode, detect_encoding


def read(path: Path, limit: int, encoding: str | None, notes: list[str]) -> str:
    """Return a file's text, or refuse it if it has more than `limit` bytes."""
    return decode(contents(path, limit), str(path), encoding, notes)


def contents(path: Path, limit: int) -> bytes:
    """Return a file's bytes, or refuse it if it has more than `limit`."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as problem:
        raise _unreadable(path, problem) from None
    limits.at_most(limit, len(data), f"bytes in {path}")
    return data


def arriving(pipe: io.BufferedIOBase, limit: int) -> Iterator[bytes]:
    """Yield whole lines as soon as they arrive, so that a program at the other end can wait for each answer."""
    while piece := bytearray(pipe.read1(limit)):
        # Two bytes at a time, lest a UTF-16 character be cut in half.
        while not piece.endswith((b"\n", b"\n\0")) and len(piece) < 2 * limit and (more := pipe.read1(2)):
            piece += more
        yield bytes(piece)


def lines_of(path: Path, longest: int) -> Generator[bytes, None, None]:
    """Yield the lines of a Unicode file of any size, as UTF-8. A U+2028 inside a note does not end a line."""
    try:
        with path.open("rb") as file:
            # Only the start is looked at, so ASCII there says nothing about the rest.
            detected = detect_encoding(file.peek(), UNICODE)
            text = io.TextIOWrapper(file, "utf-8" if detected == "ascii" else detected)
            while line := text.readline(longest + 1):
                limits.at_most(longest, len(line), f"characters in a line of {path}")
                yield line.encode()
    except OSError as problem:
        raise _unreadable(path, problem) from None
    except UnicodeError:
        raise Refusal(f"{path} is not text in UTF-8.", "Use the file as it was written.") from None


def _unreadable(path: Path, problem: OSError) -> Refusal:
    return Refusal(f"{path} cannot be read: {problem.strerror}.", "Check the name and the folder.")
