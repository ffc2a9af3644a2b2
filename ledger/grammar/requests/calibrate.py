"""Declares `calibrate`."""

from ledger.declaring.commands import Listed, command
from ledger.declaring.options import OutputFormat, format_option
from ledger.declaring.parameters import Between, option


@command(
    "calibrate",
    "calibrate --one-in 100 --format json",
    "calibrate --every 4",
    listed=Listed("Afterwards", "Tune random breakage", "calibrate --one-in 500"),
    position=80,
    use_case="calibrate:calibrate",
    in_scripts=False,
)
@option("--one-in", type=Between(1, 10**9), metavar="N", help="Attack rolls for each broken weapon.")
@option("--every", type=Between(1, 10**6), metavar="N", help="Or, sessions for each broken weapon.")
@format_option
class Calibrate:
    """Find the breakage_scale that would give this campaign that rate of random breakage. Nothing is recorded."""

    one_in: int | None
    every: int | None
    form: OutputFormat
