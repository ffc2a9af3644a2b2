"""How `drop` and `pickup` are typed. Each may mean a weapon or a light."""

from ledger.declaring import completions
from ledger.declaring.commands import Listed, play
from ledger.declaring.parameters import OneOf, argument, option
from ledger.game.hands.losing import Drop
from ledger.game.hands.pickup import PickUp
from ledger.game.light import DropLight, PickUpLight, picking_up
from ledger.model.things import as_seen
from ledger.readers.words.finder import Finder
from ledger.readers.words.matching import pick_word


@play("drop", listed=Listed("Fighting", "Let a weapon fall", "drop brom"), position=70, by_players=True)
@argument("name", complete=completions.name)
@argument("light", type=OneOf(("torch", "lantern")), required=False, metavar="[torch|lantern]")
@option("--offhand", is_flag=True, help="What is in the other hand.")
def parse_drop(find: Finder, name: str, light: str | None, offhand: bool) -> Drop | DropLight:
    """Let the weapon in hand fall, or a light, which burns on where it lies."""
    if light:
        return DropLight(find.one(name), light)
    return Drop(find.one(name), "offhand" if offhand else "main")


@play(
    "pickup",
    "pickup sly dagger",
    listed=Listed("Fighting", "Fetch a dropped weapon", "pickup brom"),
    position=80,
    by_players=True,
)
@argument("name", complete=completions.name)
@argument("item", nargs=-1, metavar="[ITEM]", complete=completions.dropped)
def parse_pickup(find: Finder, name: str, item: tuple[str, ...]) -> PickUp | PickUpLight:
    """Spend the round fetching the weapon last dropped, or any that is named. It goes back to the hand it left.

    A torch or lantern can be taken from the ground, or from one who has fallen.
    """
    if light := picking_up(find, name, item):
        return light
    lying = {str(each.item): each.item for one in find.state.on_stage.values() for each in one.dropped}
    lying = {str(as_seen(item)): item for item in lying.values()} | lying
    return PickUp(find.one(name), lying[pick_word(" ".join(item), lying, "dropped weapon")] if item else None)
