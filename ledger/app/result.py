"""What a use case gives back."""

import json
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import msgspec

from ledger.declaring.options import OutputFormat
from ledger.text.layout import Block
from ledger.text.lines import Line
from ledger.text.tables import Table, csv_text, markdown_safe, markdown_table


class FollowUp(NamedTuple):
    """A request that needs a yes. A front end that can ask shows these lines in place of the result's."""

    lines: Sequence[Line]
    request: object


class ScriptResult(NamedTuple):
    """The result of one line of a script."""

    result: "Result"
    json: bool
    """True if the line asked for JSON."""


class Result(NamedTuple):
    """The answer to a request."""

    data: Any
    """The answer for programs."""
    blocks: Sequence[Block]
    """The answer for people."""
    notes: Sequence[str] = ()
    ok: bool = True
    """False if a check found something."""
    backup_due: bool = False
    """True if a session has ended. The front end shows the result, and then calls `App.back_up_after`."""
    follow_up: FollowUp | None = None
    parts: Sequence[ScriptResult] = ()
    """A script's results, one for each line. Its own blocks then only remark on the whole."""
    saved: bool = False
    """True if an action was recorded or a file written. The command has then succeeded even if printing fails."""
    action: int | None = None
    """The number of the action that was recorded, if this tells of one."""
    receipt: str | None = None
    """The receipt of the session that it ended, for the group's chat."""


def json_line(data: object) -> str:
    """Return the data as JSON in ASCII, so that no console can mangle it and no U+2028 can split the line."""
    return json.dumps(msgspec.to_builtins(data))


def plain(text: str) -> list[Line]:
    """Split text into plain lines."""
    return [Line(line) for line in text.removesuffix("\n").split("\n")]


def tabled(
    form: OutputFormat, data: object, table: Table, pages: Iterable[Block] | None = None, notes: Sequence[str] = ()
) -> Result:
    """Return a result in the format that was asked for.

    CSV always gives `table`. People are shown `pages` in its place, if there are any.
    """
    blocks: Iterable[Block] = [table] if pages is None else pages
    match form:
        case "json":
            blocks = plain(json_line(data))
        case "csv":
            blocks = plain(csv_text(table).replace("\r\n", "\n"))
        case "markdown":
            blocks = [Line(text) for block in blocks for text in _markdown(block)]
    return Result(data, list(blocks), notes)


def _markdown(block: Block) -> list[str]:
    return markdown_table(block) if isinstance(block, Table) else [markdown_safe(block.text)]
