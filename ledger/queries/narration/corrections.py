"""The sentence for an undo, a redo or an amendment."""

from collections.abc import Iterator

from ledger.core.narrator import Narrator
from ledger.core.said import Said
from ledger.core.transition import PublicTransition
from ledger.kernel.events import Corrected
from ledger.model.words import listed


def tell_correction(narrator: Narrator, event: Corrected) -> Iterator[Said]:
    struck, restored = dict(event.strike), dict(event.restore)
    verb, subjects = {"undo": "Undid", "redo": "Redid", "amend": "Amended"}[event.kind], [event.of]
    if event.kind == "amend" and event.of not in restored:
        verb = "Voided"
    elif event.kind == "amend" and event.of not in struck:
        verb, subjects = "Put in", sorted(restored.keys() - struck.keys())
        if isinstance(narrator.step, PublicTransition):
            # Players are told of each action that was put in, below, if they may see it.
            yield Said("Put in afterwards", "notable")
            return
    others = [f"#{action}" for action in sorted({*struck, *restored}.difference(subjects))]
    also = f", which changes {listed(others)}" if others else ""
    yield Said(f"{verb} {listed([f'#{action}' for action in subjects])}{also}", "notable")
