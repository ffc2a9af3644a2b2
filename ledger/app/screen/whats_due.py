"""The buttons at the top of the Table page: what is due, and what moves play on."""

from collections.abc import Iterator

from ledger.app.screen.buttons import Button, button, form_button
from ledger.core.sides import friendly_sides, is_charmed_foe
from ledger.game import due
from ledger.game.attack.odds import odds
from ledger.game.due import due_in_words
from ledger.game.morale import morale_unchecked
from ledger.model.combatant import PARTY
from ledger.model.state import State
from ledger.queries import chances


def next_up(state: State) -> Button | None:
    """Return the button that moves play on."""
    friends = friendly_sides(state.clashes)
    standing = (one for one in state.on_stage.values() if one.fighting)
    sides = {PARTY if one.side in friends or is_charmed_foe(one) else one.side for one in standing}
    rising = any(one.wakes_at is not None and not one.hp and one.sheet.regeneration for one in state.on_stage.values())
    if state.fight.open and len(sides) < 2 and not rising:
        return button("End the fight", "fight end")
    if len(sides) > 1 or state.fight.open:
        return button("Next round" if state.round.number else "Roll initiative", "round")
    return button("Explore a turn", "explore") if sides else None


def that_are_due(state: State) -> Iterator[Button]:
    if state.pending:
        yield button("Roll the damage", "then damage")
        for maneuver, chance in chances.maneuvers(odds(state, state.pending.attack, hit_made=True)).items():
            yield button(f"Try to {maneuver}", "then", maneuver, detail=chance)
        return
    for side in morale_unchecked(state):
        yield button(f"Morale due: {side}", "morale", side, detail="roll it")
    for each in due.due(state):
        name, text = each.who.name if each.who else "", due_in_words(each)
        yield {
            "light": button(
                text, "light", name, "lantern" if each.what == "lantern" else "torch", detail="light another"
            ),
            "rest": button("Rest due", "rest", detail="one turn"),
            "award": form_button(f"{text}", "award"),
            "level": button(text, "level", name),
        }[each.kind]
