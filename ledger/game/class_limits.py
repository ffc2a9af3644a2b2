"""Tells the GM when a character takes up what their class may not. It is only a note, since the GM is in charge."""

from ledger.core.decision import Decision
from ledger.core.games import ruleset_of
from ledger.game.combatants.joining import Joined, SheetRevised
from ledger.game.hands.holding import Wielded
from ledger.game.hands.pickup import PickedUp
from ledger.game.things.changing import Worn
from ledger.model.state import State
from ledger.model.words import listed


def note_class_limits(decision: Decision, before: State) -> None:
    """Note each limit that the action has just broken."""
    changes = (event for event in decision.events if isinstance(event, (Joined, SheetRevised, Wielded, PickedUp, Worn)))
    for who in dict.fromkeys(event.who for event in changes):
        if (one := decision.state.on_stage.get(who)) and one.sheet.class_name:
            ruleset, was = ruleset_of(decision.state.rules), before.on_stage.get(who)
            known = ruleset.against_their_class(was) if was else []
            if new := [each for each in ruleset.against_their_class(one) if each not in known]:
                decision.note(f"By the book, no {one.sheet.class_name} may {listed(new, 'or')}, as {one.name} does.")
