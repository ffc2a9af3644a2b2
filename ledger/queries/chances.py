"""The odds of a blow, in words."""

from fractions import Fraction
from typing import Any

from ledger.core.phrases import effects, reasons, rule_texts, sums
from ledger.core.ruleset import Odds
from ledger.dice.formula import Twice
from ledger.game.attack.odds import PowerOdds, odds
from ledger.model.attack import MANEUVERS, Maneuver
from ledger.model.combatant import Combatant
from ledger.model.redacted import has_figures
from ledger.model.state import State
from ledger.standing import wording
from ledger.text.lines import Line, percent


def document(found: Odds) -> dict[str, Any]:
    """Return the chances as data. Each is None unless both sheets are known, since it gives away the number needed."""
    known = has_figures(found.blow.attacker, found.blow.target)
    chances = {"hit": found.hit} | found.given_hit | dict(found.powers)
    data: dict[str, Any] = {
        rule: float(chance) if known and isinstance(chance, Fraction) else None for rule, chance in chances.items()
    }
    # Of a rule with several parts, the likeliest counts.
    rules = {name: float(chance) for name, _, chance in sorted(found.rules, key=lambda each: each[2])}
    return data | {"rules": rules} if known and rules else data


def told(found: Odds) -> list[Line]:
    """Return the chances of a blow as lines."""
    who, target, arm = found.blow.attacker, found.blow.target, found.blow.arm
    own_name = arm.item and arm.item.magic and arm.item.magic.name
    title = f"{who.name} against {target.name} ({own_name or arm.name})"
    if not has_figures(who, target):
        allowed = maneuvers(found)
        return [Line(f"{title}: the chances are the GM's secret. On a hit: {', or '.join(['damage', *allowed])}.")]
    lines = [Line(f"{title}: {percent(float(found.hit))} to hit", "heading")]
    if found.turned_aside:
        lines.append(Line(f"no damage: {reasons.why_not(found.turned_aside, who, target)}", "notable", 1))
    elif found.damage is not None:
        lines.append(Line(f"damage {_damage(found)}", depth=1))
    for power, chance in found.powers:
        lines.append(_power_line(power, chance, who, target, "on a hit"))
    for rule, chance in found.given_hit.items():
        if isinstance(chance, Fraction):
            when = "if tried after a hit" if rule in MANEUVERS else "if damage is rolled"
            lines.append(Line(f"{rule_texts.label(rule)} {percent(float(chance))} {when}", depth=1))
        elif chance != "off":
            lines.append(Line(f"no {rule_texts.label(rule)}: {reasons.why_not(chance, who, target)}", "quiet", 1))
    for name, part, likelihood in found.rules:
        often = "" if likelihood == 1 else f" on {percent(float(likelihood))} of attacks"
        lines.append(Line(f"{name}{often}{', if chosen' if part.may else ''}: {wording.steps_of(part)}", depth=1))
    return lines


def power_document(found: PowerOdds) -> dict[str, Any]:
    known = has_figures(found.user, found.target) and isinstance(found.chance, Fraction)
    return {found.power.name: float(found.chance or 0) if known else None}


def power_told(found: PowerOdds) -> list[Line]:
    user, target, power, chance = found
    title = Line(f"{user.name} against {target.name}: {effects.power(power)}", "heading")
    if chance is None or not has_figures(user, target):
        return [title]
    return [title, _power_line(power.name, chance, user, target, "to take full effect")]


def _power_line(name: str, chance: Fraction | str, who: Combatant, target: Combatant, when: str) -> Line:
    if isinstance(chance, str):
        return Line(f"no {name}: {reasons.why_not(chance, who, target)}", "quiet", 1)
    return Line(f"{name} {percent(float(chance))} {when}", depth=1)


def _damage(found: Odds) -> str:
    """Return the damage as a hit's working shows it, such as (1d6+1 STR)×2."""
    if (plan := found.damage) is None:
        return "none"
    terms = sums.terms(plan.terms)
    gap = " " if isinstance(plan.dice, Twice) else ""
    text = terms.removeprefix("+") or "0" if plan.dice is None else f"{plan.dice}{gap}{terms}".strip()
    text += "".join(f" {sums.change(each)}" for each in plan.extra)
    text += "".join(f", {sums.change(each)} on each die" for each in plan.each_die)
    text = text if plan.times == 1 else f"({text})×{plan.times}"
    return ", ".join([text, *map(sums.change, (*plan.changes, *found.taken))])


def maneuvers(found: Odds) -> dict[Maneuver, str]:
    """Return the manoeuvres that may be tried in place of damage, with their chances."""
    return {rule: percent(float(chance)) for rule in MANEUVERS if isinstance(chance := found.given_hit[rule], Fraction)}


def pending(state: State) -> list[Line]:
    """Return the line that offers the choice after a hit, if one is waiting."""
    if state.pending is None:
        return []
    attack, offered = state.pending.attack, ["then damage"]
    if {*attack.attackers, *attack.targets} <= state.on_stage.keys():
        found = odds(state, attack, hit_made=True)
        known = has_figures(found.blow.attacker, found.blow.target)
        choices = [("damage", _damage(found)), *maneuvers(found).items()]
        offered = [f"then {choice} ({figure})" if known else f"then {choice}" for choice, figure in choices]
    return [Line(f"Choose: {', or '.join(offered)}", "notable", 1)]
