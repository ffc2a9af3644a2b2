"""Spells, turning, and things that are counted or used."""

from collections.abc import Iterator

from ledger.model import events as e
from ledger.model.commands import Give
from ledger.rules.levels import slots_left
from ledger.rules.presets import tables_of
from ledger.views.phrases import sums, things
from ledger.views.sentences.narrator import Narrator, Said, Tellers

tells = Tellers()


@tells(e.Prepared)
def prepared(narrator: Narrator, event: e.Prepared) -> Iterator[Said]:
    spells = ", ".join(event.spells)
    yield from narrator.about(event.who, f" prepares {spells}" if spells else " keeps no list of spells")


@tells(e.SpellCast)
def spell_cast(narrator: Narrator, event: e.SpellCast) -> Iterator[Said]:
    one, how = narrator.now(event.who), " from a scroll" * (event.paid_with == "scroll")
    if event.paid_with == "slot" and narrator.has_figures(event.who):
        how = f" (slots left {'/'.join(map(str, slots_left(tables_of(narrator.after.rules), one))) or 0})"
    yield Said(f"{one.name} {'loses' if event.lost else 'casts'} {event.spell}{how}", "notable")


@tells(e.TurningTried)
def turning_tried(narrator: Narrator, event: e.TurningTried) -> Iterator[Said]:
    ruling, roll = event.ruling, narrator.rolls.get(event.ruling.roll or "")
    if event is narrator.all_of(e.TurningTried)[0]:
        shown = next((each for each in narrator.rolls.values() if each.purpose == "turning"), None)
        total = f": {sums.added_up(shown, (), shown.total)}" if shown else ""
        yield Said(f"{narrator.name(event.who)} tries to turn the undead{total}", "notable")
    if ruling.chance is None:
        return
    outright = "can be destroyed" if event.destroys else "can be turned with no roll" if ruling.passed else "too strong"
    verdict = f"needs {ruling.needs}, and {'can be turned' if ruling.passed else 'stands'}" if roll else outright
    yield from narrator.about(event.target, f": {verdict}", "plain" if ruling.passed else "quiet")


@tells(e.ItemUsed)
def item_used(narrator: Narrator, event: e.ItemUsed) -> Iterator[Said]:
    yield from narrator.about(event.who, f" uses {event.item}")


@tells(e.Counted)
def counted(narrator: Narrator, event: e.Counted) -> Iterator[Said]:
    """The last of one's things to go in an action speaks for all."""
    alike = [each for each in narrator.index.about(e.Counted, event.who) if each.item == event.item]
    if event is alike[-1]:
        change, now = sum(each.change for each in alike), narrator.now(event.who).items.get(event.item, 0)
        if change >= 0 or isinstance(narrator.command, Give):
            total = f", now {now:,}" * (now != change)
            yield from narrator.about(
                event.who, f": {'−' if change < 0 else '+'}{things.some(abs(change), event.item)}{total}"
            )
        else:
            yield from narrator.about(
                event.who, f": {things.some(now, event.item)} left", "quiet" if now else "notable"
            )
