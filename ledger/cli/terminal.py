"""Prints to the terminal. Users' text is never treated as markup, and control characters are spelt out."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from textwrap import fill
from threading import Event, Lock, Thread
from typing import Any, TextIO

import click

from ledger.kernel.progress import Progress, quietly
from ledger.kernel.refusal import Refusal
from ledger.text.layout import Block, laid_out
from ledger.text.lines import Line, Tone

_STYLES: dict[Tone, dict[str, Any]] = {
    "quiet": {"dim": True},
    "heading": {"bold": True},
    "good": {"fg": "green"},
    "grim": {"fg": "red"},
    "notable": {"fg": "yellow"},
}
_PATIENCE_SECONDS = 0.4
_ONE_BAR = Lock()


def in_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def styled(blocks: Iterable[Block], stream: TextIO) -> str:
    """Return the blocks as text, wrapped and coloured if the stream is a terminal."""
    if not stream.isatty():
        return "".join(f"{line}\n" for line in laid_out(blocks))
    coloured, columns = in_colour(stream), sys.stdout.isatty() and os.get_terminal_size(sys.stdout.fileno()).columns
    lines = laid_out(blocks, columns or None)
    texts = ((_wrapped(line, columns or 80), _STYLES.get(line.tone) if coloured else None) for line in lines)
    return "".join(f"{click.style(text, **style) if style else text}\n" for text, style in texts)


def _wrapped(line: Line, columns: int) -> str:
    """Wrap a line between words, since a terminal would cut through one."""
    text = str(line)
    if len(text) <= columns:
        return text
    indent = " " * (len(text) - len(text.lstrip()))
    if line.depth:
        indent += "  "
    elif text.startswith("#"):
        # The rest hangs clear of the action's number.
        indent += "    "
    return fill(text, max(columns, 30), subsequent_indent=indent, break_on_hyphens=False)


def write(text: str) -> None:
    click.echo(text, file=sys.stdout, nl=False)


def say(blocks: Iterable[Block]) -> None:
    """Print to stdout."""
    write(styled(blocks, sys.stdout))


def aside(blocks: Iterable[Block]) -> None:
    """Print to stderr."""
    click.echo(styled(blocks, sys.stderr), file=sys.stderr, nl=False)


def noted(notes: Iterable[str]) -> None:
    aside(Line(f"Note: {note}", "quiet") for note in notes)


def refused(refusal: Refusal) -> None:
    first, *rest = refusal.cause.split("\n")
    hint = [Line(f"Hint: {refusal.hint}")] if refusal.hint else []
    aside([Line(f"Error: {first}", "grim"), *(Line(more, "grim", 1) for more in rest), *hint])


@contextmanager
def progress(title: str, total: int) -> Iterator[Progress]:
    """Show a progress bar on a terminal once the work has gone on for a while. Work inside other work gets none."""
    if not sys.stderr.isatty() or not _ONE_BAR.acquire(blocking=False):
        yield quietly
        return
    over, loading, done = Event(), Lock(), 0

    def advance(so_far: int) -> None:
        nonlocal done
        # The work waits while the bar loads, which beside a busy thread would take seconds.
        with loading:
            done = so_far

    # In a thread of its own, since DuckDB and SQLite say nothing while they work.
    drawing = Thread(target=_draw_bar, args=(title, total, lambda: done, over, loading), daemon=True)
    try:
        drawing.start()
        yield advance
    finally:
        over.set()
        _ONE_BAR.release()
        drawing.join()


def _draw_bar(title: str, total: int, done: Callable[[], int], over: Event, loading: Lock) -> None:
    if over.wait(_PATIENCE_SECONDS):
        return
    with loading:
        from rich.console import Console
        from rich.progress import Progress as Bar

    with Bar(console=Console(stderr=True), transient=True, redirect_stdout=False, redirect_stderr=False) as bar:
        task = bar.add_task(title, total=total or None, completed=done())
        while not over.wait(0.1):
            bar.update(task, completed=done())
