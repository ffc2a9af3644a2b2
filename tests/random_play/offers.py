"""Trying the lines that Affray offers, on a page or in a sentence. Each must be well formed, though a rule may say no.

A line is malformed if the grammar refuses it, or if its words cannot be matched to people, things and spells.
"""

import re

from ledger.declaring.requests import Recording
from ledger.grammar.index import ENTRIES
from ledger.grammar.parsing import parse_line
from ledger.grammar.requests.queries import Explain, Status
from ledger.kernel.refusal import Refusal
from ledger.readers.words import splitting
from tests.random_play.grammar import COMMANDS
from tests.random_play.refusals import check_it_hides_no_crash

_COMMAND = rf"(?:affray )?(?:{'|'.join(ENTRIES)}) "
# A line follows a colon at the end of a sentence, or stands in backquotes.
_AFTER_A_COLON = re.compile(
    rf"\b(?:[Tt]ype|with|[Ss]ee|[Tt]ry|[Ff]irst|as in|(?:To|If|For|Choose) [^:.]*): ({_COMMAND}.*)$"
)
_IN_BACKQUOTES = re.compile(rf"`({_COMMAND}[^`]*)`")
_AFTERWARDS = re.compile(r"\.? To overrule this.*|\s+\(--help tells more\)|\.$")
_BLANKS = {"WEAPON": "dagger", "N": "2", "AMOUNT": "2", "TARGETS": "party", "LATER": "2", "COMMAND": "round"}


def try_line(game, line):
    """Try a whole line, such as a button's. Nothing stays recorded."""
    # This is refused as it is read, with good reason, if a plan needs the entry.
    if line.startswith("book drop "):
        try_filled_form(game, line)
    elif _is_new(game, line):
        with game.watching(f"the offered line: {line}"):
            _rehearse(game, game.read(line))


def try_filled_form(game, line):
    """Check only that the grammar accepts a form's line, since the form may have been filled in with nonsense."""
    if _is_new(game, line):
        with game.watching(f"the line of a form: {line}"):
            _rehearse(game, parse_line(line).request)


def try_those_in(game, sentence):
    """Try each line that a hint, a note or a result offers."""
    for line in lines_in(sentence):
        names = _awkward_names_in(game, line)
        with game.watching(f"the line offered in: {sentence}"):
            words = splitting.words(line)
            for name in names:
                assert any(name in word for word in words), f"{name} is not one word in: {line}"
        # One that names nobody may be an example, about some other campaign.
        (try_line if names else try_filled_form)(game, line)


def lines_in(sentence):
    """Find the lines that a sentence offers, with any blank, such as WEAPON, filled in."""
    # `rules set` or `wield --offhand` only mentions a command or an option.
    found = [line for line in _IN_BACKQUOTES.findall(sentence) if line.partition(" --")[0] not in COMMANDS]
    if offered := _AFTER_A_COLON.search(sentence):
        found += _AFTERWARDS.sub("", offered[1]).split(", then ")
    return [re.sub(r"\b[A-Z]+\b", lambda word: _BLANKS.get(word[0], word[0]), line) for line in found]


def _awkward_names_in(game, line):
    return [one.name for one in game.state.everyone if " " in one.name and one.name in line]


def _is_new(game, line):
    key = (game.app.head(), line)
    is_new = key not in game.offers_tried
    game.offers_tried.add(key)
    return is_new


def _rehearse(game, request):
    # Anything else may write a file or take minutes, and is played in its own right.
    if not isinstance(request, Recording | Status | Explain):
        return
    with game.rehearsing():
        try:
            game.app.do(request)
        except Refusal as refusal:
            check_it_hides_no_crash(refusal)
