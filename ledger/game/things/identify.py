"""`identify`: letting the players know what a thing really is."""

from msgspec.structs import replace

from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.declaring import completions
from ledger.declaring.commands import Listed, play
from ledger.declaring.parameters import argument
from ledger.game.hands.finding import named
from ledger.game.things.changing import Identified
from ledger.model.combatant import Magic
from ledger.model.ids import Id
from ledger.model.things import is_disguised, items_of
from ledger.readers.words.finder import Finder
from ledger.readers.words.names import new_name


class Identify(GameCommand, frozen=True, tag="identify"):
    """Show the players a thing's true name and figures from now on."""

    who: Id
    thing: str

    phase = "bookkeeping"

    def decide(self, decision: Decision) -> None:
        one = decision.who(self.who)
        item = named(one, [*filter(is_disguised, items_of(one))], self.thing, "that is unidentified")
        assert item.magic
        magic = replace(item.magic, seems=None)
        decision.emit(Identified(one.id, item, replace(item, magic=None if magic == Magic() else magic)))


@play(
    "identify",
    'identify mira "red potion"',
    listed=Listed("Magic", "Say what a thing really is", "identify sly sword"),
    position=50,
)
@argument("name", complete=completions.name)
@argument("item", nargs=-1, required=True, metavar="ITEM", complete=completions.thing)
def parse_identify(find: Finder, name: str, item: tuple[str, ...]) -> Identify:
    """Let the players know what a thing is.

    Until then they see one that was given --as by that name, and a cursed one as plain.
    """
    return Identify(find.one(name), new_name(" ".join(item), "thing's name"))
