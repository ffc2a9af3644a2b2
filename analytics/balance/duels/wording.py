"""Puts the result of a duel in words."""

from collections.abc import Iterator, Mapping
from typing import Any

from analytics.balance.duels.moves import draw_move_name
from ledger.model.combatant import Item
from ledger.model.state import State
from ledger.model.words import listed
from ledger.text.layout import Block
from ledger.text.lines import Line, percent
from ledger.text.tables import Table

_TACTICS = {
    "best": "best play",
    "damage": "always striking",
    "disarm": "always disarming",
    "break": "always breaking",
}
_MOVES = {"break": "break the foe's weapon", "pick up": "pick the weapon up", "defensive": "fight defensively"}


def outcomes(duel: Mapping[str, Any]) -> list[tuple[str, float]]:
    """Return each way that the duel can end with its chance, from the duel's JSON document."""
    others = (("both fall", duel["both_fall"]), ("it never ends", duel["undecided"]))
    return [*((f"{name} wins", chance) for name, chance in duel["wins"].items()), *(each for each in others if each[1])]


def pages(duel: Mapping[str, Any], start: State) -> Iterator[Block]:
    """Yield what a person reads, from the duel's JSON document and the state in which it starts."""
    who = " against ".join(f"{name} ({_TACTICS[tactic]})" for name, tactic in duel["tactics"].items())
    yield Line(who + "".join(f", {each}" for each in duel["changes"]), "heading")
    yield Table(["outcome", "chance"], [(label, percent(chance)) for label, chance in outcomes(duel)])
    lasts = f"It lasts {duel['rounds']:.1f} rounds on average. " if duel["rounds"] else ""
    yield Line(lasts + ("The figures are exact." if duel["exact"] else ""))
    phrases = _MOVES | {draw_move_name(item): f"draw the {item}" for item in _items(start)}
    for name, plan in ((name, plan) for name, plan in duel["best_play"].items() if plan["choices"]):
        gain = f"{100 * plan['gain']:.1f} points" if plan["gain"] >= 0.0005 else "next to nothing"
        yield Line(f"For {name}, best play gains {gain if plan['gain'] else 'nothing'} over always striking.")
        yield from (Line(_advice(phrases, **each), depth=1) for each in plan["choices"])
    yield from (Line(text, "notable") for text in duel["warnings"])


def _items(state: State) -> Iterator[Item]:
    for one in state.on_stage.values():
        held = (one.hands.main, one.hands.offhand, *one.hands.carried, *(lying.item for lying in one.dropped))
        yield from (item for item in held if item)


def _advice(phrases: Mapping[str, str], move: str, when: list[str] | None, exactly: bool, times: float) -> str:
    deed = phrases.get(move, move)
    if when is None:
        return f"It never pays to {deed}."
    often = f"{times:.1f} times a duel" if times > 0.67 else f"once in {1 / max(times, 1e-6):,.0f} duels"
    rule = f"{deed} while {listed(when)}" if when else f"{deed} at every chance"
    rule = rule if exactly else f"as a rule, {rule}"
    return f"{rule[0].upper()}{rule[1:]} ({often})."
