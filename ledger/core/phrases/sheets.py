"""Describes a combatant's figures, gear and conditions in a few words."""

import re
from collections.abc import Iterator
from math import ceil

from ledger.core.games import ruleset_of
from ledger.core.turns import alike_in_reach, first_against
from ledger.model.combatant import GOES_WITHOUT_SAYING, Combatant, Dropped, Hands, Item, Strike
from ledger.model.ids import Id
from ledger.model.money import in_coins, in_words
from ledger.model.redacted import has_figures
from ledger.model.rulebook import TURNS_IN_A_DAY, Rulebook
from ledger.model.standing import Condition
from ledger.model.state import State
from ledger.model.words import counted

_LONGEST_IN_TURNS = 24


def duration(rounds: int, rules: Rulebook) -> str:
    """Return a length of time in words: in turns and rounds up to 24 turns, and with days and hours after that."""
    turns, rounds = divmod(rounds, rules.base.rounds_per_turn)
    days, hours = 0, 0
    if turns > _LONGEST_IN_TURNS:
        days, turns = divmod(turns, TURNS_IN_A_DAY)
        hours, turns = divmod(turns, TURNS_IN_A_DAY // 24)
    parts = zip((days, hours, turns, rounds), ("day", "hour", "turn", "round"), strict=True)
    return " ".join(counted(*part) for part in parts if part[0]) or "0 rounds"


def held(hands: Hands) -> str:
    return ", ".join(with_its_style(with_counts(item)) for item in (hands.main, hands.offhand) if item)


def with_its_style(weapon: str) -> str:
    """Return a weapon's name as it is said, so that dagger:fencing is "dagger (fencing)"."""
    return re.sub(r"(?<=[a-z]):([a-z]+)", r" (\1)", weapon)


def with_counts(item: Item) -> str:
    counts = ", ".join(f"{name} {count}" for name, count in item.counts)
    return f"{item} ({counts})" if counts else str(item)


def lying(dropped: Dropped) -> str:
    """Return a dropped item's name, and where it lies."""
    if dropped.distance is None:
        return f"{dropped.item} on the ground"
    return f"{dropped.item} {dropped.distance} ft, {dropped.direction} o'clock"


def strike(one: Strike, following: int = 0) -> str:
    """Describe one of a monster's attacks. `following` is the routine of the attack that is listed before it."""
    parts = []
    continues_routine = one.routine > 0 and one.routine == following
    if one.alternative and not continues_routine:
        parts.append("or")
    if one.count > 1:
        parts.append(f"{one.count} ×")
    parts += filter(None, (one.name, one.damage, one.element))
    parts += [f"+ {power.name}" for power in one.on_hit]
    if one.effect:
        parts.append(f"({one.effect})")
    return " ".join(parts)


def figures_of(rules: Rulebook, one: Combatant) -> dict[str, str]:
    """Return a phrase for each part of the sheet, by name, so that two sheets can be compared. Some may be empty."""
    sheet = one.sheet
    parts = ruleset_of(rules).figures(one)
    parts |= {
        "CHA": f"CHA {sheet.charisma}" if sheet.charisma != 10 else "",
        "hireling": "hireling" if sheet.hireling else "",
        "wage": f"wage {in_words(in_coins(sheet.wage))} a day" if sheet.wage else "",
        "share": "" if sheet.share is None else f"{sheet.share}% share" if sheet.share else "no share",
        "morale": f"ML {sheet.morale}" if sheet.morale else "",
        "xp": f"XP {sheet.xp}" if sheet.xp else "",
        "armour": str(sheet.armor or ""),
        "traits": ", ".join(trait for trait in sheet.traits if trait not in GOES_WITHOUT_SAYING),
        "player": f"played by {sheet.player}" if sheet.player else "",
        "own dice": "rolls own dice" if sheet.own_dice else "",
        "secret": "SECRET" if sheet.secret else "",
    }
    return parts


def armament(rules: Rulebook, one: Combatant, bare: str = "unarmed") -> str:
    """Describe what a combatant fights with, and its damage dice. `bare` is the word for having nothing."""
    hands, parts = one.hands, []
    if hands.main:
        dice = hands.main.damage or ruleset_of(rules).dice_in_hand(one)
        swings = sum(each.count for each in one.sheet.strikes if each.armed and not each.alternative)
        odd_grip = hands.two_hands != ruleset_of(rules).needs_two_hands(hands.main)
        grip = f" in {'two hands' if hands.two_hands else 'one hand'}" if odd_grip else ""
        riders = "".join(f" + {power.name}" for each in one.sheet.strikes if each.armed for power in each.on_hit)
        times = f"{swings} × " if swings > 1 else ""
        parts.append(f"{times}{with_its_style(str(hands.main))} {dice}{riders}{grip}")
    if hands.offhand:
        parts.append(str(hands.offhand))
    strikes = [each for each in one.sheet.strikes if each.routine or not each.armed]
    # The blows of one routine follow one "or".
    parts += [strike(each, last.routine if last else 0) for last, each in zip([None, *strikes], strikes, strict=False)]
    parts += [f"or {power.name}" if parts else power.name for power in one.sheet.powers if power.effect]
    spares = [str(item) for item in hands.carried if is_arms(rules, item) or not one.sheet.class_name]
    carried = f"; carries {', '.join(spares)}" if spares else ""
    return (", ".join(parts) or bare) + carried


def is_arms(rules: Rulebook, item: Item) -> bool:
    return item.name in rules.weapons or item.name in rules.offhand or item.damage is not None


def described(rules: Rulebook, one: Combatant, with_hp: bool = True) -> str:
    """Return a combatant's figures and armament as one line."""
    figures = (text for part, text in figures_of(rules, one).items() if text and (with_hp or part != "hp"))
    return f"{', '.join(figures)}; {armament(rules, one)}"


def troubles(state: State, one: Combatant) -> list[str]:
    """Return what is wrong with a combatant, most pressing first: standing, bleeding, and then conditions."""

    def left(ends: int) -> str:
        """Return the time left until `ends`. If that is over a turn, it is rounded up to whole turns."""
        rounds, turn = max(0, ends - state.clock), state.rules.base.rounds_per_turn
        return duration(rounds if rounds < turn else ceil(rounds / turn) * turn, state.rules)

    found = []
    if one.standing != "up":
        found.append(one.standing.upper() + ("" if one.wakes_at is None else f" {left(one.wakes_at)}"))
    if one.wounds:
        found.append(f"BLEEDING {len(one.wounds)}")
    return found + [label(mark) + ("" if ends is None else f" ({left(ends)})") for mark, ends in one.conditions]


def label(mark: Condition) -> str:
    return f"{mark.label} {mark.count}" if mark.count else mark.label


def outreached(state: State, one: Combatant) -> Iterator[str]:
    """Yield the names of those whom a pole weapon strikes before, if the audience knows the figures of both."""
    return (other.name for other in first_against(state, one) if has_figures(other)) if has_figures(one) else iter(())


def pole_wielders(state: State) -> dict[tuple[str, ...], list[Id]]:
    """Return the ids of the pole wielders on stage, grouped by the names of those whom they strike before."""
    found: dict[tuple[str, ...], list[Id]] = {}
    for group in alike_in_reach(state):
        known = [one for one in group if has_figures(one)]
        if known and (others := tuple(outreached(state, known[0]))):
            found.setdefault(others, []).extend(one.id for one in known)
    return found


def gear(state: State, one: Combatant) -> str:
    """Describe what a combatant holds, their stance, and any weapon that they have dropped or broken."""
    natural = [each.name for each in one.sheet.strikes if not each.armed]
    shown = held(one.hands)
    if not one.hands.main:
        lost = bool(one.dropped or one.broken)
        # Players cannot tell an unarmed foe from one that has not yet shown its claws.
        unarmed = "unarmed" if has_figures(one) else ""
        bare = "UNARMED" if lost else ", ".join(dict.fromkeys(natural)) or unarmed
        shown = ", ".join(filter(None, (bare, shown)))
    if ruleset_of(state.rules).has_stance(one):
        shown += f", {one.stance}"
    lost_things = [*map(lying, one.dropped), *(f"{item} broken" for item in one.broken if not one.hands.main)]
    return f"{shown} ({'; '.join(lost_things)})".lstrip() if lost_things else shown
