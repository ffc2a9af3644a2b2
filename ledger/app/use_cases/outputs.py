"""Writes the files that `-o` names, and says where any that was replaced is kept."""

from collections.abc import Sequence
from pathlib import Path

from ledger.app.result import Result, plain
from ledger.kernel.refusal import Refusal
from ledger.store.outputs import output_file
from ledger.text.lines import Line

PAGES = (".html", ".htm")


def check_is_a_page(output: Path | None, hint: str = "End it in .html.") -> None:
    if output and output.suffix.lower() not in PAGES:
        raise Refusal(f"{output} is not the name of a page.", hint)


def page(text: str, output: Path, data: object, for_gm: bool, campaign: Path) -> Result:
    """Write a page, and tell the GM who may read it. One with secrets is made as private as the campaign."""
    kept = _write(text, output, [campaign] if for_gm else [])
    said = f"Wrote {output}, which {'shows secrets' if for_gm else 'is safe for players'}."
    return written(Result(data, [Line(said)]), kept)


def toml(text: str, output: Path | None, campaign: Path | None, notes: Sequence[str] = ()) -> Result:
    """Write the text to the file if one is named, and otherwise return it to be printed."""
    if not output:
        return Result({"toml": text}, plain(text), notes)
    kept = _write(text, output, [campaign] if campaign else [])
    return written(Result({"toml": text}, [Line(f"Wrote {output}")], notes), kept)


def written(result: Result, kept: Path | None, as_note: bool = False) -> Result:
    """Mark a result as saved, and say where any replaced file is kept.

    With `as_note` that goes in a note, for a command whose own output is data.
    """
    result = result._replace(saved=True)
    if kept is None:
        return result
    said, data = f"What was there is kept as {kept}", result.data | {"kept": str(kept)}
    if as_note:
        return result._replace(data=data, notes=[*result.notes, said])
    return result._replace(data=data, blocks=[*result.blocks, Line(said, "notable")])


def _write(text: str, path: Path, like: Sequence[Path]) -> Path | None:
    with output_file(path, like) as output:
        output.draft.write_text(text, encoding="utf-8")
    return output.kept
