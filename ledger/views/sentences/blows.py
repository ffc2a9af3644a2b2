"""Attacks, and what comes of them."""

from collections.abc import Iterator

from ledger.model import events as e
from ledger.model.commands import Attack
from ledger.model.rulings import Ruling
from ledger.views.phrases import reasons, rule_texts, sheets, sums
from ledger.views.sentences.narrator import Narrator, Said, Tellers
from ledger.views.text.lines import signed

_DEATHS = {"poison": ", of poison", "turning": ", destroyed"}
_WORTH_SAYING = ("damage", "olde_armor")

tells = Tellers()
tells.nothing(e.OpeningFound, e.ChoiceOffered, e.SpecialTried, e.KnockedOut)


def why_not(narrator: Narrator, event: e.PassedOver) -> str:
    return reasons.why_not(event.because, narrator.one(event.who), narrator.one(event.target))


@tells(e.Attacked)
def attacked(narrator: Narrator, event: e.Attacked) -> Iterator[Said]:
    ruling, command = event.ruling, narrator.command
    kind = f", {command.kind}" if isinstance(command, Attack) and command.kind else ""
    weapon = f" ({event.weapon}{kind})" if event.weapon else ""
    blow = f"{narrator.name(event.who)} {'hits' if ruling.passed else 'misses'} {narrator.name(event.target)}{weapon}"
    working = _judged(narrator, ruling) if ruling.roll else "no roll is needed"
    yield Said(f"{blow}: {working}" if working else blow, "plain" if ruling.passed else "quiet")


def _judged(narrator: Narrator, ruling: Ruling) -> str:
    """As much of the sum as there is."""
    roll = narrator.rolls.get(ruling.roll or "")
    if roll is None:
        return ""
    if ruling.chance is None:
        return sums.shown(roll) or "announced"
    if ruling.opposed_by:
        defense = sums.added_up(narrator.rolls[ruling.opposed_by], ruling.basis, ruling.needs)
        return f"{sums.judged(roll, ruling, False)}, against {defense}"
    return sums.judged(roll, ruling, True)


@tells(e.Damaged)
def damaged(narrator: Narrator, event: e.Damaged) -> Iterator[Said]:
    was, now = narrator.one(event.who).hp, narrator.now(event.who).hp
    if event.cause == "bleeding":
        # Each point is an event, and the last of them speaks for all.
        points = narrator.bleeding[event.who]
        if event is points[-1]:
            hp = f", hp {now + len(points)} → {now}" if narrator.has_figures(event.who) else ""
            yield Said(f"{narrator.name(event.who)} bleeds for {len(points)}{hp}", "grim")
        return
    hp = f", hp {was} → {now}" if narrator.has_figures(event.who) else ""
    working, harm = _working(narrator, event), f"{event.element or ''} damage".strip()
    if event.cause in ("attack", "offhand"):
        second = f"second weapon{f' ({event.weapon})' * bool(event.weapon)}: " * (event.cause == "offhand")
        yield Said(f"{second}{working} {harm}{hp}")
    else:
        source = event.weapon or (event.by and narrator.name(event.by))
        yield from narrator.about(event.who, f": {working} {harm}{f' from {source}' if source else ''}{hp}")


def _working(narrator: Narrator, event: e.Damaged) -> str:
    roll = narrator.rolls.get(event.roll or "")
    if roll is None:
        return f"{event.amount}{' (halved)' * bool(event.modifiers)}"
    working = sums.shown(roll) + sums.terms(event.modifiers)
    if event.times != 1:
        working = f"({working})×{event.times}" if working.strip("[]0123456789") else f"{working}×{event.times}"
    if event.soaked:
        working += f" {signed(-event.soaked)} armour"
    return working if working.strip("[]") == str(event.amount) else f"{working} = {event.amount}"


@tells(e.PassedOver)
def passed_over(narrator: Narrator, event: e.PassedOver) -> Iterator[Said]:
    if event.rule in _WORTH_SAYING:
        yield Said(f"No {rule_texts.label(event.rule)}: {why_not(narrator, event)}.", "notable")
    elif event.because == "face_unknown":
        yield Said(f"No check for {rule_texts.label(event.rule)}: the face is not known.", "quiet")


@tells(e.Overruled)
def overruled(narrator: Narrator, event: e.Overruled) -> Iterator[Said]:
    """The first speaks for all who are let off the same rule."""
    if event is (alike := narrator.overruled[event.rule])[0]:
        names = narrator.naming([narrator.one(who) for who in dict.fromkeys(each.who for each in alike)])
        yield Said(f"The GM overrules the rule on {rule_texts.label(event.rule)} for {names}.", "notable")


