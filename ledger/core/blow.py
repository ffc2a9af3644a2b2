"""One swing or shot: who strikes whom, and with what."""

from msgspec import Struct
from msgspec.structs import replace

from ledger.kernel.refusal import Refusal
from ledger.model.attack import AttackDetails
from ledger.model.combatant import Combatant, Hand, Item, Strike
from ledger.model.effects import Power
from ledger.model.state import State
from ledger.model.words import normalize
from ledger.text.quoting import quoted

UNARMED = "unarmed"


class Arm(Struct, frozen=True):
    """What a blow is struck with: a weapon, a claw, or a fist."""

    name: str
    item: Item | None = None
    hand: Hand = "carried"
    strike: Strike | None = None
    """Set for a natural attack."""
    powers: tuple[Power, ...] = ()
    """Those that come with a hit."""


class Blow(Struct, frozen=True):
    attacker: Combatant
    target: Combatant
    arm: Arm
    command: AttackDetails


def routine(one: Combatant, command: AttackDetails) -> list[Strike | Item | None]:
    """The blows that one attacker makes. None, like an armed strike, is made with whatever is in hand by then."""
    hasted = max(mark.attacks_times for mark in one.marks) if one.conditions and command.choice else 1
    return _once(one, command) * hasted


def _once(one: Combatant, command: AttackDetails) -> list[Strike | Item | None]:
    if command.using:
        named = _named(one, command.using)
        if not (isinstance(named, Strike) and named.routine):
            return [named]
        return [strike for strike in one.sheet.strikes if strike.routine == named.routine for _ in range(strike.count)]
    usual = [strike for strike in one.sheet.strikes if not strike.alternative]
    if not usual or (one.hands.main and not any(strike.armed for strike in usual)):
        return [None]
    return [strike for strike in usual for _ in range(strike.count)]


def is_weapon(state: State, item: Item) -> bool:
    return item.name in state.rules.weapons or item.damage is not None


def takes_a_weapon(one: Combatant, command: AttackDetails) -> bool:
    return any(means is None or (isinstance(means, Strike) and means.armed) for means in routine(one, command))


def arm_for(one: Combatant, means: Strike | Item | None) -> Arm:
    if means is None:
        return Arm(one.hands.main.name, one.hands.main, "main") if one.hands.main else Arm(UNARMED)
    if isinstance(means, Strike) and not means.armed:
        return Arm(means.name, strike=means, powers=means.on_hit)
    if isinstance(means, Strike):
        # The poison is on the blade, and not on the fist of one who has lost it.
        return replace(arm_for(one, None), powers=means.on_hit if one.hands.main else ())
    if means.name == UNARMED:
        return Arm(UNARMED)
    hands = one.hands
    owned: list[tuple[Hand, Item | None]] = [("main", hands.main), ("offhand", hands.offhand)]
    owned += [("carried", item) for item in hands.carried]
    alike = [(hand, item) for hand, item in owned if item and _kind(item) == _kind(means)]
    exact = [(hand, item) for hand, item in alike if str(item) == str(means)]
    if found := exact or (alike if means == Item(means.name) else []):
        hand, item = found[0]
        return Arm(means.name, item, hand)
    if any(_kind(lying.item) == _kind(means) for lying in one.dropped):
        raise Refusal(f"{one.name}'s {means.name} is on the ground.", f"Fetch it with: pickup {quoted(one.name)}")
    if any(_kind(item) == _kind(means) for item in one.broken):
        raise Refusal(f"{one.name}'s {means.name} is broken.", f"Take another with: wield {quoted(one.name)} WEAPON")
    return Arm(means.name, means)


def first_blow(state: State, command: AttackDetails) -> Blow:
    attacker = state.on_stage[command.attackers[0]]
    return Blow(attacker, state.on_stage[command.targets[0]], arm_for(attacker, routine(attacker, command)[0]), command)


def _kind(item: Item) -> str:
    """A shortsword is one thing, whether it is swung or used for fencing."""
    return item.name.partition(":")[0]


def _named(one: Combatant, using: Item) -> Strike | Item:
    for strike in one.sheet.strikes:
        if normalize(strike.name) == normalize(using.name) and (strike.routine or not strike.armed):
            return strike
    return using
