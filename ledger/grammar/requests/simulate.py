"""Declares `simulate`."""

from ledger.declaring.commands import Listed, command
from ledger.declaring.options import OutputFormat, format_option, what_if_option
from ledger.declaring.parameters import Between, option

MOST_RUNS = 100_000


@command(
    "simulate",
    "simulate --fight 3 --set weight=heavier",
    'simulate --meet "2d4 orcs and an ogre"',
    "simulate --meet ghoul --even",
    "simulate --runs 5000 --format csv",
    listed=Listed("Afterwards", "Play a fight many times", "simulate --tactic party=disarm"),
    position=60,
    use_case="simulate:simulate",
    in_scripts=False,
)
@option(
    "--meet",
    multiple=True,
    metavar='"PLAN or MONSTER [options]"',
    help='The party as it stands, against a planned room or monsters: "3 orcs and 2 wolves". It may repeat.',
)
@option("--even", is_flag=True, help="With --meet: find how many of them make a toss-up.")
@option("--fight", type=Between(1), metavar="N", help="That fight's cast, as it began.")
@option("--as-played", is_flag=True, help="With --fight: under the rules of that day.")
@option(
    "--runs",
    type=Between(1, MOST_RUNS),
    metavar="N",
    help="Fights for each column; else 1000, or 1070 with --meet and 400 with --even.",
)
@option(
    "--tactic",
    "tactics",
    multiple=True,
    metavar="SIDE=damage|disarm|break|best",
    help="What a side does with its hits; best is sensible play, with spells. It may repeat.",
)
@what_if_option
@format_option
class Simulate:
    """Play a fight many times, and give each side's chances. Nothing is recorded."""

    meet: tuple[str, ...]
    even: bool
    fight: int | None
    as_played: bool
    runs: int | None
    tactics: tuple[str, ...]
    changes: tuple[str, ...]
    form: OutputFormat
