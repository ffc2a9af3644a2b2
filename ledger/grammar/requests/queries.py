"""Declares `status`, `odds`, `log`, `explain` and `replay`."""

from pathlib import Path

from ledger.declaring import completions
from ledger.declaring.commands import Listed, command
from ledger.declaring.options import action_number, players_option, rule_options, session_option, what_if_option
from ledger.declaring.parameters import Between, FileName, OneOf, argument, option
from ledger.game.attack.attack import AttackOptions
from ledger.game.attack.options import attack_options
from ledger.game.happenings import HAPPENINGS


@command(
    "status",
    "status brom",
    "status party",
    "status --at 41 --players",
    listed=Listed("Anytime", "Who stands how", "status"),
    position=10,
    use_case="queries:status",
)
@argument("name", nargs=-1, metavar="[NAME]", complete=completions.names)
@option("--at", metavar="ACTION", type=action_number, help="As things stood just after that action.")
@option("--ascending", is_flag=True, help="Show AC ascending.")
@players_option
class Status:
    """Show everyone on stage, or the sheets of those named. A ✓ marks those who have acted this round."""

    name: tuple[str, ...] = ()
    at: int | None = None
    ascending: bool = False
    players: bool = False


@command(
    "odds",
    "odds brom o1 --set weight=heavier",
    "odds sly o2 --with dagger --range short",
    listed=Listed("Anytime", "A blow's exact chances", "odds brom o1"),
    position=20,
    use_case="queries:odds",
)
@argument("attacker", complete=completions.name)
@argument("target", complete=completions.name)
@attack_options
@rule_options
@what_if_option
@players_option
class ShowOdds(AttackOptions):
    """Give the exact chance to hit and, after a hit, of each thing that may follow. Nothing is recorded."""

    attacker: str
    target: str
    given: tuple[str, ...]
    chosen: tuple[str, ...]
    changes: tuple[str, ...]
    players: bool


@command(
    "log",
    "log --who brom --grep disarm",
    "log --session 2 --all",
    listed=Listed("Anytime", "What has happened", "log --last 10"),
    position=30,
    use_case="queries:log",
)
@session_option
@option("--fight", type=Between(1), metavar="N", help="Only that fight.")
@option("--round", type=Between(0), metavar="N", help="Only rounds with that number.")
@option("--who", metavar="NAME", complete=completions.name, help="Only what involves them.")
@option("--grep", metavar="TEXT", help="Only what mentions that. A word such as died or flew finds what it means.")
@option("--kind", type=OneOf(HAPPENINGS), metavar="KIND", help=f"Only one kind of event: {', '.join(HAPPENINGS)}.")
@option("--last", type=Between(1, 10**9), metavar="N", help="Only so many, from the end.")
@option("--all", "struck_too", is_flag=True, help="Also what was struck out, and the corrections.")
@players_option
class ShowLog:
    """Tell what has happened, as corrected."""

    sessions: range | None
    fight: int | None
    round: int | None
    who: str | None
    grep: str | None
    kind: str | None
    last: int | None
    struck_too: bool
    players: bool


@command(
    "explain",
    "explain 7 --players",
    "explain 7 -o ruling.html",
    listed=Listed("Disputes", "Why it went as it did", "explain 7"),
    position=10,
    use_case="explain:explain",
    in_scripts=False,
)
@argument("action", type=action_number)
@players_option
@option("-o", "--output", type=FileName(path_type=Path), help="An .html page to write, which is safe for players.")
@option("--gm", is_flag=True, help="With -o: put secrets and foes' figures on the page.")
class Explain:
    """Show why an action went as it did: each die, each modifier with its rule, and the rules that did not apply."""

    action: int
    players: bool
    output: Path | None = None
    gm: bool = False


@command(
    "replay",
    "replay",
    "replay --to 41 --players",
    listed=Listed("Disputes", "A fight, step by step", "replay --fight 2"),
    position=20,
    use_case="queries:replay",
    in_scripts=False,
)
@option("--fight", type=Between(1), metavar="N", help="The latest, unless given.")
@option("--to", type=action_number, metavar="ACTION", help="Stop after that action.")
@players_option
class Replay:
    """Rebuild a fight from its events, with everyone's state after each round."""

    fight: int | None
    to: int | None
    players: bool
