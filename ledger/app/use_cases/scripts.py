"""Playing a script, whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from ledger.app.context import Context
from ledger.app.dispatch import carry_out
from ledger.app.result import Result, ScriptResult
from ledger.declaring.requests import Play
from ledger.grammar.parsing import parse_line
from ledger.grammar.requests.book import ExportBook
from ledger.grammar.requests.rules import ExportRules, NewCampaign
from ledger.grammar.requests.scripts import Run
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.readers.files import decoding, text_files
from ledger.text.lines import Line


class _DryRun(Exception):
    """Raised at the end of a dry run, to roll the transaction back."""


def run(context: Context, request: Run) -> Result:
    path, is_file = Path(request.file), request.data is None
    name = request.file if is_file else "The script"
    notes: list[str] = []
    text = _text(request, name, notes)
    lines = enumerate(map(str.strip, text.split("\n")), 1)
    script = {number: line for number, line in lines if line and not line.startswith("#")}
    if not script:
        raise Refusal(f"{name} holds no commands.", "Write one a line, as you would type them.")
    if is_file:
        digest = sha256("\n".join(script.values()).encode()).hexdigest()[:16]
        context = replace(context, folder=path.parent, digest=digest)
    first = min(script)
    with _naming_the_line(name, first, script[first]):
        founds = isinstance(parse_line(script[first]).request, NewCampaign)
    with suppress(_DryRun), context.founding() if founds else context.writing() as context:
        if context.digest in context.campaign.state().scripts and not request.again:
            raise Refusal(f"{name} has been run in this campaign already.", "To play it once more, add --again.")
        parts = list(_played(context, name, script))
        if request.dry_run:
            raise _DryRun
    data = [part.result.data for part in parts]
    if request.dry_run:
        warning = Line("That was a dry run: nothing was recorded, so no receipt in it holds.", "notable")
        return Result(data, [warning], notes, parts=parts)
    saved, backup_due = any(part.result.saved for part in parts), any(part.result.backup_due for part in parts)
    return Result(data, [], notes, parts=parts, saved=saved, backup_due=backup_due)


def _text(request: Run, name: str, notes: list[str]) -> str:
    if request.data is None:
        return text_files.read(Path(request.file), limits.SCRIPT_BYTES, request.encoding, notes)
    limits.at_most(limits.SCRIPT_BYTES, len(request.data), "bytes in the script")
    return decoding.decode(request.data, name, request.encoding, notes)


def _played(context: Context, name: str, script: dict[int, str]) -> Iterator[ScriptResult]:
    """Carry out each line of a script, and yield its result."""
    with context.watch("Playing", max(script)) as progress:
        for number, line in script.items():
            with _naming_the_line(name, number, line):
                parsed = parse_line(line)
                writes_a_file = isinstance(parsed.request, ExportRules | ExportBook) and parsed.request.output
                if writes_a_file or not parsed.declaration.in_scripts:
                    raise Refusal(f"This `{parsed.name}` cannot be part of a script.", "Run it by itself afterwards.")
                result = carry_out(context.seeded(parsed.seed), parsed.request)
            if context.digest and isinstance(parsed.request, Play | NewCampaign):
                context = replace(context, digest=None)
            progress(number)
            yield ScriptResult(result._replace(notes=[f"line {number}: {note}" for note in result.notes]), parsed.json)


@contextmanager
def _naming_the_line(name: str, number: int, line: str) -> Iterator[None]:
    """Add the script's name and the line to any refusal that is raised inside."""
    try:
        yield
    except Refusal as refusal:
        cause = f"{name}, line {number}: {refusal.cause}\n{line[:200]}\nNothing in the script was recorded."
        raise Refusal(cause, refusal.hint) from None
