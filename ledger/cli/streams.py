"""Consoles that are not UTF-8."""

import codecs
import io
import sys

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


def _plainly(problem: UnicodeError) -> tuple[str, int]:
    assert isinstance(problem, UnicodeEncodeError)
    return "".join(_PLAIN.get(letter, "?") for letter in problem.object[problem.start : problem.end]), problem.end


def prepare_streams() -> None:
    """A sign that the console lacks must not crash a command that has already been recorded."""
    codecs.register_error("affray", _plainly)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="affray")
