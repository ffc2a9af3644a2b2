"""`plan`."""

from dataclasses import dataclass
from typing import Any

import click

from ledger.language.book.trials import planned_encounter
from ledger.language.commands.meeting import encounter_of, meet_options
from ledger.language.commands.sheet_options import fields_of
from ledger.language.grammar import completion
from ledger.language.grammar.declaring import play
from ledger.language.words import values
from ledger.language.words.finder import Finder
from ledger.language.words.matching import pick_word
from ledger.model import limits
from ledger.model.commands import DropRoom, PlanRoom
from ledger.model.refusal import Refusal
from ledger.model.state import State
from ledger.model.words import fold

_EXAMPLE = 'For example: plan "guard room" orc --count 4'


@dataclass(frozen=True)
class ShowPlans:
    title: str | None


def _look(title: str | None, **others: Any) -> ShowPlans | None:
    return None if fields_of(others) else ShowPlans(title)


def planned(state: State, text: str) -> str:
    """The title of a room, matched as names are."""
    return pick_word(text, state.rooms, "plan")


def _title(state: State, text: str) -> str:
    """A room's own, or a new one. No start of a title will do: "room 1" is not "room 10"."""
    title = values.prose(" ".join(text.split()), "title", limits.NAME)
    if not fold(title):
        raise Refusal("The title is empty.", _EXAMPLE)
    return next((each for each in state.rooms if fold(each) == fold(title)), title)


@play('plan crypt --note "the third tomb is trapped"', "plan", "plan crypt --drop", secret=True, look=_look)
@click.argument("title", required=False, shell_complete=completion.room)
@click.argument("name", required=False, shell_complete=completion.monster)
@click.argument("stat_line", nargs=-1, metavar="[STAT-LINE]")
@click.option("--note", metavar="TEXT", help="For you to read when the room is met.")
@click.option("--drop", is_flag=True, help="Forget the room.")
@meet_options
def plan(
    find: Finder,
    title: str | None,
    name: str | None,
    stat_line: tuple[str, ...],
    note: str | None,
    drop: bool,
    secret: bool,
    **options: Any,
) -> PlanRoom | DropRoom:
    """Prepare a room for `meet`, a line at a time. With only a title, or none, show what is planned.

    A plan rolls nothing and takes no names, and players never learn of it. --secret is for its monsters.
    """
    if title is None:
        raise Refusal("A plan needs a title.", _EXAMPLE)
    if drop:
        if name is not None or note is not None or fields_of(options):
            raise Refusal("--drop forgets a whole room, and goes with nothing else.", "Put a long title in quotes.")
        return DropRoom(planned(find.state, title))
    if note is not None and not (note := values.prose(note, "note")):
        raise Refusal("The note is empty.", "Type it after --note, in quotes.")
    if name is None:
        if note is None or fields_of(options):
            raise Refusal("Those options need a monster.", _EXAMPLE)
        return PlanRoom(_title(find.state, title), note=note)
    encounter = planned_encounter(find.state, encounter_of(name, stat_line, options, secret), find.notes)
    return PlanRoom(_title(find.state, title), encounter, note)
