"""A fight, rebuilt from its events a round at a time."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from ledger.history import History, Moment
from ledger.model.refusal import Refusal
from ledger.model.state import State
from ledger.narration import status
from ledger.narration.actions import tell
from ledger.narration.audience import Audience
from ledger.narration.lines import Line


class Replayed(NamedTuple):
    fight: int
    rounds: list[list[Moment]]

    def document(self, audience: Audience) -> dict[str, Any]:
        rounds = [
            {
                "round": moments[0].round,
                "text": [str(line) for each in moments for line in tell(each.version, each.before, audience)],
                "status": status.document(_standing(moments), audience),
            }
            for moments in self.rounds
        ]
        return {"fight": self.fight, "rounds": rounds}

    def lines(self, audience: Audience, width: int) -> Iterator[Line]:
        for moments in self.rounds:
            for each in moments:
                yield from tell(each.version, each.before, audience)
            screen = status.screen(_standing(moments), audience, width=width - 4)
            title = f"After round {moments[0].round}:" if moments[0].round else "Before the first round:"
            yield from (Line(""), Line(title, "heading", 1), *(line._replace(depth=1) for line in screen[1:]), Line(""))


def _standing(moments: list[Moment]) -> State:
    """With the foes still on stage, if the fight ends here."""
    return moments[-1].after if moments[-1].after.fight.open else moments[-1].before


def fight_moments(history: History, fight: int | None) -> list[Moment]:
    """Of the latest fight, unless one is named."""
    latest = history.state(history.cached())[0].fight.number
    if not latest:
        raise Refusal("There has been no fight yet.", "`round` or `attack` begins one.")
    number = fight or latest
    if number > latest:
        raise Refusal(f"There is no fight {number}.", f"They run from 1 to {latest}.")
    found = []
    for moment in history.moments(history.cached(lambda snapshot: snapshot.state.fight.number < number)):
        if moment.fight == number:
            found.append(moment)
        elif found:
            break
    return found


def replay_fight(history: History, fight: int | None, to: int | None) -> Replayed:
    if to is not None:
        last = history.moment(to)
        if history.live_version(to) is None or last.fight is None or fight not in (None, last.fight):
            which = f"fight {fight}" if fight else "any fight"
            raise Refusal(f"Action #{to} is not part of {which}, as the history stands.", f"Try: explain {to}")
        moments = [each for each in fight_moments(history, last.fight) if each.version.place <= last.version.place]
    else:
        moments = fight_moments(history, fight)
    return Replayed(moments[0].fight or 0, [list(each) for _, each in groupby(moments, lambda moment: moment.round)])
