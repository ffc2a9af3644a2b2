"""Awards and levels."""

from collections.abc import Iterator

from ledger.model import events as e
from ledger.model.combatant import GP, XP
from ledger.model.rulings import total_of
from ledger.model.words import counted
from ledger.views.phrases import sums
from ledger.views.sentences.narrator import Narrator, Said, Tellers

tells = Tellers()


@tells(e.Awarded)
def awarded(narrator: Narrator, event: e.Awarded) -> Iterator[Said]:
    deeds = counted(event.foes, "foe") if event.foes else "foes and deeds"
    parts = [
        f"{event.foes_xp:,} for {deeds}" * bool(event.foes or event.foes_xp),
        f"{event.gp_xp:,} for {event.gp:,} gp" * bool(event.gp),
        f"{event.other_xp:,} from the GM" * bool(event.other_xp),
    ]
    sources = " + ".join(filter(None, parts))
    among = len(narrator.all_of(e.Shared))
    yield Said(f"Experience{f': {sources}' * bool(sources)}{f', among {among}' * (among > 1)}", "heading")


@tells(e.Shared)
def shared(narrator: Narrator, event: e.Shared) -> Iterator[Said]:
    earned = event.share + total_of(event.modifiers)
    one = narrator.step.before.find(event.who) or narrator.one(event.who)
    working = f" ({event.share:,} {sums.terms(event.modifiers)})" * bool(event.modifiers)
    gold = sum(each.amount for each in narrator.index.about(e.Tallied, event.who) if each.word == GP)
    total = f", now {one.tallies.get(XP, 0) + earned:,}" * narrator.has_figures(event.who)
    yield from narrator.about(event.who, f": +{earned:,} XP{working}{total}{f'; +{gold:,} gp' * bool(gold)}")


@tells(e.LevelGained)
def level_gained(narrator: Narrator, event: e.LevelGained) -> Iterator[Said]:
    one, roll = narrator.now(event.who), narrator.rolls.get(event.roll or "")
    working = sums.added_up(roll, event.modifiers, event.hp) if roll else str(event.hp)
    yield Said(f"LEVEL {one.sheet.level}: {one.name} gains {working} hp, and has {one.hp}/{one.sheet.max_hp}", "good")
