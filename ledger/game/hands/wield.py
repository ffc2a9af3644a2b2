"""`wield`: changing weapons."""

from collections.abc import Callable, Sequence

from msgspec import UNSET

from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.declaring import completions
from ledger.declaring.commands import Listed, play
from ledger.declaring.parameters import argument, option
from ledger.game.hands import fetching
from ledger.game.hands.finding import fitting, partly_named
from ledger.game.hands.holding import Wielded, find_item, hands_after
from ledger.game.hands.pickup import PickedUp
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import Combatant, Item
from ledger.model.details import Grasp
from ledger.model.ids import Id
from ledger.model.rulebook import Rulebook
from ledger.model.state import State
from ledger.model.things import items_of
from ledger.readers.book.curses import cursed_if_minus
from ledger.readers.sheets import sheet_fields
from ledger.readers.words import gear
from ledger.readers.words.finder import Finder
from ledger.text.quoting import quoted


class Wield(GameCommand, frozen=True, tag="wield"):
    """Change what someone holds. If they ask for a weapon that they have dropped, they pick it up first."""

    who: Id
    grasp: Grasp

    phase = "set-up"

    def decide(self, decision: Decision) -> None:
        (one,) = decision.living((self.who,))
        owned = [item for item in (one.hands.main, one.hands.offhand, *one.hands.carried) if item]
        for wanted in (self.grasp.main, self.grasp.offhand):
            if not isinstance(wanted, Item) or find_item(owned, wanted):
                continue
            lying = {each.item: each for each in decision.who(one.id).dropped}
            if found := find_item([*lying], wanted):
                fetching.check_in_play(decision, one, lying[found])
                decision.emit(PickedUp(one.id, found, one.id))
        decision.emit(Wielded(one.id, hands_after(decision, decision.who(one.id), self.grasp)))

    def doers(self, state: State) -> Sequence[str | None]:
        return [self.who]


@play(
    "wield",
    'wield brom "battle axe" --grip one',
    "wield sly --offhand none",
    listed=Listed("People", "Change weapons", "wield brom mace --offhand shield"),
    position=30,
    up_front="offhand",
)
@argument("name", complete=completions.name)
@argument("weapon", nargs=-1, metavar="[WEAPON]", complete=completions.weapon)
@option("--offhand", metavar="ITEM|none", complete=completions.offhand, help="A shield, weapon or torch.")
@option("--grip", metavar="one|two", suggest=("one", "two"), help="How many hands are on the weapon.")
def parse_wield(find: Finder, name: str, weapon: tuple[str, ...], offhand: str | None, grip: str | None) -> Wield:
    """Take up any weapon, carried or not, and stow the old one. The off hand keeps what it held if it can."""
    if not (weapon or offhand or grip):
        raise Refusal("`wield` needs a weapon.", f"Type: wield {quoted(name)} WEAPON")
    one = find.on_stage.one(name)
    main = _meant(find.state, one, " ".join(weapon), gear.weapon) if weapon else UNSET
    second = _meant(find.state, one, offhand, gear.for_offhand) if offhand else UNSET
    return Wield(one.id, Grasp(main, second, sheet_fields.two_hands(grip) if grip else None))


def _meant(state: State, one: Combatant, text: str, read: Callable[[Rulebook, str], Item | None]) -> Item | None:
    """Return what is to be held: one of their own, by its true name or the one that it goes by, or else a new one."""
    from ledger.readers.book.belongings import is_known, thing_meant

    theirs = [*items_of(one), *(lying.item for lying in one.dropped)]
    theirs = [item for item in theirs if gear.is_for_the_hands(state.rules, item)]
    disguised = gear.by_disguise(theirs, text)
    found = [disguised] if disguised else fitting(theirs, str(gear.arms(state.rules, text) or text))
    special = [item for item in theirs if item.magic or item.plus or item.silver]
    if not (found or is_known(state, text)) and (own := partly_named(special, text)):
        found = [own]
    new = found[0] if found else thing_meant(state, text).thing
    if isinstance(new, Item) and (new.magic or new in special):
        # This refuses a shield as a weapon, and a wand as either.
        read(state.rules, new.name)
        return new
    item = read(state.rules, text)
    return item and cursed_if_minus(state, item)
