"""Carries out a rule's deeds. `ledger/standing/step_words.py` says how each is written."""

from collections.abc import Callable

from msgspec.structs import replace

from ledger.core.mark_rules import DIES
from ledger.core.rolls import Rolled
from ledger.game.bleeding import WoundOpened
from ledger.game.combatants.set import HpRuled
from ledger.game.effects import reach
from ledger.game.effects.applying import EffectSource, apply, bearing
from ledger.game.effects.conditions import Marked, Unmarked
from ledger.game.effects.spans import rounds_in_a
from ledger.game.effects.unapplied import Reminded, Spared
from ledger.game.harm import Cause, Collapsed, Damaged, Died, Healed, KnockedOut, Recovered, Routed
from ledger.game.morale import CheckMorale
from ledger.game.standing import blows, changing, gear
from ledger.game.suffering import heal, suffer
from ledger.model import limits
from ledger.model.combatant import PARTY, Combatant
from ledger.model.effects import Effect, Span
from ledger.model.facts import Passes, Roll
from ledger.model.ids import Id
from ledger.model.standing import Change, Condition, Deed, PutMark, Rule
from ledger.model.words import normalize
from ledger.standing.facts import dice_of
from ledger.standing.firing import Firing
from ledger.standing.forecast import EVERY_CHOICE
from ledger.standing.situation import AS_TARGET

_DYING = Condition("dying", rules=(DIES,))
_UNTIL_HEALED = Rule("healed", (), (Deed("unmark", name=_DYING.label),), text="unless healed")
_DYING_OF_WOUNDS = replace(_DYING, rules=(DIES, _UNTIL_HEALED))
_PERCENT_A_LEVEL = 5
_DELAYED = Condition("delayed", stunned=True)


def carry_out(firing: Firing, step: Deed | PutMark) -> None:
    """Do the deed. Nothing befalls the dead, though their weapon may still break."""
    if (one := firing.now.one(step.who)) is None:
        return
    if isinstance(step, PutMark):
        _mark(firing, one, step.condition, step)
    elif not one.dead or step.word in ("remind", "break", "stray", "rise"):
        DEEDS[step.word](firing, step, one)


def _doer(firing: Firing, one: Combatant) -> Id | None:
    """Return who is behind what befalls someone: the bearer or, if it befalls the bearer, whoever brought it on."""
    now, mark = firing.now, firing.borne.mark
    if one.id != now.bearer.id:
        return now.bearer.id
    if mark:
        return mark.by
    return now.other.id if now.other and now.moment in AS_TARGET else None


def _rolled(firing: Firing, deed: Deed, purpose: str) -> tuple[int, str | None]:
    """Return the deed's amount, with the id of its roll if it is nothing but one."""
    amount = max(0, firing.amount(deed.amount, purpose))
    last = firing.decision.events[-1] if isinstance(deed.amount, Roll) else None
    return amount, last.id if isinstance(last, Rolled) else None


def _hurt(firing: Firing, deed: Deed, one: Combatant) -> None:
    decision, borne, bearer, element = firing.decision, firing.borne, firing.now.bearer, deed.name or None
    magic = firing.now.caster_level is not None
    if borne.mark and one.id != bearer.id:
        # What a mark does to others is a power of its bearer's.
        dice = (
            dice_of(deed.amount, firing.now)
            if isinstance(deed.amount, Roll)
            else str(_rolled(firing, deed, "damage")[0])
        )
        effect = Effect(element, magic=bool(borne.mark.changes("magic")), damage=dice)
        apply(decision, effect, [one], EffectSource(bearer, borne.name, "power"))
    elif not borne.mark and (reason := reach.why_spared(Effect(element, magic, damage="1"), one, bearer)):
        decision.emit(Spared(one.id, bearer.id, borne.name, reason))
    # Fire goes on working on a regenerator that is at 0 hp.
    elif not borne.mark or one.hp or one.sheet.regeneration or decision.state.rules.standing:
        amount, roll = _rolled(firing, deed, "damage")
        cause: Cause = "condition" if borne.mark else "rule"
        suffer(
            decision, Damaged(one.id, amount, cause, _doer(firing, one), borne.name, roll, element=element), magic=magic
        )


