"""All that happens beside blows: the cast, the clock, and the GM's word."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from ledger.model import events as e
from ledger.model.commands import Attack, EndFight, PickUp
from ledger.model.rulebook import OldeRules
from ledger.model.state import Chapter
from ledger.model.words import listed
from ledger.narration import sheets, sums
from ledger.narration.lines import roster, signed
from ledger.narration.rulebook import changes_in_words
from ledger.narration.telling import Said, Telling, tells
from ledger.rules.d20.specials.pole import first_against
from ledger.rules.patches import difference


def _about(telling: Telling, who: str, text: str, **rest: Any) -> Iterator[Said]:
    if telling.sees(who):
        yield Said(text, about=telling.name(who), **rest)


def _titled(telling: Telling, kind: str, chapter: Chapter) -> Said:
    title, date = telling.audience.title(chapter), f" ({chapter.date})" if chapter.date else ""
    return Said(f"{kind} {chapter.number} begins{f': {title}' if title else ''}{date}", "heading")


@tells(e.Founded)
def founded(telling: Telling, event: e.Founded) -> Iterator[Said]:
    yield Said(f"The campaign begins: {event.name}", "heading")


@tells(e.RulesAdopted)
def rules_adopted(telling: Telling, event: e.RulesAdopted) -> Iterator[Said]:
    from ledger.rules import presets

    old = telling.before.rulebook
    parent = old or (presets.preset(event.rules.preset) if event.rules.preset in presets.names() else event.rules)
    changes = changes_in_words(difference(parent, event.rules))
    if old:
        yield Said(f"Rules from now on: {changes or 'no change'}", "notable")
    else:
        yield Said(f"Rules: {event.rules.preset}{f', with {changes}' if changes else ''}")


@tells(e.SessionBegan)
def session_began(telling: Telling, event: e.SessionBegan) -> Iterator[Said]:
    yield _titled(telling, "Session", telling.after.session)


@tells(e.SessionEnded)
def session_ended(telling: Telling, event: e.SessionEnded) -> Iterator[Said]:
    going_on = f", in round {telling.after.round.number} of a fight" if telling.after.fight.open else ""
    yield Said(f"Session {telling.after.session.number} ends{going_on}", "heading")


@tells(e.FightBegan)
def fight_began(telling: Telling, event: e.FightBegan) -> Iterator[Said]:
    yield _titled(telling, "Fight", telling.after.fight)


@tells(e.FightEnded)
def fight_ended(telling: Telling, event: e.FightEnded) -> Iterator[Said]:
    yield Said(f"Fight {telling.after.fight.number} ends", "heading")
    if defeated := telling.audience.seen(map(telling.one, event.defeated)):
        xp = sum(one.sheet.xp for one in defeated)
        yield Said(f"Defeated: {roster(one.name for one in defeated)}{f', worth {xp:,} XP' if xp else ''}")
        if xp and (unpriced := roster(one.name for one in defeated if not one.sheet.xp)):
            yield Said(f"That counts no XP for {unpriced}.", "quiet")
    for each in telling.version.events:
        if isinstance(each, e.Left):
            yield from _about(telling, each.who, ": off stage")


@tells(e.RoundBegan)
def round_began(telling: Telling, event: e.RoundBegan) -> Iterator[Said]:
    visible = {key for one in telling.audience.seen(telling.after.cast.values()) for key in (one.id, one.side)}
    rolls = [
        f"{telling.name(each.roller) if each.roller in telling.after.cast else each.roller} "
        + sums.added_up(telling.rolls[each.roll], each.modifiers, each.total)
        for each in telling.version.events
        if isinstance(each, e.InitiativeRolled) and each.roller in visible
    ]
    points = ", Action Points" * isinstance(telling.after.rules, OldeRules)
    yield Said(f"Round {telling.after.round.number}{points}: {', '.join(rolls) or 'nobody can act'}", "heading")
    for who in event.surprised:
        if telling.one(who).fighting:
            yield from _about(telling, who, ": surprised")


@tells(e.OrderSet)
def order_set(telling: Telling, event: e.OrderSet) -> Iterator[Said]:
    if isinstance(telling.version.declared.command, Attack):
        return
    seen, state = telling.audience.seen, telling.after
    steps = [roster(one.name for one in seen(map(telling.one, step))) for step in event.steps]
    if any(steps):
        yield Said(f"Order: {'; then '.join(filter(None, steps))}")
    # Whom a pole weapon outreaches would tell on their hit dice.
    for one in [] if telling.audience.players else state.cast.values():
        if others := first_against(state, one):
            yield Said(f": pole weapon first against {roster(other.name for other in others)}", "quiet", one.name)


@tells(e.TimePassed)
def time_passed(telling: Telling, event: e.TimePassed) -> Iterator[Said]:
    spans = [each for each in telling.version.events if isinstance(each, e.TimePassed)]
    if event is spans[0]:
        yield Said(f"Time passes: {sheets.duration(sum(each.rounds for each in spans), telling.after.rules)}")


@tells(e.Noted)
def noted(telling: Telling, event: e.Noted) -> Iterator[Said]:
    yield Said(f"Note: {event.text}")


@tells(e.Rolled)
def rolled(telling: Telling, event: e.Rolled) -> Iterator[Said]:
    if event.purpose == "roll":
        by = telling.name(event.roller) if telling.before.find(event.roller) else event.roller
        yield Said(f"{f'{by} rolls' if by else 'Roll'} {event.dice}: {sums.added_up(event, (), event.total)}")
    elif event.purpose == "count" and not telling.audience.players:
        yield Said(f"How many, {event.dice}: {sums.added_up(event, (), event.total)}")


@tells(e.Joined)
def joined(telling: Telling, event: e.Joined) -> Iterator[Said]:
    one = telling.one(event.who)
    figures = sheets.described(telling.after.rules, one) if telling.knows(one.id) else sheets.gear(telling.after, one)
    if telling.knows(one.id) and any(roll.roller == one.id for roll in telling.rolls.values()):
        # Those whose hit points were rolled differ in nothing else, and share a line.
        figures = figures.replace(f"hp {event.hp}, ", "", 1)
    yield from _about(telling, one.id, f" ({one.side}): {figures}")
    joiners = [each for each in telling.version.events if isinstance(each, e.Joined)]
    if event is joiners[-1]:
        rolls = {roll.roller: roll for roll in telling.rolls.values() if roll.purpose == "hp"}
        rolled = [each for each in joiners if each.who in rolls and telling.knows(each.who)]
        if hps := [f"{each.sheet.name} {sums.added_up(rolls[each.who], (), each.hp)}" for each in rolled]:
            yield Said(f"hp: {', '.join(hps)}")


@tells(e.SheetRevised)
def sheet_revised(telling: Telling, event: e.SheetRevised) -> Iterator[Said]:
    old, new, rules = telling.one(event.who), telling.after.cast[event.who], telling.after.rules
    if (rearmed := telling.next_of(e.Wielded)) and rearmed.who == event.who:
        new = replace(new, hands=rearmed.hands)
    if not telling.audience.sees(new):
        telling.veiled = True
        return
    changes = [f"called {new.name}"] * (new.name != old.name) + [f"on the side of the {new.side}"] * (
        new.side != old.side
    )
    changes += ["revealed"] * (old.sheet.secret and not new.sheet.secret)
    if telling.audience.knows(new):
        was, now = sheets.figures_of(rules, old), sheets.figures_of(rules, new)
        now["hp"], was["hp"] = f"max {now['hp']}", f"max {was['hp']}"
        changes += [
            text or f"no {part}" for part, text in now.items() if text != was[part] and (text or part != "secret")
        ]
        changes += [sheets.armament(rules, new)] * (old.sheet.strikes != new.sheet.strikes)
    if changes:
        yield Said(f": now {', '.join(changes)}", about=old.name if telling.audience.sees(old) else new.name)


@tells(e.HpRuled)
def hp_ruled(telling: Telling, event: e.HpRuled) -> Iterator[Said]:
    if telling.knows(event.who):
        was = telling.one(event.who).hp
        yield from _about(telling, event.who, f": hp {was} → {was + event.change}, by ruling")


@tells(e.Left)
def left(telling: Telling, event: e.Left) -> Iterator[Said]:
    if not isinstance(telling.version.declared.command, EndFight):
        yield from _about(telling, event.who, f": off stage{f', {event.absence}' * (event.absence != 'absent')}")


@tells(e.Returned)
def returned(telling: Telling, event: e.Returned) -> Iterator[Said]:
    yield from _about(telling, event.who, ": back on stage")


@tells(e.Tallied)
def tallied(telling: Telling, event: e.Tallied) -> Iterator[Said]:
    yield from _about(telling, event.who, f": {signed(event.amount)} {event.word}")


@tells(e.Healed)
def healed(telling: Telling, event: e.Healed) -> Iterator[Said]:
    was, roll = telling.one(event.who).hp, telling.rolls.get(event.roll or "")
    dice = f" (rolled {sums.added_up(roll, (), roll.total)})" if roll else ""
    figures = f" {event.amount}{dice}, hp {was} → {was + event.amount}" if telling.knows(event.who) else ""
    text = ": already at full hp" if figures and was == telling.one(event.who).sheet.max_hp else f": healed{figures}"
    yield from _about(telling, event.who, text, tone="good")


@tells(e.WoundsClosed)
def wounds_closed(telling: Telling, event: e.WoundsClosed) -> Iterator[Said]:
    how = {"bandage": "bandaged, and no longer bleeding", "lost round": "this round goes on binding wounds"}
    yield from _about(telling, event.who, f": {how.get(event.how, 'no longer bleeding')}", tone="good")


@tells(e.Recovered)
def recovered(telling: Telling, event: e.Recovered) -> Iterator[Said]:
    how = {"unconscious": "awake", "routed": "rallied"}.get(telling.one(event.who).standing, "alive again")
    yield from _about(telling, event.who, f": {how}", tone="good")


@tells(e.MoraleChecked)
def morale_checked(telling: Telling, event: e.MoraleChecked) -> Iterator[Said]:
    ruling, known = event.ruling, telling.knows(event.who)
    working = " without a roll" if known else ""
    if roll := telling.rolls.get(ruling.roll or ""):
        working = f" ({sums.added_up(roll, (), ruling.total)}{f', holds on {ruling.needs} or less' * known})"
    verdict = "morale holds" if ruling.passed else "ROUTED, morale breaks"
    yield from _about(telling, event.who, f": {verdict}{working}", tone="plain" if ruling.passed else "notable")


@tells(e.Routed)
def routed(telling: Telling, event: e.Routed) -> Iterator[Said]:
    if not any(isinstance(each, e.MoraleChecked) for each in telling.version.events):
        yield from _about(telling, event.who, ": ROUTED", tone="notable")


@tells(e.Marked)
def marked(telling: Telling, event: e.Marked) -> Iterator[Said]:
    condition = event.condition
    telling.veiled |= condition.by is not None and not telling.audience.sees(telling.one(condition.by))
    effects = [
        "helpless" * condition.helpless,
        f"{signed(condition.mod)} to hit" * bool(condition.mod),
        f"AC {abs(condition.ac_mod)} {'better' if condition.ac_mod > 0 else 'worse'}" * bool(condition.ac_mod),
        f"{condition.each_round} damage a round" * bool(condition.each_round),
    ]
    lasting = f" for {sheets.duration(event.rounds, telling.after.rules)}" if event.rounds else ""
    if roll := next((each for each in telling.rolls.values() if each.purpose == "duration"), None):
        effects.append(f"{roll.dice}: {sums.added_up(roll, (), roll.total)}")
    effect = f" ({', '.join(filter(None, effects))})" if any(effects) else ""
    yield from _about(telling, event.who, f": {condition.label}{lasting}{effect}", tone="notable")


@tells(e.Unmarked)
def unmarked(telling: Telling, event: e.Unmarked) -> Iterator[Said]:
    if any(each.label == event.label for each, _ in telling.audience.conditions(telling.one(event.who))):
        yield from _about(telling, event.who, f": no longer {event.label}", tone="good")


@tells(e.Wielded)
def wielded(telling: Telling, event: e.Wielded) -> Iterator[Said]:
    one = telling.after.cast[event.who]
    if not isinstance(telling.version.declared.command, PickUp):
        arms = (
            sheets.armament(telling.after.rules, one) if telling.knows(one.id) else sheets.held(one.hands) or "nothing"
        )
        yield from _about(telling, one.id, f" now wields {arms}".replace("wields unarmed", "wields nothing"))


@tells(e.PickedUp)
def picked_up(telling: Telling, event: e.PickedUp) -> Iterator[Said]:
    yield from _about(telling, event.who, f" picks up the {event.item}")


@tells(e.StanceTaken)
def stance_taken(telling: Telling, event: e.StanceTaken) -> Iterator[Said]:
    yield from _about(telling, event.who, f" fights {event.stance}ly")


@tells(e.Corrected)
def corrected(telling: Telling, event: e.Corrected) -> Iterator[Said]:
    others = [f"#{action}" for action in sorted({key[0] for key in (*event.strike, *event.restore)} - {event.of})]
    verb = {"undo": "Undid", "redo": "Redid", "amend": "Amended"}[event.kind]
    if event.kind == "amend" and not any(action == event.of for action, _ in event.restore):
        verb = "Voided"
    elif event.kind == "amend" and not any(action == event.of for action, _ in event.strike):
        verb = "Put in"
    also = f", which changes {listed(others)}" if others and not telling.audience.players else ""
    yield Said(f"{verb} #{event.of}{also}", "notable")
