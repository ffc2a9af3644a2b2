"""Declares `try`."""

import re

from ledger.declaring import completions
from ledger.declaring.commands import Listed, command
from ledger.declaring.options import OutputFormat, encoding_option, format_option, what_if_option
from ledger.declaring.parameters import Between, FileName, argument, option

MOST_RUNS = 10_000


@command(
    "try",
    "try our-rules.toml",
    "try --set damage=variable",
    'try mighty --rule "when hit, if natural 20: double damage"',
    listed=Listed("Afterwards", "Try a rule on your past fights", "try cleave"),
    position=62,
    use_case="trying:try_rules",
    in_scripts=False,
)
@argument("words", nargs=-1, type=FileName(), metavar="[NAME|FILE]")
@what_if_option
@option("--without", multiple=True, metavar="NAME", complete=completions.house_rule, help="Drop a rule. It may repeat.")
@option("--rule", "parts", multiple=True, metavar='"when …: …"', help="A rule of your own, as for `rules add`.")
@option("--circumstance", "circumstances", multiple=True, metavar="NAME=MEANING", help="One that it asks about.")
@option("--runs", type=Between(2, MOST_RUNS), metavar="N", help="Replays of each fight; else about 4000 in all.")
@encoding_option
@format_option
class Try:
    """Play your past fights again under today's rules and other ones, and say what changes. Nothing is recorded.

    Name rules from `rules library`, a house-rules file or a preset. A rule that is in force is tried by doing without.
    """

    words: tuple[str, ...]
    changes: tuple[str, ...]
    without: tuple[str, ...]
    parts: tuple[str, ...]
    circumstances: tuple[str, ...]
    runs: int | None
    encoding: str | None
    form: OutputFormat

    @property
    def names_a_file(self) -> bool:
        """Return True if the words are a path. It goes by their spelling, so that a page's line reads no file."""
        return not self.parts and bool(re.search(r"[./\\]", " ".join(self.words)))
