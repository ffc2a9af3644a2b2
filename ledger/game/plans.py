"""`plan`: preparing a room."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from msgspec.structs import replace

from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.event import GameEvent, hidden
from ledger.core.narrator import Narrator
from ledger.core.said import Said
from ledger.declaring import completions
from ledger.declaring.commands import Listed, play
from ledger.declaring.parameters import Between, FormField, argument, option
from ledger.game.combatants.add import try_adding
from ledger.game.combatants.options import fields_of, sheet_options
from ledger.game.meet import encounter_of
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.book import Encounter, Room
from ledger.model.state import State
from ledger.model.words import counted, normalize
from ledger.readers.words import values
from ledger.readers.words.finder import Finder
from ledger.readers.words.matching import pick_word
from ledger.readers.words.name_matching import find_titles
from ledger.readers.words.splitting import line_of

_FLAGS = ("appearing", "helm", "hireling", "no_book")
_EXAMPLE = 'For example: plan "guard room" orc --count 4'


class RoomPlanned(GameEvent, frozen=True, kw_only=True, tag="RoomPlanned"):
    """Monsters or a note were added to a room's plan."""

    title: str
    encounter: Encounter | None
    note: str | None
    v: Literal[2] = 2  # type: ignore[assignment]

    for_players = hidden

    def apply(self, state: State) -> State:
        room = state.rooms.get(self.title, Room())
        encounters = (*room.encounters, self.encounter) if self.encounter else room.encounters
        notes = (*room.notes, self.note) if self.note else room.notes
        return replace(state, rooms={**state.rooms, self.title: replace(room, encounters=encounters, notes=notes)})

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        parts = []
        if self.encounter:
            parts.append(_in_words(self.encounter))
        if self.note:
            parts.append(f"note: {self.note}")
        yield Said(f"Planned for {self.title}: " + "; ".join(parts))


class RoomDropped(GameEvent, frozen=True, tag="RoomDropped"):
    """A room's plan was dropped."""

    title: str

    for_players = hidden

    def apply(self, state: State) -> State:
        return replace(state, rooms={title: room for title, room in state.rooms.items() if title != self.title})

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        yield Said(f"No longer planned: {self.title}")


class PlanRevised(GameEvent, frozen=True, tag="PlanRevised"):
    """A group of monsters or a note in a room's plan was replaced, or taken out."""

    title: str
    old: Encounter | str
    new: Encounter | str | None

    for_players = hidden

    def apply(self, state: State) -> State:
        room = state.rooms[self.title]
        lines = plan_lines(room)
        at = lines.index(self.old)
        lines[at : at + 1] = [self.new] if self.new else []
        encounters = tuple(each for each in lines if isinstance(each, Encounter))
        notes = tuple(each for each in lines if isinstance(each, str))
        return replace(state, rooms={**state.rooms, self.title: replace(room, encounters=encounters, notes=notes)})

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        if self.new:
            yield Said(f"Planned for {self.title}: {_in_words(self.new)}, in place of {_in_words(self.old)}")
        else:
            yield Said(f"No longer planned for {self.title}: {_in_words(self.old)}")


class PlanRoom(GameCommand, frozen=True, tag="plan"):
    """Add monsters or a note to a room's plan, and begin the plan if there is none."""

    title: str
    encounter: Encounter | None = None
    note: str | None = None

    phase = "set-up"
    always_secret = True

    def decide(self, decision: Decision) -> None:
        decision.emit(RoomPlanned(title=self.title, encounter=self.encounter, note=self.note))


class DropRoom(GameCommand, frozen=True, tag="plan drop"):
    """Forget a room's plan."""

    title: str

    phase = "set-up"
    always_secret = True

    def decide(self, decision: Decision) -> None:
        if self.title not in decision.state.rooms:
            raise Refusal(f'Nothing is planned as "{self.title}".', "`plan` lists the rooms.")
        decision.emit(RoomDropped(self.title))


class RevisePlan(GameCommand, frozen=True, tag="plan revise"):
    """Replace a group of monsters or a note in a room's plan. With nothing new, take it out."""

    title: str
    old: Encounter | str
    new: Encounter | str | None = None

    phase = "set-up"
    always_secret = True
    reads_the_book = True

    def decide(self, decision: Decision) -> None:
        lines = plan_lines(decision.state.rooms.get(self.title, Room()))
        if self.old not in lines:
            raise Refusal(f"The plan for {self.title} no longer has {_in_words(self.old)}.", "`plan` lists the rooms.")
        is_emptied = len(lines) == 1 and not self.new
        decision.emit(RoomDropped(self.title) if is_emptied else PlanRevised(self.title, self.old, self.new))


@dataclass(frozen=True)
class ShowPlans:
    """The request of a `plan` line that only asks what is planned."""

    use_case: ClassVar[str] = "plans:show"
    title: str | None


def _query_if_only_a_title(title: str | None, **others: Any) -> ShowPlans | None:
    """Return the request to show plans if the line gave nothing but a title, and otherwise None."""
    return None if fields_of(others) else ShowPlans(title)


