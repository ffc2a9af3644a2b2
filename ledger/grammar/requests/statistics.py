"""Declares `stats`, `luck`, `report` and `sql`."""

from pathlib import Path

from ledger.declaring.commands import Listed, command
from ledger.declaring.options import OutputFormat, format_option, players_option, session_option
from ledger.declaring.parameters import Between, FileName, argument, option


@command(
    "stats",
    "stats",
    "stats --session 1-20 --per rules,side --format csv",
    listed=Listed("Afterwards", "How often things happen", "stats --per weapon"),
    position=20,
    use_case="statistics:stats",
    in_scripts=False,
)
@session_option
@option("--per", metavar="GROUPS", help="Any of session, fight, combatant, player, side, weapon and rules.")
@players_option
@format_option
class Stats:
    """Count how often weapons fly, break and knock out, beside what the odds led one to expect."""

    sessions: range | None
    per: str | None
    players: bool
    form: OutputFormat


@command(
    "luck",
    "luck",
    "luck --session 1-20 --format markdown",
    listed=Listed("Afterwards", "Who rolled well", "luck --who ada"),
    position=30,
    use_case="luck:luck",
    in_scripts=False,
)
@option("--who", metavar="NAME", help="Only that player or combatant, or GM.")
@session_option
@players_option
@format_option
class Luck:
    """Show who hit more or less than the odds led one to expect, and test each die for uneven faces."""

    who: str | None
    sessions: range | None
    players: bool
    form: OutputFormat


@command(
    "report",
    "report",
    "report --all --gm -o campaign.md",
    listed=Listed("Afterwards", "The story, for the players", "report -o evening.html"),
    position=10,
    use_case="report:report",
    in_scripts=False,
)
@session_option
@option("--all", "whole", is_flag=True, help="The chronicle of the whole campaign, not one session's story.")
@option("--gm", is_flag=True, help="With secrets, and foes' hp and AC. Otherwise it is safe for players.")
@option("-o", "--output", type=FileName(path_type=Path), help="An .html or .md file to write.")
@option("--full", is_flag=True, help="The whole recap, even if it is too long for one chat message.")
class Report:
    """Tell a session's story: as one web page, as Markdown or, with no file, as a recap to paste into chat."""

    sessions: range | None
    whole: bool
    gm: bool
    output: Path | None
    full: bool = False


@command(
    "sql",
    'sql "SHOW TABLES"',
    'sql "SELECT weapon, sum(amount) FROM damage GROUP BY ALL"',
    listed=Listed("Afterwards", "Ask your own question", 'sql "FROM attempts LIMIT 5"'),
    position=40,
    use_case="statistics:sql",
    in_scripts=False,
)
@argument("query")
@option("--limit", type=Between(1, 10**9), default=10_000, metavar="N", help="The most rows to print (10,000).")
@format_option
class Sql:
    """Put one question to the campaign in DuckDB's SQL. It can read the views, and can change nothing.

    The views are actions, announced, attacks, attempts, checks, combatants, damage, dice, disputes, experience, falls,
    firings, items, levels, money, opportunities, powers, saves, spells, tallies, things, time, turnings and unknowns.
    """

    query: str
    limit: int
    form: OutputFormat
