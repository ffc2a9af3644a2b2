"""What befalls a combatant, other than blows."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from ledger.model import events as e
from ledger.model.combatant import Hands, Item
from ledger.model.commands import EndFight, Give, PickUp
from ledger.views.audience.seen import has_figures
from ledger.views.phrases import effects, sheets, sums
from ledger.views.sentences.narrator import Narrator, Said, Tellers
from ledger.views.text.lines import signed

tells = Tellers()
tells.nothing(e.WrittenOut)


@tells(e.Joined)
def joined(narrator: Narrator, event: e.Joined) -> Iterator[Said]:
    one = narrator.one(event.who)
    rolls = narrator.hp_rolls
    # Those whose hit points were rolled differ in nothing else, and share a line.
    figures = (
        sheets.described(narrator.after.rules, one, with_hp=one.id not in rolls or one.hp != one.sheet.max_hp)
        if has_figures(one)
        else sheets.gear(narrator.after, one)
    )
    hurt = f"; joins with {event.hp} hp" if has_figures(one) and event.hp < event.sheet.max_hp else ""
    yield from narrator.about(one.id, f" ({one.side}): {figures}{hurt}" if figures else f" ({one.side})")
    joiners = narrator.all_of(e.Joined)
    if event.sheet.kind and event is narrator.last_of_each_kind[event.sheet.kind]:
        yield from (Said(text, "quiet") for text in effects.ruled(event.sheet))
    if event is joiners[-1] and (rolled := [each for each in joiners if each.who in rolls]):
        hps = (f"{each.sheet.name} {sums.added_up(rolls[each.who], (), each.hp)}" for each in rolled)
        yield Said(f"hp: {', '.join(hps)}")


@tells(e.Revealed)
def revealed(narrator: Narrator, event: e.Revealed) -> Iterator[Said]:
    yield Said(f"{event.name}: revealed, with all that they did")


@tells(e.SheetRevised)
def sheet_revised(narrator: Narrator, event: e.SheetRevised) -> Iterator[Said]:
    old, new, rules = narrator.one(event.who), narrator.now(event.who), narrator.after.rules
    if (rearmed := narrator.next_of(e.Wielded)) and rearmed.who == event.who:
        new = replace(new, hands=rearmed.hands)
    changes = [f"called {new.name}"] * (new.name != old.name)
    changes += [f"on the side of the {new.side}"] * (new.side != old.side)
    changes += ["revealed"] * ((old.sheet.secret and not new.sheet.secret) or not narrator.before.find(event.who))
    if has_figures(old, new):
        was, now = sheets.figures_of(rules, old), sheets.figures_of(rules, new)
        now["hp"], was["hp"] = f"max {now['hp']}", f"max {was['hp']}"
        changes += [
            text or f"no {part}" for part, text in now.items() if text != was[part] and (text or part != "secret")
        ]
        changes += [sheets.armament(rules, new)] * (old.sheet.strikes != new.sheet.strikes)
    if changes:
        yield Said(f": now {', '.join(changes)}", about=old)


@tells(e.HpRuled)
def hp_ruled(narrator: Narrator, event: e.HpRuled) -> Iterator[Said]:
    was = narrator.one(event.who).hp
    yield from narrator.about(event.who, f": hp {was} → {was + event.change}, by ruling")


@tells(e.Left)
def left(narrator: Narrator, event: e.Left) -> Iterator[Said]:
    if not isinstance(narrator.command, EndFight):
        yield from narrator.about(event.who, f": off stage{f', {event.absence}' * (event.absence != 'absent')}")


@tells(e.Returned)
def returned(narrator: Narrator, event: e.Returned) -> Iterator[Said]:
    yield from narrator.about(event.who, ": back on stage")


@tells(e.Tallied)
def tallied(narrator: Narrator, event: e.Tallied) -> Iterator[Said]:
    if event.why == "so far":
        yield from narrator.about(event.who, f": {narrator.now(event.who).tallies.get(event.word, 0):,} XP so far")
    elif event.why != "award":
        yield from narrator.about(event.who, f": {signed(event.amount)} {event.word}")


@tells(e.Healed)
def healed(narrator: Narrator, event: e.Healed) -> Iterator[Said]:
    """The last in an action speaks for all."""
    times = narrator.index.about(e.Healed, event.who)
    if len(times) > 1:
        if event is times[-1]:
            rolled = ", ".join(
                sums.shown(narrator.rolls[each.roll]) for each in times[:10] if each.roll in narrator.rolls
            )
            rolled += "…" * (len(times) > 10)
            figures = f" {sum(each.amount for each in times)} (rolled {rolled}), hp now {narrator.now(event.who).hp}"
            yield from narrator.about(event.who, f": healed{figures * narrator.has_figures(event.who)}", tone="good")
        return
    was, roll = narrator.one(event.who).hp, narrator.rolls.get(event.roll or "")
    dice = f" (rolled {sums.added_up(roll, (), roll.total)})" if roll else ""
    figures = f" {event.amount}{dice}, hp {was} → {was + event.amount}" if narrator.has_figures(event.who) else ""
    text = ": already at full hp" if figures and was == narrator.one(event.who).sheet.max_hp else f": healed{figures}"
    yield from narrator.about(event.who, text, tone="good")


@tells(e.WoundsClosed)
def wounds_closed(narrator: Narrator, event: e.WoundsClosed) -> Iterator[Said]:
    how = {"bandage": "bandaged, and no longer bleeding", "lost round": "this round goes on binding wounds"}
    yield from narrator.about(event.who, f": {how.get(event.how, 'no longer bleeding')}", tone="good")


@tells(e.Recovered)
def recovered(narrator: Narrator, event: e.Recovered) -> Iterator[Said]:
    how = {"unconscious": "awake", "routed": "rallied"}.get(narrator.one(event.who).standing, "alive again")
    yield from narrator.about(event.who, f": {how}", tone="good")


@tells(e.MoraleChecked)
def morale_checked(narrator: Narrator, event: e.MoraleChecked) -> Iterator[Said]:
    ruling, known = event.ruling, event.ruling.chance is not None
    working = " without a roll" if known else ""
    if roll := narrator.rolls.get(ruling.roll or ""):
        working = f" ({sums.added_up(roll, (), ruling.total)}{f', holds on {ruling.needs} or less' * known})"
    verdict = "morale holds" if ruling.passed else "ROUTED, morale breaks"
    yield from narrator.about(event.who, f": {verdict}{working}", tone="plain" if ruling.passed else "notable")


@tells(e.Routed)
def routed(narrator: Narrator, event: e.Routed) -> Iterator[Said]:
    if not narrator.all_of(e.MoraleChecked) and not narrator.all_of(e.TurningTried):
        yield from narrator.about(event.who, ": ROUTED", tone="notable")


@tells(e.Marked)
def marked(narrator: Narrator, event: e.Marked) -> Iterator[Said]:
    condition = event.condition
    does = effects.condition(condition)
    lasting = f" for {sheets.duration(event.rounds, narrator.after.rules)}" if event.rounds else ""
    if roll := narrator.last_roll("duration"):
        does.append(f"{roll.dice}: {sums.added_up(roll, (), roll.total)}")
    effect = f" ({', '.join(does)})" if does else ""
    yield from narrator.about(event.who, f": {condition.label}{lasting}{effect}", tone="notable")


@tells(e.Unmarked)
def unmarked(narrator: Narrator, event: e.Unmarked) -> Iterator[Said]:
    if any(mark.light for mark in narrator.one(event.who).marks if mark.label == event.label):
        yield Said(f"{narrator.name(event.who)}'s {event.label} goes out", "notable")
    else:
        yield from narrator.about(event.who, f": no longer {event.label}", tone="good")


@tells(e.Wielded)
def wielded(narrator: Narrator, event: e.Wielded) -> Iterator[Said]:
    one = narrator.now(event.who)
    if isinstance(narrator.command, Give):
        # From the hands, since players are not shown the command.
        had, has = (Counter(map(str, _owned(each.hands))) for each in (narrator.one(event.who), one))
        for deed, things in (("takes", has - had), ("hands over", had - has)):
            for thing, count in things.items():
                yield from narrator.about(one.id, f" {deed} {f'{count} × ' * (count > 1)}{thing}")
    elif not isinstance(narrator.command, PickUp):
        arms = sheets.armament(narrator.after.rules, one, "nothing") if has_figures(one) else sheets.held(one.hands)
        yield from narrator.about(one.id, f" now wields {arms or 'nothing'}")


def _owned(hands: Hands) -> Iterator[Item]:
    return filter(None, (hands.main, hands.offhand, *hands.carried))


@tells(e.WeaponNeared)
def weapon_neared(narrator: Narrator, event: e.WeaponNeared) -> Iterator[Said]:
    yield from narrator.about(event.who, f" goes {event.feet} ft towards the {event.item}, and is not there yet")


@tells(e.PickedUp)
def picked_up(narrator: Narrator, event: e.PickedUp) -> Iterator[Said]:
    yield from narrator.about(event.who, f" picks up the {event.item}")


@tells(e.StanceTaken)
def stance_taken(narrator: Narrator, event: e.StanceTaken) -> Iterator[Said]:
    yield from narrator.about(event.who, f" fights {event.stance}ly")
