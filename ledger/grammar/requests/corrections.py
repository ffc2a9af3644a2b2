"""Declares `undo`, `redo` and `amend`."""

from ledger.declaring import completions
from ledger.declaring.commands import Listed, command
from ledger.declaring.options import action_number, adjustment
from ledger.declaring.parameters import FormField, argument, option
from ledger.declaring.requests import Recording
from ledger.kernel.records import Head


@command(
    "undo", "undo --rolled", listed=Listed("Anytime", "Take back an action", "undo"), position=70, use_case="undo:undo"
)
@argument("which", required=False, metavar="")
@option("--rolled", is_flag=True, help="Its typed dice were really rolled, so `luck` still counts them.")
class Undo(Recording):
    """Take back the latest action or amendment. Each `undo` goes one further back, and nothing is erased."""

    which: str | None
    rolled: bool


@command("redo", listed=Listed("Anytime", "Take back an undo", "redo"), position=80, use_case="undo:redo")
class Redo(Recording):
    """Bring back what `undo` took, unless there has been new play since."""


@command(
    "amend",
    "amend 7 --void",
    "amend 7 -- attack brom o2 17 4",
    "amend 7 --before -- heal brom 3 -- light odo torch",
    "amend 7 -d hit=18 -d damage=5 -d 9:save=12 --drop 8 --yes",
    listed=Listed("Disputes", "Put an old action right", "amend 7 -d damage=2 --yes"),
    position=30,
    use_case="amend:amend",
    in_scripts=False,
)
@argument("action", type=action_number)
@argument("words", nargs=-1, metavar="[-- COMMAND]...", fields=[FormField("command")])
@option("-d", "--die", "dice", multiple=True, metavar="[ACTION:]PURPOSE=FACES", help="What a die really showed.")
@option("--mod", type=adjustment, metavar="N", help="The modifier that the roll should have had.")
@option("--may", "used", multiple=True, metavar="RULE", complete=completions.choice, help="A rule was used after all.")
@option("--may-not", "unused", multiple=True, metavar="RULE", complete=completions.choice, help="It was not.")
@option("--void", is_flag=True, help="It never happened.")
@option("--before", is_flag=True, help="Put the commands in ahead of the action, not in its place.")
@option("--drop", multiple=True, type=action_number, metavar="ACTION", help="Strike out a later action too.")
@option("--roll-missing", is_flag=True, help="Let the tool roll what was never rolled.")
@option("--yes", is_flag=True, help="Record it. Without this it is only a preview.")
class Amend(Recording):
    """Change a die, or void, replace or insert an action, and see what that does to all that came after.

    Each die stays with its blow. -d damage.2=5 changes the second damage roll, and -d damage.new=5 gives one that
    was never made. Nothing is erased, rolled or dropped unasked, and `undo` takes the whole amendment back.
    """

    action: int
    words: tuple[str, ...]
    dice: tuple[str, ...]
    mod: int | None
    used: tuple[str, ...]
    unused: tuple[str, ...]
    void: bool
    before: bool
    drop: tuple[int, ...]
    roll_missing: bool
    yes: bool
    previewed_at: Head | None = None
    """A yes to a preview holds only while the log is as it was then."""
