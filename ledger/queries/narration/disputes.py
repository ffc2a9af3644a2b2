"""Says what a correction did to disputes."""

from collections.abc import Iterator

from ledger.core.transition import GameTransition, PublicTransition
from ledger.game.disputes import Disputed, Upheld, waiting, whose_dispute
from ledger.model.redacted import SOMETHING
from ledger.model.state import State
from ledger.text.lines import Line


def what_became_of_disputes(correction: GameTransition) -> Iterator[str]:
    """Yield a line for each dispute that it settled, opened again or struck out."""
    event = correction.version.correction
    assert event is not None
    for each in correction.disputes():
        whose = f"{each.name}'s dispute of #{each.ruling}"
        yield f"That opens {whose} again." if event.kind == "undo" else f"That settles {whose}."
    if isinstance(correction, PublicTransition):
        # Players are not told the words of what is struck out, but must learn that a dispute or its answer has gone.
        for change in correction.changes():
            yield from _taken_back(change.step) if change.new is None else ()


def _taken_back(step: GameTransition) -> Iterator[str]:
    for event in step.version.events:
        if isinstance(event, Disputed):
            yield f"That takes back {(step.find(event.who) or SOMETHING).name}'s dispute of #{event.of}."
        elif isinstance(event, Upheld):
            yield f"That takes back the upholding of #{event.of}."


def after_undo(before: State, after: State) -> Iterator[Line]:
    """Yield the GM's warnings about an undo. A dispute may have come in just ahead of it, and been taken for play."""
    left, were_waiting = {each.action for each in after.disputes}, {each.action for each in waiting(before)}
    for each in before.disputes:
        if each.action not in left:
            yield Line(f"That took back {whose_dispute(before, each)}, and no play.", "notable", 1)
            yield Line("If you meant the play before it: `redo`, and then void that action.", "notable", 1)
    for each in waiting(after):
        if each.action not in were_waiting:
            yield Line(f"That opens {whose_dispute(after, each)} again.", "notable", 1)
