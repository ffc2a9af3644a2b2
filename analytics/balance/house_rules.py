"""Says how a duel or a simulated fight plays the house rules that need someone at the table."""

from collections.abc import Iterable, Iterator

from ledger.model.standing import Rule
from ledger.model.state import State
from ledger.model.words import listed
from ledger.standing.bearing import circumstances_in, in_order


def warnings(state: State) -> Iterator[str]:
    house = in_order(state.rules)
    if chosen := [name for name, rule in house.items() if any(part.may for part in rule.parts)]:
        yield f"Used whenever they can be: {listed(chosen)}"
    if actions := [*dict.fromkeys(part.called for rule in house.values() for part in rule.parts if part.called)]:
        yield f"Nobody takes these actions: {listed(actions)}"
    if never := never_holding(state, (part for rule in house.values() for part in rule.parts)):
        yield f"These circumstances never hold: {listed(never)}"


def never_holding(state: State, rules: Iterable[Rule]) -> list[str]:
    """Return the circumstances that the rules ask about, and that nobody has declared."""
    held = {*state.circumstances, *(name for one in state.on_stage.values() for name in one.circumstances)}
    asked = dict.fromkeys(name for rule in rules for name in circumstances_in(rule))
    return [name for name in asked if name not in held]
