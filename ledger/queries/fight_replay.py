"""A fight, rebuilt from its events a round at a time."""

import sys
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from ledger.core.transition import GameTransition
from ledger.kernel.refusal import Refusal
from ledger.model.state import State
from ledger.queries import status
from ledger.queries.audience.view import View
from ledger.queries.narration.actions import tell
from ledger.text.lines import Line


class Replayed(NamedTuple):
    """A fight's actions, grouped by round."""

    fight: int
    rounds: list[list[GameTransition]]

    def document(self) -> dict[str, Any]:
        rounds = [
            {
                "round": steps[0].round,
                "text": [str(line) for each in steps for line in tell(each)],
                "status": status.document(_standing(steps)),
            }
            for steps in self.rounds
        ]
        return {"fight": self.fight, "rounds": rounds}

    def lines(self) -> Iterator[Line]:
        for steps in self.rounds:
            for each in steps:
                yield from tell(each)
            screen = status.screen(_standing(steps), height=sys.maxsize)
            title = f"After round {steps[0].round}:" if steps[0].round else "Before the first round:"
            yield from (Line(""), Line(title, "heading", 1), *(line._replace(depth=1) for line in screen[1:]), Line(""))


def _standing(steps: list[GameTransition]) -> State:
    """Return the state at the end of a round. If the fight ends there, it is from just before the foes leave."""
    return steps[-1].after if steps[-1].after.fight.open else steps[-1].before


def fight_steps(view: View, fight: int | None) -> list[GameTransition]:
    """Return the actions of a fight, or of the latest if none is named."""
    latest = view.now().fight.number
    if not latest:
        raise Refusal("There has been no fight yet.", "`round` or `attack` begins one.")
    number = fight or latest
    if number > latest:
        raise Refusal(f"There is no fight {number}.", f"They run from 1 to {latest}.")
    found = []
    for step in view.steps(fight=number):
        if step.fight == number:
            found.append(step)
        elif found:
            break
    return found


def replay_fight(view: View, fight: int | None, to: int | None) -> Replayed:
    """Return a fight, up to the action `to` if one is given."""
    if to is not None:
        last = view.find(to)
        if (
            last is None
            or last.struck
            or last.version.correction
            or last.fight is None
            or fight not in (None, last.fight)
        ):
            which = f"fight {fight}" if fight else "any fight"
            raise Refusal(f"Action #{to} is not part of {which}, as the history stands.", f"Try: explain {to}")
        steps = [each for each in fight_steps(view, last.fight) if each.version.order_key <= last.version.order_key]
    else:
        steps = fight_steps(view, fight)
    return Replayed(steps[0].fight or 0, [list(each) for _, each in groupby(steps, lambda step: step.round)])
