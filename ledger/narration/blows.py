"""Attacks, and what comes of them."""

from collections.abc import Iterator

from ledger.model import events as e
from ledger.model.commands import Attack
from ledger.narration import sheets, sums, texts
from ledger.narration.lines import signed
from ledger.narration.telling import Said, Telling, tells
from ledger.rules.d20.specials.pole import first_against

_WORTH_SAYING = ("damage", "olde_armor")


def why_not(telling: Telling, event: e.PassedOver) -> str:
    who, target = telling.one(event.who), telling.one(event.target)
    if event.because in ("gate", "too_mighty") and not telling.knows(who.id, target.id):
        return f"{telling.name(target.id)} is too mighty for it"
    if event.because in ("too_armored", "too_bare", "would_kill") and not telling.knows(target.id):
        return f"it did not apply to {telling.name(target.id)} just then"
    if not telling.sees(who.id) or not telling.sees(target.id):
        return "the GM knows why"
    ranks = {"who_rank": sheets.rank(who), "target_rank": sheets.rank(target)}
    return texts.reason(event.because, who=who.name, target=target.name, **ranks)


@tells(e.Attacked)
def attacked(telling: Telling, event: e.Attacked) -> Iterator[Said]:
    ruling, command = event.ruling, telling.version.declared.command
    kind = f", {command.kind}" if isinstance(command, Attack) and command.kind else ""
    weapon = f" ({event.weapon}{kind})" if telling.sees(event.who) else ""
    blow = f"{telling.name(event.who)} {'hits' if ruling.passed else 'misses'} {telling.name(event.target)}{weapon}"
    if ruling.roll is None:
        working = "no roll is needed"
    elif not telling.audience.can_add_up(telling.one(event.who), telling.one(event.target)):
        # Even a modifier can tell on a foe: an axe's bonus gives away its armour.
        working = sums.shown(telling.rolls[ruling.roll]) or "announced"
    elif ruling.opposed_by:
        defense = sums.added_up(telling.rolls[ruling.opposed_by], ruling.basis, ruling.needs)
        working = f"{sums.judged(telling.rolls[ruling.roll], ruling, False)}, against {defense}"
    else:
        working = sums.judged(telling.rolls[ruling.roll], ruling, True)
    yield Said(f"{blow}: {working}", "plain" if ruling.passed else "quiet")


@tells(e.Damaged)
def damaged(telling: Telling, event: e.Damaged) -> Iterator[Said]:
    was, now = telling.one(event.who).hp, telling.after.cast[event.who].hp
    if event.cause == "bleeding":
        # Each point is an event, and the last of them speaks for all.
        later = telling.version.events[telling.at + 1 :]
        if not any(isinstance(each, e.Damaged) and (each.who, each.cause) == (event.who, "bleeding") for each in later):
            lost = sum(
                isinstance(each, e.Damaged) and (each.who, each.cause) == (event.who, "bleeding")
                for each in telling.version.events
            )
            hp = f", hp {now + lost} → {now}" if telling.knows(event.who) else ""
            if telling.sees(event.who):
                yield Said(f"{telling.name(event.who)} bleeds for {lost}{hp}", "grim")
        return
    hp = f", hp {was} → {now}" if telling.knows(event.who) else ""
    working = _working(telling, event)
    if event.cause in ("attack", "offhand"):
        second = f"second weapon{f' ({event.weapon})' * telling.sees(event.by or '')}: " * (event.cause == "offhand")
        yield Said(f"{second}{working} damage{hp}")
    elif telling.sees(event.who):
        known = telling.audience.conditions(telling.one(event.who))
        source = (
            event.weapon
            if any(each.label == event.weapon for each, _ in known)
            else event.by and telling.name(event.by)
        )
        yield Said(f": {working} damage{f' from {source}' if source else ''}{hp}", about=telling.name(event.who))


def _working(telling: Telling, event: e.Damaged) -> str:
    roll = telling.rolls.get(event.roll or "")
    hidden = (event.by is not None and not telling.knows(event.by)) or (event.soaked and not telling.knows(event.who))
    if roll is None or hidden:
        return f"{event.amount}{' (halved)' * (roll is None and bool(event.modifiers))}"
    working = sums.shown(roll) + sums.terms(event.modifiers)
    if event.times != 1:
        working = f"({working})×{event.times}" if working.strip("[]0123456789") else f"{working}×{event.times}"
    if event.soaked:
        working += f" {signed(-event.soaked)} armour"
    return working if working.strip("[]") == str(event.amount) else f"{working} = {event.amount}"


@tells(e.PassedOver)
def passed_over(telling: Telling, event: e.PassedOver) -> Iterator[Said]:
    if event.rule in _WORTH_SAYING:
        yield Said(f"No {texts.label(event.rule)}: {why_not(telling, event)}.", "notable")
    elif event.because == "face_unknown":
        yield Said(f"No check for {texts.label(event.rule)}: the face is not known.", "quiet")


