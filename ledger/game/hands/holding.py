"""What is in a combatant's hands."""

from collections.abc import Iterator

from msgspec import UNSET
from msgspec.structs import replace

from ledger.core.decision import Decision
from ledger.core.event import GameEvent
from ledger.core.games import ruleset_of
from ledger.core.narrator import Narrator
from ledger.core.objection import Objection
from ledger.core.phrases import sheets
from ledger.core.redactor import Redactor
from ledger.core.ruleset import Ruleset
from ledger.core.said import Said
from ledger.core.state_changes import changed
from ledger.game.hands.finding import check_can_let_go
from ledger.kernel.events import Event
from ledger.model.combatant import Combatant, Hands, Item, Sheet
from ledger.model.details import Grasp
from ledger.model.ids import Id
from ledger.model.redacted import has_figures, only
from ledger.model.state import State


class Wielded(GameEvent, frozen=True, tag="Wielded"):
    """What someone holds and carries changed."""

    who: Id
    hands: Hands

    def apply(self, state: State) -> State:
        held = (self.hands.main, self.hands.offhand)
        still_broken = tuple(item for item in state.on_stage[self.who].broken if item not in held)
        return changed(state, self.who, hands=self.hands, broken=still_broken, stand_in=False)

    def for_players(self, redactor: Redactor) -> Event | None:
        old, new = redactor.before(self.who), redactor.after(self.who)
        if old and new and (has_figures(new) or old.hands != new.hands):
            return only(self, "who", hands=new.hands)
        return None

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        one = narrator.now(self.who)
        arms = sheets.armament(narrator.after.rules, one, "nothing") if has_figures(one) else sheets.held(one.hands)
        yield from narrator.about(one.id, f" now wields {arms or 'nothing'}")


def hands_after(decision: Decision, one: Combatant, grasp: Grasp) -> Hands:
    """Return the combatant's hands after a change of weapons, with whatever they let go of stowed."""
    ruleset, old = ruleset_of(decision.state.rules), one.hands
    loose = [item for item in (old.main, old.offhand, *old.carried) if item]
    main = _take_out(loose, old.main if grasp.main is UNSET else grasp.main)
    hands = Hands(main, None, old.two_hands if grasp.main is UNSET else ruleset.needs_two_hands(main))
    if grasp.two_hands is not None and main:
        hands = replace(hands, two_hands=grasp.two_hands)
        if against := ruleset.against_grip(one.sheet, hands):
            against.raise_in(decision, one)
    if grasp.offhand is UNSET:
        if old.offhand in loose and not against_offhand(ruleset, one.sheet, replace(hands, offhand=old.offhand)):
            hands = replace(hands, offhand=_take_out(loose, old.offhand))
    else:
        hands = replace(hands, offhand=_take_out(loose, grasp.offhand))
        if against := against_offhand(ruleset, one.sheet, hands):
            against.raise_in(decision, one)
    if hands.main is None and hands.offhand and hands.offhand.name in decision.state.rules.weapons:
        hands = Hands(hands.offhand)
    for item in (old.main, old.offhand):
        if item and item not in (hands.main, hands.offhand):
            check_can_let_go(decision, one, item)
    return replace(hands, carried=tuple(loose))


def find_item(items: list[Item], wanted: Item) -> Item | None:
    """Return the item that is wanted or, failing that, one of the same name."""
    if wanted in items:
        return wanted
    return next((item for item in items if str(item) == str(wanted) and not wanted.damage), None)


def against_offhand(ruleset: Ruleset, sheet: Sheet, hands: Hands) -> Objection | None:
    """Return the objection to what is in the off hand, or None if there is none."""
    if hands.offhand and hands.two_hands:
        cause = f"The {hands.main} takes both hands, so none is free for the {hands.offhand}."
        return Objection(None, cause, "Leave the off hand empty, or try --grip one.")
    return ruleset.against_second_weapon(sheet, hands)


def _take_out(loose: list[Item], wanted: Item | None) -> Item | None:
    """Remove the wanted item from `loose` and return it. If it is not there, return it as a new item."""
    if wanted is None:
        return None
    found = find_item(loose, wanted)
    if found:
        loose.remove(found)
    return found or wanted