@play(
    "plan",
    'plan crypt --note "the third tomb is trapped"',
    "plan",
    "plan crypt ghouls --count 4 --line 1",
    "plan crypt --drop",
    listed=Listed("Setup", "Prepare a room", "plan crypt ghouls --count 3"),
    position=90,
    up_front="count appearing as note",
    secret=True,
    query=_query_if_only_a_title,
)
@argument("title", required=False, complete=completions.room)
@argument("name", required=False, complete=completions.monster)
@argument("stat_line", nargs=-1, metavar="[STAT-LINE]", fields=[FormField("stat-line", "prose")])
@option("--note", metavar="TEXT", help="For you to read when the room is met.")
@option("--line", type=Between(1), metavar="N", help="In place of that line of the room, as `plan` lists them.")
@option("--drop", is_flag=True, help="Forget the room, or with --line only that line.")
@sheet_options
def parse_plan(
    find: Finder,
    title: str | None,
    name: str | None,
    stat_line: tuple[str, ...],
    note: str | None,
    line: int | None,
    drop: bool,
    secret: bool,
    **options: Any,
) -> PlanRoom | DropRoom | RevisePlan:
    """Prepare a room for `meet`, a line at a time. With only a title, or none, show what is planned.

    A plan rolls nothing and takes no names, and players never learn of it. --secret is for its monsters.
    """
    from ledger.readers.book.trials import planned_encounter

    if title is None:
        raise Refusal("A plan needs a title.", _EXAMPLE)
    if drop:
        if name is not None or note is not None or fields_of(options):
            raise Refusal(
                "--drop forgets a whole room or one --line, and goes with nothing else.", "Put a long title in quotes."
            )
        return _revision(find.state, title, line, None) if line else DropRoom(planned(find.state, title))
    if note is not None and not (note := values.prose(note, "note")):
        raise Refusal("The note is empty.", "Type it after --note, in quotes.")
    if name is None and (note is None or fields_of(options)):
        raise Refusal("Those options need a monster.", _EXAMPLE)
    typed = None if name is None else encounter_of(name, stat_line, options, secret)
    encounter = planned_encounter(find.state, typed, find.notes, try_adding) if typed else None
    if line is None:
        return PlanRoom(_existing_or_new_title(find.state, title), encounter, note)
    if encounter and note:
        raise Refusal("A line of a plan holds monsters or a note, and not both.", "Add the other by itself.")
    return _revision(find.state, title, line, encounter or note)


def _revision(state: State, text: str, line: int, new: Encounter | str | None) -> RevisePlan:
    title = planned(state, text)
    lines = plan_lines(state.rooms[title])
    if line > len(lines):
        raise Refusal(f"The plan for {title} has only {counted(len(lines), 'line')}.", "`plan` lists them.")
    return RevisePlan(title, lines[line - 1], new)


def plan_lines(room: Room) -> list[Encounter | str]:
    """Return a room's groups of monsters and then its notes, which is how `--line` counts them."""
    return [*room.encounters, *room.notes]


def _in_words(line: Encounter | str) -> str:
    if isinstance(line, str):
        return f"note: {line}"
    who, details = described(line)
    return f"{who} ({', '.join(details)})" if details else who


def described(encounter: Encounter) -> tuple[str, list[str]]:
    """Return who is planned, as "3 × ghoul", and a phrase for each other thing that the plan says of them."""
    options = dict(encounter.options)
    count = options.get("count")
    said = {"appearing": "as many as the book's dice give", "as": f"called {options.get('as')}"}
    details = [said.get(key, f"{key.replace('_', ' ')} {text}") for key, text in encounter.options if key != "count"]
    if encounter.stat_line:
        details.append(encounter.stat_line)
    if encounter.secret:
        details.append("secret")
    return f"{count} × {encounter.name}" if count else encounter.name, details


def planned(state: State, text: str) -> str:
    """Return the title of the planned room that the text names, or refuse. Its start will do, or some words."""
    found = find_titles(text, state.rooms)
    return found[0] if len(found) == 1 and text not in state.rooms else pick_word(text, state.rooms, "plan")


def encounter_in_words(one: Encounter) -> str:
    """Return the encounter as it would be typed after `meet`."""
    words = [one.name, one.stat_line]
    for key, text in one.options:
        words.append("--" + key.replace("_", "-"))
        if key not in _FLAGS:
            words.append(text)
    if one.secret:
        words.append("--secret")
    return line_of([word for word in words if word])


def _existing_or_new_title(state: State, text: str) -> str:
    """Return the title of the room that the text names in full, or else the text as a new title.

    The start of a title is not enough, since "room 1" is not "room 10".
    """
    title = values.prose(" ".join(text.split()), "title", limits.NAME)
    if not normalize(title):
        raise Refusal("The title is empty.", _EXAMPLE)
    return next((each for each in state.rooms if normalize(each) == normalize(title)), title)
