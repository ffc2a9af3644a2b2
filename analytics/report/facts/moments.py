"""Finds what is worth telling in one step."""

from collections.abc import Iterator

from analytics.report.facts.changes import CombatantChange, someone
from analytics.report.facts.shapes import MomentKind, StoryMoment
from ledger.core.event_index import EventIndex
from ledger.core.transition import GameTransition
from ledger.game.attack.attempts import BreakageTested, ManeuverTried
from ledger.game.attack.blows import Attacked
from ledger.game.effects.conditions import Marked, Unmarked
from ledger.game.effects.drain import Drained
from ledger.game.effects.unapplied import Spared
from ledger.game.hands.losing import WeaponBroke, WeaponDropped
from ledger.game.harm import Collapsed, Damaged, Died, Healed, KnockedOut
from ledger.game.level import LevelGained
from ledger.game.morale import MoraleChecked
from ledger.game.saves import PowerTried, SaveRolled
from ledger.game.spells.cast import SpellCast
from ledger.game.turning import TurningTried
from ledger.game.use import ItemUsed
from ledger.model.combatant import PARTY, Combatant
from ledger.model.redacted import has_figures
from ledger.model.rulings import CERTAIN

_LONG_ODDS = 0.35
_NEAR_DEATH = 5
"""A character is near death with one part in this many of their hit points left."""


class _IndexedStep(GameTransition, frozen=True, kw_only=True):
    events: EventIndex


def moments(plain: GameTransition, changed: list[CombatantChange]) -> list[StoryMoment]:
    """Return the moments of a step, given the combatants whom it changed."""
    step = _IndexedStep(plain.version, plain.before, plain.after, events=EventIndex(plain.version.events))
    befell = _merged([moment for change in changed for moment in _befell(step, change)])
    found = [*_saves(step), *_weapons(step), *befell, *_levels(step)]
    if not any(moment.cause == "spell" and moment.kind != "near" for moment in befell):
        found = [*_spells(step), *found]
    for moment in found:
        moment.action, moment.round = step.version.action, step.round
    return found


def _merged(found: list[StoryMoment]) -> list[StoryMoment]:
    """Merge what one deed did to several into one moment. A party member's death or near death stays separate."""
    groups: dict[object, StoryMoment] = {}
    for each in found:
        alone = each.targets[0].id if each.kind in ("death", "near") else None
        key = (each.kind, each.who and each.who.id, each.what, each.cause, each.condition, each.targets[0].side, alone)
        if (first := groups.setdefault(key, each)) is not each:
            first.targets += each.targets
    return list(groups.values())


def _befell(step: _IndexedStep, change: CombatantChange) -> Iterator[StoryMoment]:
    """Yield a moment for each notable thing that happened to one combatant."""
    was, now = change
    if was.dead:
        if not now.dead:
            yield StoryMoment("revival", None, (now,))
        return
    if now.dead:
        yield _harm(step, "death" if now.side == PARTY else "kill", now, step.events.last(Died, now.id))
        return
    if now.standing == "unconscious" and was.standing != "unconscious":
        blow = step.events.last(KnockedOut, now.id)
        yield _harm(step, "knockout" if blow else "collapse", now, blow or step.events.last(Collapsed, now.id))
    elif now.standing == "routed" and was.standing != "routed":
        yield _rout(step, now)
    else:
        yield from _holds(step, was, now)
    if (hurt := step.events.last(Damaged, now.id)) and hurt.amount and _is_near_death(now):
        near = _harm(step, "near", now, hurt)
        near.amount = now.hp
        yield near
    if drain := step.events.last(Drained, now.id):
        yield StoryMoment("drain", someone(step, drain.by), (now,), amount=drain.levels)
    if now.absence == "captive" and was.absence != "captive":
        yield StoryMoment("capture", None, (now,))
    if (was.side == PARTY) != (now.side == PARTY):
        yield StoryMoment("turncoat", None, (now,))