def _heal(firing: Firing, deed: Deed, one: Combatant) -> None:
    if one.hp < one.sheet.max_hp and (one.hp or not firing.borne.mark):
        amount, roll = _rolled(firing, deed, "hp")
        heal(firing.decision, one, amount, _doer(firing, one), roll)


def _die(firing: Firing, deed: Deed, one: Combatant) -> None:
    firing.decision.emit(Died(one.id, "poison" if deed.name == "poison" else "rule", _doer(firing, one)))


def _die_later(firing: Firing, deed: Deed, one: Combatant) -> None:
    _mark(firing, one, _DYING_OF_WOUNDS if firing.now.moment == "down" else _DYING, deed)
    _lives_for_now(firing, one)


def _lives_for_now(firing: Firing, one: Combatant) -> None:
    """Keep a bearer who is down from dying at once, unless the rule has already said how they live."""
    if firing.now.moment == "down" and one.id == firing.now.bearer.id:
        firing.changes.insert(0, Change(firing.borne.key_for("life"), "life", "set", 1))


def _knock_out(firing: Firing, deed: Deed, one: Combatant) -> None:
    decision, by = firing.decision, _doer(firing, one)
    if deed.unit:
        length = max(1, min(limits.WAIT, firing.amount(deed.amount, "duration")))
        rounds = rounds_in_a(decision.state.rules, deed.unit, length)
        decision.emit(KnockedOut(one.id, by or one.id, rounds, "attack" if firing.borne.is_a_setting else "rule"))
    elif one.standing != "unconscious" or one.wakes_at is not None:
        decision.emit(Collapsed(one.id, "rule", by))
    _lives_for_now(firing, one)


def _wake(firing: Firing, deed: Deed, one: Combatant) -> None:
    if one.standing == "unconscious":
        if one.hp == 0:
            firing.decision.emit(Healed(one.id, 1, _doer(firing, one), None))
        firing.decision.emit(Recovered(one.id))


def _bleed(firing: Firing, deed: Deed, one: Combatant) -> None:
    firing.decision.emit(WoundOpened(one.id, _doer(firing, one) or one.id))


def _rout(firing: Firing, deed: Deed, one: Combatant) -> None:
    if one.standing == "up":
        firing.decision.emit(Routed(one.id))


def _check_morale(firing: Firing, deed: Deed, one: Combatant) -> None:
    if one.fighting and one.sheet.morale is not None:
        CheckMorale((one.id,)).decide(firing.decision)


def _drain(firing: Firing, deed: Deed, one: Combatant) -> None:
    if (levels := firing.amount(deed.amount, "amount")) > 0:
        apply(firing.decision, Effect("drain", drain=levels), [one], _source(firing))


def _mark(firing: Firing, one: Combatant, condition: Condition, step: Deed | PutMark) -> None:
    if one.dead:
        return
    lasts = step.unit and Span(str(max(1, min(limits.WAIT, firing.amount(step.amount, "duration")))), step.unit)
    is_secret = condition.secret or (firing.borne.mark is not None and firing.borne.mark.secret)
    source = _source(firing)
    if condition.bound and one.id == firing.now.bearer.id:
        source = source._replace(by=firing.now.other)
    apply(firing.decision, Effect(condition=replace(condition, secret=is_secret), lasts=lasts), [one], source)


def _source(firing: Firing) -> EffectSource:
    return EffectSource(firing.now.bearer, firing.borne.name, "rule")


def _unmark(firing: Firing, deed: Deed, one: Combatant) -> None:
    if borne := bearing(one, deed.name):
        firing.decision.emit(Unmarked(one.id, borne[0].label))


