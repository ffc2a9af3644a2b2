"""Powers, and what only they bring about."""

from collections.abc import Iterator

from ledger.model import events as e
from ledger.model.words import counted
from ledger.rules.play.powers import uses_left
from ledger.views.phrases import reasons
from ledger.views.sentences.narrator import Narrator, Said, Tellers

_OF_MANY = {"hd_ran_out": "the hit dice ran out", "not_undead": "not undead", "unharmed": "unaffected"}
"""Reasons that a crowd may share, and so one line."""

tells = Tellers()
tells.nothing(e.PowerTried)


@tells(e.PowerUsed)
def power_used(narrator: Narrator, event: e.PowerUsed) -> Iterator[Said]:
    one = narrator.now(event.who)
    power = next((each for each in one.sheet.powers if each.name == event.power), None)
    left = uses_left(narrator.after, one, power) if power else None
    yield Said(f"{one.name} uses {event.power}{f' ({left} left today)' * (left is not None)}", "notable")


@tells(e.Spared)
def spared(narrator: Narrator, event: e.Spared) -> Iterator[Said]:
    if event.because in _OF_MANY:
        yield from narrator.about(event.who, f": {_OF_MANY[event.because]}", "quiet")
        return
    why = reasons.why_not(event.because, narrator.one(event.by), narrator.one(event.who))
    yield Said(f"No {event.what}: {why}.", "quiet" if narrator.all_of(e.Attacked) else "notable")


@tells(e.Reminded)
def reminded(narrator: Narrator, event: e.Reminded) -> Iterator[Said]:
    yield Said(f"Yours to rule: {event.text}", "notable")


@tells(e.Drained)
def drained(narrator: Narrator, event: e.Drained) -> Iterator[Said]:
    was = narrator.one(event.who)
    hp = f", hp {was.hp} → {was.hp - event.hp}" * bool(event.hp)
    yield Said(
        f"DRAINED: {was.name} loses {counted(event.levels, 'level') if event.levels else 'strength'}{hp}", "grim"
    )


@tells(e.Scarred)
def scarred(narrator: Narrator, event: e.Scarred) -> Iterator[Said]:
    if narrator.now(event.who).hp:
        yield Said("that will not regenerate", "quiet")


@tells(e.Regenerated)
def regenerated(narrator: Narrator, event: e.Regenerated) -> Iterator[Said]:
    """The last in an action speaks for all."""
    rounds = narrator.index.about(e.Regenerated, event.who)
    if event is rounds[-1]:
        now, amount = narrator.now(event.who).hp, sum(each.amount for each in rounds)
        figures = f" {amount}, hp now {now}" * narrator.has_figures(event.who)
        yield from narrator.about(event.who, f": regenerates{figures}", "notable")
