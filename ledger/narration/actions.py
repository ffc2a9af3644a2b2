"""An action as it is printed, with its number."""

from ledger.model.events import Declared, Event
from ledger.model.record import Version
from ledger.model.state import State
from ledger.narration import blows, cast, proceedings  # noqa: F401  (they register the tellers)
from ledger.narration.audience import GM, Audience
from ledger.narration.lines import Line, roster
from ledger.narration.telling import Telling, lines_of
from ledger.rules import turns
from ledger.rules.play import morale


def tell(version: Version, before: State, audience: Audience = GM) -> list[Line]:
    """Nothing at all, if there is nothing that this audience may see."""
    if not audience.hears(version):
        return []
    telling, remarks = Telling(version, before, audience), version.declared.remarks
    lines = lines_of(telling)
    if not lines and audience.players:
        return []
    first, *rest = lines or [Line("Nothing changes.", "quiet")]
    # The GM's own words about someone secret would give them away.
    words = " ".join(filter(None, (remarks.label, remarks.reason)))
    veiled = telling.veiled or (bool(words) and audience.is_told_too_much(words, telling.after))
    label = f" — {remarks.label}" if remarks.label and not veiled else ""
    lines = [Line(f"#{version.action} {first.text}{label}{' (secret)' * remarks.secret}", first.tone), *rest]
    why = [
        f"Answers #{remarks.answers}." if remarks.answers else "",
        f"Reason: {remarks.reason}" * bool(remarks.reason),
    ]
    if any(why) and not veiled:
        lines.append(Line(" ".join(filter(None, why)), "quiet", 1))
    return lines


def tell_events(events: tuple[Event, ...], declared: Declared, before: State) -> list[Line]:
    """Events that have not been recorded, and so have no number."""
    return lines_of(Telling(Version(0, 0, "", declared, events), before, GM))


def reminders(before: State, after: State) -> list[Line]:
    """What the GM should do next."""
    said = []
    if before.rulebook and (sides := morale.due(before, after)):
        said.append(f"Morale due: {', '.join(sides)}.")
    if after.round.number and after.round.acted != before.round.acted and after.round.acted and not after.pending:
        waiting = roster(one.name for one in turns.yet_to_act(after))
        said.append(f"Yet to act: {waiting}" if waiting else "All have acted.")
    return [Line("  ".join(said), "notable" if said[0].startswith("Morale") else "quiet", 1)] if said else []
