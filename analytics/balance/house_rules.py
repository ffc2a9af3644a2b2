"""Says how a duel or a simulated fight plays the house rules that need someone at the table."""

from collections.abc import Iterator

from ledger.model.state import State
from ledger.model.words import listed
from ledger.standing.bearing import circumstances_in, in_order


def warnings(state: State) -> Iterator[str]:
    house = in_order(state.rules)
    held = {*state.circumstances, *(name for one in state.on_stage.values() for name in one.circumstances)}
    if chosen := [name for name, rule in house.items() if any(part.may for part in rule.parts)]:
        yield f"Used whenever they can be: {listed(chosen)}"
    if actions := [*dict.fromkeys(part.called for rule in house.values() for part in rule.parts if part.called)]:
        yield f"Nobody takes these actions: {listed(actions)}"
    asked = (name for rule in house.values() for part in rule.parts for name in circumstances_in(part))
    if never := [name for name in dict.fromkeys(asked) if name not in held]:
        yield f"These circumstances never hold: {listed(never)}"