@tells(e.Overruled)
def overruled(telling: Telling, event: e.Overruled) -> Iterator[Said]:
    yield Said(f"The GM overrules the rule on {texts.label(event.rule)} for {telling.name(event.who)}.", "notable")


@tells(e.ChoiceMade)
def choice_made(telling: Telling, event: e.ChoiceMade) -> Iterator[Said]:
    if pending := telling.before.pending:
        who, target = telling.name(pending.attack.attackers[0]), telling.name(pending.attack.targets[0])
        deed = {"damage": "strike", "disarm": "disarm", "break": "break the weapon of"}[event.choice]
        yield Said(f"{who} chooses to {deed} {target}")


@tells(e.ManeuverTried)
def maneuver_tried(telling: Telling, event: e.ManeuverTried) -> Iterator[Said]:
    roll, ruling = telling.rolls[event.ruling.roll or ""], event.ruling
    known = telling.knows(event.who, event.target)
    working = sums.judged(roll, ruling, True) if known else sums.shown(roll) or "announced"
    yield Said(f"{event.maneuver} {'succeeds' if ruling.passed else 'fails'}: {working}")


@tells(e.BreakageTested)
def breakage_tested(telling: Telling, event: e.BreakageTested) -> Iterator[Said]:
    if telling.sees(event.who):
        number = f", breaks on {event.ruling.needs} or less" if telling.knows(event.target) else ""
        verdict = "gives" if event.ruling.passed else "holds"
        yield Said(
            f"the {event.weapon} {verdict}: d1000 {sums.shown(telling.rolls[event.ruling.roll or ''])}{number}", "quiet"
        )


@tells(e.WeaponDropped)
def weapon_dropped(telling: Telling, event: e.WeaponDropped) -> Iterator[Said]:
    name, item = telling.name(event.who), event.item if telling.sees(event.who) else "weapon"
    if event.how == "disarmed":
        yield Said(f"DISARMED: {name}'s {item} flies {event.distance} ft toward {event.direction} o'clock", "notable")
    elif event.how == "thrown":
        yield Said(f"the {item} is thrown, and out of hand", "quiet")
    else:
        yield Said(f"{name} drops the {item}")


@tells(e.WeaponBroke)
def weapon_broke(telling: Telling, event: e.WeaponBroke) -> Iterator[Said]:
    yield Said(f"BROKEN: {telling.name(event.who)}'s {event.item if telling.sees(event.who) else 'weapon'}", "notable")


@tells(e.HandsSwitched)
def hands_switched(telling: Telling, event: e.HandsSwitched) -> Iterator[Said]:
    if telling.sees(event.who):
        yield Said(f"{telling.name(event.who)} fights on with the {telling.one(event.who).hands.offhand}")


@tells(e.ReachLost)
def reach_lost(telling: Telling, event: e.ReachLost) -> Iterator[Said]:
    falls = any(
        isinstance(each, e.Died | e.KnockedOut | e.WeaponDropped | e.WeaponBroke) for each in telling.version.events
    )
    if not telling.audience.players and not falls and first_against(telling.before, telling.one(event.who)):
        yield Said(f"{telling.name(event.who)}'s {telling.one(event.who).hands.main} no longer strikes first", "quiet")


@tells(e.WoundOpened)
def wound_opened(telling: Telling, event: e.WoundOpened) -> Iterator[Said]:
    wounds = len(telling.after.cast[event.who].wounds)
    yield Said(
        f"BLEEDING: {telling.name(event.who)} has {'an open wound' if wounds == 1 else f'{wounds} open wounds'}",
        "notable",
    )


@tells(e.SaveRolled)
def save_rolled(telling: Telling, event: e.SaveRolled) -> Iterator[Said]:
    working = sums.judged(telling.rolls[event.ruling.roll or ""], event.ruling, telling.knows(event.who))
    name = telling.name(event.who)
    if knockout := telling.next_of(e.KnockedOut):
        lasting = sheets.duration(knockout.rounds, telling.before.rules)
        yield Said(f"KNOCKED OUT {lasting}: {name}'s save {working}", "notable")
    elif telling.sees(event.who):
        yield Said(f"{name} {'saves' if event.ruling.passed else 'fails to save'} against {event.category}: {working}")


@tells(e.Died)
def died(telling: Telling, event: e.Died) -> Iterator[Said]:
    if telling.sees(event.who) or event.cause in ("attack", "offhand"):
        yield Said(f"DEAD: {telling.name(event.who)}", "grim")


@tells(e.Collapsed)
def collapsed(telling: Telling, event: e.Collapsed) -> Iterator[Said]:
    if telling.sees(event.who) or event.cause == "attack":
        yield Said(f"UNCONSCIOUS: {telling.name(event.who)}", "grim")


@tells(e.PointsSpent)
def points_spent(telling: Telling, event: e.PointsSpent) -> Iterator[Said]:
    if event.defense and telling.sees(event.who):
        yield Said(
            f"{telling.name(event.who)} is {signed(telling.after.cast[event.who].defense)} to defend this turn", "quiet"
        )