def _count(firing: Firing, deed: Deed, one: Combatant) -> None:
    """Change a count. It is kept on a mark, which ends at 0. Players do not see a foe's."""
    decision, amount = firing.decision, firing.amount(deed.amount, "amount")
    is_a_foes_doing = firing.borne.is_an_ability and firing.now.bearer.side != PARTY
    is_secret = one.side != PARTY or is_a_foes_doing or decision.remarks.secret
    mark, ends = bearing(one, deed.name) or (Condition(deed.name, secret=is_secret), None)
    count = {"count up": mark.count + amount, "count down": mark.count - amount}.get(deed.word, amount)
    if count <= 0:
        _unmark(firing, deed, one)
    elif count != mark.count:
        rounds = None if ends is None else ends - decision.state.clock
        decision.emit(Marked(one.id, replace(mark, count=min(count, limits.RULE_NUMBER)), rounds))


def _rally(firing: Firing, deed: Deed, one: Combatant) -> None:
    if one.standing == "routed":
        firing.decision.emit(Recovered(one.id))


def _rise(firing: Firing, deed: Deed, one: Combatant) -> None:
    if one.dead:
        firing.decision.emit(HpRuled(one.id, 1, by_a_rule=True))
        firing.decision.emit(Recovered(one.id))


def _dispel(firing: Firing, deed: Deed, one: Combatant) -> None:
    """End the marks of spells. One by a higher caster has a chance to hold."""
    level = firing.now.caster_level or firing.now.bearer.rank
    for mark in one.marks:
        is_meant = normalize(mark.label) == normalize(deed.name) if deed.name else bool(mark.caster_level)
        if is_meant:
            chance = min(100, _PERCENT_A_LEVEL * (mark.caster_level - level))
            if chance > 0 and firing.passes(Passes("in", amount=chance, out_of=100)):
                firing.decision.note(
                    f"{one.name}'s {mark.label} holds, since its caster was of level {mark.caster_level}."
                )
            else:
                firing.decision.emit(Unmarked(one.id, mark.label))


def _forbid(firing: Firing, deed: Deed, one: Combatant) -> None:
    """Refuse the action. In a simulated fight, where nobody can choose another, the blow is simply lost."""
    if EVERY_CHOICE in firing.decision.remarks.chosen:
        firing.changes.append(Change(firing.borne.key_for("outcome"), "outcome", "set", 0))
    else:
        firing.decision.forbid("standing", one, f"{deed.name.rstrip('.')} ({one.name}'s {firing.borne.name}).")


def _remind(firing: Firing, deed: Deed, one: Combatant) -> None:
    firing.decision.emit(Reminded(one.id, deed.name, names_them=True))


DEEDS: dict[str, Callable[[Firing, Deed, Combatant], None]] = {
    "hurt": _hurt,
    "heal": _heal,
    "die": _die,
    "die later": _die_later,
    "knock out": _knock_out,
    "wake": _wake,
    "lose time": lambda firing, deed, one: _mark(firing, one, _DELAYED, deed),
    "bleed": _bleed,
    "rout": _rout,
    "morale": _check_morale,
    "drain": _drain,
    "unmark": _unmark,
    **dict.fromkeys(("count up", "count down", "count to"), _count),
    **dict.fromkeys(("weapon count up", "weapon count down"), gear.count_on_the_weapon),
    "drop": gear.drop,
    "break": gear.break_,
    "lose a plus": gear.lose_a_plus,
    "use up": gear.use_one_up,
    "attack": blows.attack,
    "stray": blows.stray,
    "rally": _rally,
    "rise": _rise,
    **dict.fromkeys(("score down", "score up"), changing.change_score),
    "class": changing.take_a_class,
    "hit dice": changing.take_hit_dice,
    "max hp": changing.take_max_hp,
    "split": changing.split,
    "learn": changing.learn,
    "dispel": _dispel,
    "forbid": _forbid,
    "remind": _remind,
}
