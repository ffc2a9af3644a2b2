"""Declares `balance`."""

from pathlib import Path

from ledger.declaring import completions
from ledger.declaring.commands import Listed, command
from ledger.declaring.options import OutputFormat, format_option, what_if_option
from ledger.declaring.parameters import FileName, option


@command(
    "balance",
    "balance --set pickup=distance -o balance.html",
    "balance --sweep disarm_target=9,11,13",
    listed=Listed("Afterwards", "Which weapons and tricks pay", "balance -o balance.html"),
    position=70,
    use_case="balance:balance",
    in_scripts=False,
)
@what_if_option
@option("--sweep", metavar="KEY=A,B,C", complete=completions.setting, help="Compare those values of one setting.")
@option("-o", "--output", type=FileName(path_type=Path), help="An .html page to write, with charts.")
@format_option
class Balance:
    """Find which weapons are worth buying, and when disarming and breaking pay. It takes a minute or two.

    Every weapon is tried in a fixed field of exact duels. Nothing is recorded.
    """

    changes: tuple[str, ...]
    sweep: str | None
    output: Path | None
    form: OutputFormat
