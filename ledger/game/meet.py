"""`meet`: bringing in monsters from the book, a plan or a stat line."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.event import GameEvent, hidden
from ledger.core.narrator import Narrator
from ledger.core.said import Said
from ledger.declaring import completions
from ledger.declaring.commands import Listed, play
from ledger.declaring.options import dice_option
from ledger.declaring.parameters import FormField, argument, option
from ledger.game.combatants.add import Add
from ledger.game.combatants.options import fields_of, sheet_options
from ledger.kernel.refusal import Refusal
from ledger.model.book import Encounter
from ledger.model.details import Newcomer
from ledger.model.state import State
from ledger.readers.words.finder import Finder

_PART_OF_A_NAME = re.compile(r"[^0-9:]*(?:\(?[0-9]{1,3}\)?)?")


class RoomMet(GameEvent, frozen=True, tag="RoomMet"):
    """A planned room was met."""

    title: str

    for_players = hidden

    def apply(self, state: State) -> State:
        return replace(state, rooms={**state.rooms, self.title: replace(state.rooms[self.title], met=True)})

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        yield Said(self.title, "heading")
        yield from (Said(note, "notable") for note in narrator.after.rooms[self.title].notes)


class Meet(GameCommand, frozen=True, tag="meet"):
    """Bring in monsters. The command holds every figure that the book gave, so a later book cannot change it."""

    newcomers: tuple[Newcomer, ...]
    room: str | None = None

    phase = "set-up"
    rolls = Add.rolls
    reads_the_book = True

    def decide(self, decision: Decision) -> None:
        if self.room in decision.state.rooms:
            decision.emit(RoomMet(self.room))
        Add(self.newcomers).decide(decision)


@play(
    "meet",
    'meet "guard room"',
    "meet ogre --as Grax --hp 19",
    'meet hag "AC 5, HD 3, Att 1 x touch (1d4 + paralysis)"',
    listed=Listed("People", "Bring in monsters by name", "meet ghouls --count 3"),
    position=20,
    up_front="count appearing as",
)
@argument("name", complete=completions.encounter)
@argument("stat_line", nargs=-1, metavar="[STAT-LINE]", fields=[FormField("stat-line", "prose")])
@option("--monster", is_flag=True, help="The monster, and not a room that has its name.")
@sheet_options
@dice_option
def parse_meet(find: Finder, name: str, stat_line: tuple[str, ...], monster: bool, **options: Any) -> Meet:
    """Bring in a planned room, or monsters from the book. Part of a name will do.

    It takes a stat line and options as `add` does. With figures, give the whole name.
    """
    from ledger.readers.book.meeting import read_meet

    return Meet(*read_meet(find.state, encounter_of(name, stat_line, options), find.notes, monster))


def encounter_of(name: str, words: tuple[str, ...], options: Mapping[str, Any], secret: bool = False) -> Encounter:
    """Return the encounter that a name, the words after it and the `sheet_options` describe.

    The words are a stat line, or else the rest of the name.
    """
    from ledger.readers.stat_lines.labels import starts_with_a_label

    rest = " ".join(words).strip()
    if _PART_OF_A_NAME.fullmatch(rest) and not starts_with_a_label(rest):
        name, rest = f"{name} {rest}".strip(), ""
    if not name.strip():
        raise Refusal("The name is empty.", "For example: meet ghouls --count 3")
    return Encounter(name, rest, tuple(fields_of(options)), secret)