def _is_near_death(one: Combatant) -> bool:
    return one.side == PARTY and has_figures(one) and 0 < one.hp <= max(1, one.sheet.max_hp // _NEAR_DEATH)


def _harm(
    step: _IndexedStep, kind: MomentKind, one: Combatant, event: Died | Collapsed | KnockedOut | Damaged | None
) -> StoryMoment:
    """Make a moment of a death, a fall or a wound, naming who and what caused it."""
    if event is None:
        return StoryMoment(kind, None, (one,))
    cause = "attack" if isinstance(event, KnockedOut) else event.cause
    hurt = step.events.last(Damaged, one.id)
    if cause in ("power", "spell", "item"):
        what = _means(step, one)[1]
    else:
        what = (hurt and hurt.cause == cause and hurt.weapon) or ""
    if cause in ("hurt", "ruling"):
        what = step.version.declared.remarks.label or ""
    return StoryMoment(kind, someone(step, event.by), (one,), what, cause, amount=hurt.amount if hurt else 0)


def _means(step: _IndexedStep, one: Combatant) -> tuple[Combatant | None, str, str]:
    """Return the user, the name and the kind of the spell, item or power that reached this combatant."""
    for spell in step.events.all(SpellCast):
        return someone(step, spell.who), spell.spell, "spell"
    for item in step.events.all(ItemUsed):
        return someone(step, item.who), item.item, "item"
    if power := step.events.last(PowerTried, one.id, "target"):
        return someone(step, power.who), power.power, "power"
    return None, "", ""


def _rout(step: _IndexedStep, one: Combatant) -> StoryMoment:
    if turning := step.events.last(TurningTried, one.id, "target"):
        return StoryMoment("turning", someone(step, turning.who), (one,), cause="turning")
    if step.events.last(MoraleChecked, one.id):
        return StoryMoment("rout", None, (one,), cause="morale")
    who, what, cause = _means(step, one)
    return StoryMoment("rout", who, (one,), what, cause)


def _holds(step: _IndexedStep, was: Combatant, now: Combatant) -> Iterator[StoryMoment]:
    """Yield a moment for the first new condition that stops its bearer fighting, or that an enemy laid on them."""
    borne = {mark.label for mark in was.marks}
    for mark in (mark for mark in now.marks if mark.label not in borne):
        who, what, cause = _means(step, now)
        if mark.helpless or mark.cannot_act or (who and who.side != now.side and not mark.light):
            yield StoryMoment("hold", who, (now,), what, cause, mark.label)
            return


def _saves(step: _IndexedStep) -> Iterator[StoryMoment]:
    """Yield the party's successful saves against death, against a monster's power, or at long odds."""
    for save in step.events.all(SaveRolled):
        one, chance = step.find(save.who), save.ruling.chance
        if not (one and one.side == PARTY and save.ruling.passed and not one.fallen):
            continue
        who, what, cause = _means(step, one)
        # Every heavy blow of a blunt weapon calls for a save against death, and nobody's life hangs on it.
        if not what and step.events.all(Attacked):
            continue
        if save.category == "death" or cause == "power" or (chance is not None and chance <= _LONG_ODDS * CERTAIN):
            what = what or step.version.declared.remarks.label or ""
            yield StoryMoment("save", who, (one,), what, cause, save.category, chance=chance and chance / CERTAIN)


def _weapons(step: _IndexedStep) -> Iterator[StoryMoment]:
    for event in step.version.events:
        if isinstance(event, ManeuverTried | BreakageTested) and event.ruling.passed:
            who, target = someone(step, event.who), someone(step, event.target)
            chance = event.ruling.chance and event.ruling.chance / CERTAIN
            if isinstance(event, BreakageTested) and who:
                yield StoryMoment("breakage", target, (who,), event.weapon, chance=chance)
            elif isinstance(event, ManeuverTried) and target:
                lost = step.events.last(WeaponDropped, target.id) or step.events.last(WeaponBroke, target.id)
                yield StoryMoment(event.maneuver, who, (target,), lost.item.name if lost else "weapon", chance=chance)


def _levels(step: _IndexedStep) -> Iterator[StoryMoment]:
    for gain in step.events.all(LevelGained):
        if one := step.find(gain.who):
            yield StoryMoment("level", None, (one,), amount=one.sheet.level)


def _spells(step: _IndexedStep) -> Iterator[StoryMoment]:
    for spell in step.events.all(SpellCast):
        hurt, healed, marked = step.events.all(Damaged), step.events.all(Healed), step.events.all(Marked)
        reached: list[Damaged | Healed | Marked | Unmarked] = [
            *hurt,
            *healed,
            *marked,
            *step.events.all(Unmarked),
        ]
        resisted = not reached and bool(step.events.all(Spared) or step.events.all(SaveRolled))
        results = {"lost": spell.lost, "damage": bool(hurt), "healing": bool(healed), "in vain": resisted}
        yield StoryMoment(
            "spell",
            someone(step, spell.who),
            tuple(filter(None, map(step.find, dict.fromkeys(event.who for event in reached)))),
            spell.spell,
            next((result for result, holds in results.items() if holds), ""),
            amount=sum(event.amount for event in hurt or healed),
        )
