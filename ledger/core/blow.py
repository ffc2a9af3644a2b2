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
    """The weapon, claw or fist that a blow is struck with."""

    name: str
    item: Item | None = None
    hand: Hand = "carried"
    strike: Strike | None = None
    """Set for a natural attack."""
    powers: tuple[Power, ...] = ()
    """The powers that come with a hit."""


class Blow(Struct, frozen=True):
    """One swing or shot, out of all that an attack command may make."""

    attacker: Combatant
    target: Combatant
    arm: Arm
    command: AttackDetails


def routine(one: Combatant, command: AttackDetails) -> list[Strike | Item | None]:
    """Return the means of each blow that one attacker makes.

    None, like an armed strike, means whatever is in hand when the blow falls.
    """
    hasted = max(mark.attacks_times for mark in one.marks) if one.conditions and command.choice else 1
    return _once(one, command) * hasted


def _once(one: Combatant, command: AttackDetails) -> list[Strike | Item | None]:
    """Return the attacker's routine without the repeats that haste adds."""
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
    """Return True if any blow of the attack is made with the weapon in hand."""
    return any(means is None or (isinstance(means, Strike) and means.armed) for means in routine(one, command))


def arm_for(one: Combatant, means: Strike | Item | None) -> Arm:
    """Return what one entry of a routine is struck with. Refuse if that weapon is broken or on the ground."""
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
    """Return the first attacker's first blow at the first target."""
    attacker = state.on_stage[command.attackers[0]]
    return Blow(attacker, state.on_stage[command.targets[0]], arm_for(attacker, routine(attacker, command)[0]), command)


def _kind(item: Item) -> str:
    """Return the item's name without its style, since a shortsword is the same item whether it cuts or fences."""
    return item.name.partition(":")[0]


def _named(one: Combatant, using: Item) -> Strike | Item:
    """Return the combatant's own attack of that name if there is one, and otherwise the item."""
    for strike in one.sheet.strikes:
        if normalize(strike.name) == normalize(using.name) and (strike.routine or not strike.armed):
            return strike
    return using
