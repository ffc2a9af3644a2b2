"""Puts what a correction changed into words: "damage 3, not 8"."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import TypeAlias

from ledger.core.narrator import Naming
from ledger.core.transition import Change, GameTransition, PublicTransition
from ledger.game.fights import FightBegan, StartFight
from ledger.game.sessions import SessionBegan, StartSession
from ledger.model.redacted import SOMETHING
from ledger.model.words import counted
from ledger.queries.outcomes import About, Fact, Outcomes, outcomes_of
from ledger.text.lines import Line, signed

Sentences: TypeAlias = Callable[[GameTransition], list[Line]]

_MOST_PARTS = 6
_PLACES = ("", "first", "second", "third", "fourth", "fifth", "sixth")
_VERDICTS = {
    "attack": ("a miss", "a hit"),
    "save": ("a failed save", "a save"),
    "morale": ("morale broken", "morale held"),
    "disarm": ("a failed disarm", "a disarm"),
    "break": ("a failed break", "a break"),
}


def what_changed(correction: GameTransition, sentences: Sentences, naming: Naming) -> Iterator[str]:
    """Yield a line for each action. The GM needs none for a plain undo or redo, which comes beside its action."""
    event = correction.version.correction
    assert event is not None
    is_plain = event.kind != "amend" and any(action == event.of for action, _ in (*event.strike, *event.restore))
    if is_plain and not isinstance(correction, PublicTransition):
        return
    for change in correction.changes():
        if told := _told(change, sentences, naming, is_subject=change.step.version.action == event.of):
            yield f"#{change.step.version.action} {told}"


def without_openings(step: GameTransition, lines: list[Line]) -> list[Line]:
    """Return an action's lines without those of the session or fight that it happened to open."""
    opened = sum(isinstance(event, SessionBegan | FightBegan) for event in step.version.events)
    own = isinstance(step.version.declared.command, StartSession | StartFight)
    if own and opened:
        opened -= 1
    return lines[opened:]


def _told(change: Change, sentences: Sentences, naming: Naming, is_subject: bool) -> str:
    old, new = change
    if old and new and (differences := _differences(old, new, naming)):
        return differences
    if new:
        now = _as_it_reads(new, sentences, naming) if is_subject or not old else ""
        return f"{'is now' if old else 'reads'}: {now}" if now else ""
    was = _as_it_reads(change.step, sentences, naming)
    return f"never happened: {was}" if was else ""


def _may_be_quoted(step: GameTransition) -> bool:
    """Return False if players are shown a struck action, which may have been struck because its words were secret."""
    return not (step.struck and isinstance(step, PublicTransition))


def _as_it_reads(step: GameTransition, sentences: Sentences, naming: Naming) -> str:
    if _may_be_quoted(step):
        lines = without_openings(step, sentences(step))
        return ". ".join(_first_few([line.text.removesuffix(".") for line in lines]))
    facts = {fact: value for fact, value in outcomes_of(step.version.events).items() if fact.kind != "count"}
    phrases = {
        fact: _value(fact, value, step, naming) for fact, value in facts.items() if fact.kind not in ("roll", "target")
    }
    return _by_subject(phrases, facts, (step,), naming)


def _differences(old: GameTransition, new: GameTransition, naming: Naming) -> str:
    was, now = outcomes_of(old.version.events), outcomes_of(new.version.events)
    phrases = {}
    for fact in {**now, **was}:
        if was.get(fact) == now.get(fact):
            continue
        if fact in was and fact in now:
            instead = _value(fact, was[fact], old, naming, bare=True)
            phrases[fact] = f"{_value(fact, now[fact], new, naming)}, not {instead}"
        elif fact.kind in ("roll", "target") or (
            fact.kind == "count" and not _may_be_quoted(new if fact in now else old)
        ):
            continue
        elif fact in now:
            phrases[fact] = _value(fact, now[fact], new, naming)
        else:
            phrases[fact] = f"no {fact.detail or fact.kind}"
    return _by_subject(phrases, was | now, (new, old), naming)


def _value(fact: Fact, value: int | str, step: GameTransition, naming: Naming, bare: bool = False) -> str:
    """Return a fact in words. `bare` leaves out what it is, for the second half of "damage 3, not 8"."""
    if isinstance(value, str):
        return f"on {naming([step.find(value) or SOMETHING])}"
    if isinstance(value, bool):
        return _VERDICTS[fact.kind][value] if fact.kind in _VERDICTS else fact.kind
    if fact.kind == "count":
        return signed(value) if bare else f"{fact.detail} {signed(value)}"
    what = fact.kind if fact.detail in ("", fact.kind) else f"{fact.detail} {fact.kind}"
    return str(value) if bare else f"{what} {value}"


def _by_subject(phrases: dict[Fact, str], facts: Outcomes, steps: tuple[GameTransition, ...], naming: Naming) -> str:
    """Join the phrases under whom, or which blow, they are about."""
    position = {about: at for at, about in enumerate(dict.fromkeys(fact.about for fact in facts))}
    ordered = sorted(phrases, key=lambda fact: position[fact.about])
    parts = []
    for about, group in groupby(ordered, lambda fact: fact.about):
        said = "; ".join(phrases[fact] for fact in group)
        subject = _subject(about, facts, steps, naming, with_target=Fact(about, "target") not in phrases)
        parts.append(f"{subject}: {said}" if subject else said)
    return " · ".join(_first_few(parts))


def _subject(
    about: About, facts: Outcomes, steps: tuple[GameTransition, ...], naming: Naming, with_target: bool
) -> str:
    def name(who: str | None) -> str:
        one = SOMETHING if who == SOMETHING.id else next(filter(None, (step.find(who) for step in steps)), None)
        return naming([one]) if one else who or ""

    if not about.blow:
        return name(about.who)
    is_one_of_several = Fact(About(about.who, 2), "target") in facts
    place = f"{_PLACES[about.blow]} blow" if about.blow < len(_PLACES) else f"blow {about.blow}"
    target = f" on {name(str(facts[Fact(about, 'target')]))}" if with_target else ""
    return f"{name(about.who)}'s {place if is_one_of_several else 'blow'}{target}"


def _first_few(parts: list[str]) -> list[str]:
    rest = len(parts) - _MOST_PARTS
    shown = parts[:_MOST_PARTS]
    if rest > 0:
        shown.append(f"And {counted(rest, 'more line')}")
    return shown
