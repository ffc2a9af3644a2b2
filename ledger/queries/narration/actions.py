"""Turns an action into the lines that are printed for it."""

from collections.abc import Iterable
from functools import partial
from itertools import groupby

from ledger.core import turns
from ledger.core.event import GameEvent
from ledger.core.narrator import Naming, Narrator, by_name
from ledger.core.said import Said
from ledger.core.transition import GameTransition, PublicTransition
from ledger.game.burning_lights import lights
from ledger.game.due import Due, due, due_in_words
from ledger.game.morale import morale_come_due
from ledger.kernel.events import Corrected, Declared, Event
from ledger.kernel.records import Version
from ledger.model.state import State
from ledger.queries.narration.changes import what_changed
from ledger.queries.narration.corrections import tell_correction
from ledger.queries.narration.disputes import what_became_of_disputes
from ledger.text.lines import Line, roster

_TOLD_WHEN_DUE = ("blow", "unseen", "light", "routed", "rest", "level")


def sentences(step: GameTransition, naming: Naming = by_name) -> list[Line]:
    """Return the lines for an action's events. Neighbours that differ only in whom they are about are joined."""
    narrator, lines = Narrator(step, naming), []
    said = [each for event in narrator for each in _sentences_of(narrator, event)]
    for (text, tone, named), group in groupby(said, lambda each: (each.text, each.tone, each.about is not None)):
        if named:
            lines.append(Line(naming([each.about for each in group if each.about]) + text, tone, 1))
        else:
            lines += [Line(text, tone, 1) for _ in group]
    if lines and step.version.correction:
        lines += [Line(text, "notable", 1) for text in what_changed(step, partial(sentences, naming=naming), naming)]
        lines += [Line(text, "notable", 1) for text in what_became_of_disputes(step)]
    return lines


def _sentences_of(narrator: Narrator, event: Event) -> Iterable[Said]:
    if isinstance(event, GameEvent):
        return narrator.command.tell(narrator, event)
    return tell_correction(narrator, event) if isinstance(event, Corrected) else ()


def tell(step: GameTransition, number: str | None = None, naming: Naming = by_name) -> list[Line]:
    """Return an action's lines with its number and remarks, or none if it has nothing that the audience may see.

    `number` replaces the usual prefix, such as "#7 ".
    """
    lines, remarks = sentences(step, naming), step.version.declared.remarks
    if not lines and isinstance(step, PublicTransition):
        return []
    first, *rest = lines or [Line("Nothing changes.", "quiet")]
    number = f"#{step.version.action} " if number is None else number
    label = f" — {remarks.label}" if remarks.label else ""
    secret = " (secret)" if remarks.secret and not step.command.always_secret else ""
    if step.command.has_a_line_for_each:
        rest = [line._replace(text=line.text + secret) for line in rest]
    lines = [Line(f"{number}{first.text}{label}{secret}", first.tone), *rest]
    why = []
    if remarks.answers:
        why.append(f"Answers #{remarks.answers}.")
    if remarks.reason:
        why.append(f"Reason: {remarks.reason}")
    return [*lines, Line(" ".join(why), "quiet", 1)] if why else lines


def tell_events(events: tuple[Event, ...], declared: Declared, before: State) -> list[Line]:
    """Return the lines for events that have not been recorded, and so have no number."""
    return sentences(GameTransition(Version(0, 0, "", declared, events), before, before))


def reminders(before: State, after: State) -> list[Line]:
    """Return the lines that remind the GM of what an action has made due, and of who is yet to act."""
    said = []
    sides = morale_come_due(before, after) if before.rulebook else []
    if sides:
        said.append(f"Morale due: {', '.join(sides)}.")
    if after.round.number and after.round.acted != before.round.acted and after.round.acted and not after.pending:
        waiting = roster(one.name for one in turns.yet_to_act(after))
        said.append(f"Yet to act: {waiting}" if waiting else "All have acted.")
    lines = [Line("  ".join(said), "notable" if sides else "quiet", 1)] if said else []
    return [*_come_due(before, after), *lines] if before.rulebook else lines


def _come_due(before: State, after: State) -> list[Line]:
    """Return a line for each thing that has newly come due.

    A rest is asked for whenever time passes, until it is taken. The kinds that are not told here are left to the
    status line, or are plain from the action's own lines.
    """
    still_known = (each for each in due(before) if each.kind != "rest" or before.clock == after.clock)
    known = {key for each in still_known for key in _keys(each)}
    new = [each for each in due(after) if each.kind in _TOLD_WHEN_DUE and not known.issuperset(_keys(each))]
    said = [due_in_words(each).capitalize() if each.kind == "rest" else due_in_words(each) for each in new]
    if lights(before) and not lights(after):
        said.append("The last light is gone")
    return [Line(f"{text}.", "notable", 1) for text in said]


def _keys(each: Due) -> list[tuple[str, str, str]]:
    """Return a key for each one whom it is about, so that a group which only shrinks is not told of again."""
    return [(each.kind, who, each.what) for who in [one.id for one in each.who] or [""]]
