"""The demo: a few commands on the example campaign, as if they were typed."""

from contextlib import closing
from itertools import groupby
from pathlib import Path

from ledger.app.app import App
from ledger.app.context import DEFAULT_FILE
from ledger.app.result import Result, ScriptResult
from ledger.app.use_cases.files import copy_examples
from ledger.cli import terminal
from ledger.cli.results import show, show_notices
from ledger.grammar.parsing import parse_words
from ledger.readers.words.splitting import line_of
from ledger.text.lines import Line

_DISPUTED = "21"
_UNPRINTED = range(37, 69)
"""The actions of the second evening, which are played and not shown, to keep the demo short."""


def play_demo(named: Path | None, as_json: bool) -> None:
    folder = copy_examples(named)
    steps = [["run", str(folder / "campaign.txt")], ["status"], ["explain", _DISPUTED], ["audit"], ["stats"]]
    with closing(App(str(folder / DEFAULT_FILE), seed=1, watch=terminal.progress)) as app:
        for words in [*steps, ["report", "--session", "2", "-o", str(folder / "report.html")]]:
            terminal.say([] if as_json else [Line(""), Line(f"$ affray {line_of(words)}", "heading")])
            result = app.do(parse_words(words).request)
            show(app, result if as_json else _abridged(result), as_json)
        show_notices(app)
    start = f"affray -c {line_of([str(app.path)])}"
    terminal.aside([Line(f"All of it is made up. To play on: {start} shell"), Line(f"Or in a browser: {start} serve")])


def _abridged(result: Result) -> Result:
    """Replace the results of the second evening with one line."""
    gap = ScriptResult(Result(None, [Line("… the second evening is not shown …", "quiet")]), json=False)
    stretches = groupby(result.parts, lambda part: part.result.action in _UNPRINTED)
    return result._replace(parts=[part for left_out, parts in stretches for part in ([gap] if left_out else parts)])