@tells(e.ChoiceMade)
def choice_made(narrator: Narrator, event: e.ChoiceMade) -> Iterator[Said]:
    if pending := narrator.before.pending:
        who, target = narrator.name(pending.attack.attackers[0]), narrator.name(pending.attack.targets[0])
        deed = {"damage": "strike", "disarm": "disarm", "break": "break the weapon of"}[event.choice]
        yield Said(f"{who} chooses to {deed} {target}")


@tells(e.ManeuverTried)
def maneuver_tried(narrator: Narrator, event: e.ManeuverTried) -> Iterator[Said]:
    ruling = event.ruling
    yield Said(f"{event.maneuver} {'succeeds' if ruling.passed else 'fails'}: {_judged(narrator, ruling)}")


@tells(e.BreakageTested)
def breakage_tested(narrator: Narrator, event: e.BreakageTested) -> Iterator[Said]:
    ruling = event.ruling
    number = "" if ruling.needs is None else f", breaks on {ruling.needs} or less"
    face = sums.shown(narrator.rolls[ruling.roll or ""])
    yield Said(f"the {event.weapon} {'gives' if ruling.passed else 'holds'}: d1000 {face}{number}", "quiet")


@tells(e.WeaponDropped)
def weapon_dropped(narrator: Narrator, event: e.WeaponDropped) -> Iterator[Said]:
    name, item = narrator.name(event.who), event.item
    if event.how == "disarmed":
        yield Said(f"DISARMED: {name}'s {item} flies {event.distance} ft toward {event.direction} o'clock", "notable")
    elif event.how == "thrown":
        yield Said(f"the {item} is thrown, and out of hand", "quiet")
    else:
        yield Said(f"{name} drops the {item}")


@tells(e.WeaponBroke)
def weapon_broke(narrator: Narrator, event: e.WeaponBroke) -> Iterator[Said]:
    yield Said(f"BROKEN: {narrator.name(event.who)}'s {event.item}", "notable")


@tells(e.HandsSwitched)
def hands_switched(narrator: Narrator, event: e.HandsSwitched) -> Iterator[Said]:
    yield Said(f"{narrator.name(event.who)} fights on with the {narrator.one(event.who).hands.offhand}")


@tells(e.ReachLost)
def reach_lost(narrator: Narrator, event: e.ReachLost) -> Iterator[Said]:
    falls = any(narrator.all_of(kind) for kind in (e.Died, e.KnockedOut, e.WeaponDropped, e.WeaponBroke))
    one = narrator.one(event.who)
    outreached = [] if falls else [*sheets.outreached(narrator.before, one)]
    if event.against is None and outreached:
        yield Said(f"{one.name}'s {one.hands.main} no longer strikes first", "quiet")
    elif event.against and (other := narrator.name(event.against)) in outreached:
        yield Said(f"{one.name}'s {one.hands.main} no longer strikes before {other}", "quiet")


@tells(e.WoundOpened)
def wound_opened(narrator: Narrator, event: e.WoundOpened) -> Iterator[Said]:
    wounds = len(narrator.now(event.who).wounds)
    bleeding = f"{wounds} open wounds" if wounds > 1 else "an open wound"
    yield Said(f"BLEEDING: {narrator.name(event.who)} has {bleeding}", "notable")


@tells(e.SaveRolled)
def save_rolled(narrator: Narrator, event: e.SaveRolled) -> Iterator[Said]:
    ruling, name = event.ruling, narrator.name(event.who)
    working = sums.judged(narrator.rolls[ruling.roll or ""], ruling, ruling.needs is not None)
    if knockout := narrator.next_of(e.KnockedOut):
        lasting = sheets.duration(knockout.rounds, narrator.before.rules)
        yield Said(f"KNOCKED OUT {lasting}: {name}'s save {working}", "notable")
    else:
        against = tried.power if (tried := narrator.next_of(e.PowerTried)) else event.category
        yield Said(f"{name} {'saves' if ruling.passed else 'fails to save'} against {against}: {working}")


@tells(e.Died)
def died(narrator: Narrator, event: e.Died) -> Iterator[Said]:
    yield Said(f"DEAD: {narrator.name(event.who)}{_DEATHS.get(event.cause, '')}", "grim")


@tells(e.Collapsed)
def collapsed(narrator: Narrator, event: e.Collapsed) -> Iterator[Said]:
    rises = f", and rises in {sheets.duration(event.rounds, narrator.before.rules)}" if event.rounds else ""
    yield Said(f"UNCONSCIOUS: {narrator.name(event.who)}{rises}", "grim")


@tells(e.PointsSpent)
def points_spent(narrator: Narrator, event: e.PointsSpent) -> Iterator[Said]:
    if event.defense:
        one = narrator.now(event.who)
        yield Said(f"{one.name} is {signed(one.defense)} to defend this turn", "quiet")
