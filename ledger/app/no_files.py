"""A line that comes from a page may not reach the GM's disk."""

from ledger.core import presets
from ledger.grammar.parsing import Parsed, parse_words
from ledger.grammar.requests.backups import Restore
from ledger.grammar.requests.corrections import Amend
from ledger.grammar.requests.scripts import Run
from ledger.grammar.requests.trying import Try
from ledger.grammar.several_lines import split_lines
from ledger.kernel.refusal import Refusal
from ledger.model.words import normalize
from ledger.readers.words.splitting import words


def check_no_file(parsed: Parsed) -> None:
    """Refuse a line that names a file, or that is only for the terminal."""
    request = parsed.request
    if parsed.declaration.stands_alone or isinstance(request, Run | Restore):
        raise Refusal(f"`{parsed.name}` is for the terminal.", "Type it there, after `affray`.")
    names_a_rule = isinstance(request, Try) and not request.names_a_file
    if parsed.paths and not (names_a_rule or _loads_a_preset(parsed)):
        raise Refusal(
            "A line sent from here cannot name a file.", "Use the page's upload or download, or the terminal."
        )
    if isinstance(request, Amend):
        for line in split_lines(request.words):
            check_no_file(parse_words(line))


def _loads_a_preset(parsed: Parsed) -> bool:
    """Return True for `rules load` with the name of a preset. `book load bx` would read a file of that name."""
    if parsed.name != "load" or not {*map(normalize, parsed.paths)} <= {*map(normalize, presets.names())}:
        return False
    return next(each for each in words(parsed.request.line.lower()) if each != "affray") == "rules"
